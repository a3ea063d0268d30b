"""What the packages hold beside their programs."""
from __future__ import annotations

import json
import os
import re
import shutil
import subprocess

from programs import LINUX, SAMPLES, UNPACKED, InScratchFolder


class Contents(InScratchFolder):
    def test_every_library_has_its_notice(self) -> None:
        for system in ("windows", "linux"):
            listed = re.findall(r"`(\S+-dev)`", (UNPACKED / system / "THIRD_PARTY.md").read_text())
            self.assertIn("libbullet-dev", listed)
            notices = UNPACKED / system / "third-party"
            for name in (*listed, "musl", "qhull-COPYING"):
                self.assertIn("copyright", (notices / f"{name}.txt").read_text().lower())

    def test_the_ci_samples_publish_each_current_bake_once(self) -> None:
        github = (SAMPLES / "pipelines/github_bake.yml").read_text()
        gitlab = (UNPACKED / "linux/docs/guides/pipelines.md").read_text()
        guard = re.findall(r"^ +(?:- )?(.*\bnames\b[=\"].*)$", github, re.MULTILINE)
        self.assertEqual(len(guard), 3)
        for line in guard:
            self.assertIn(f"    - {line}\n", gitlab)

        def publish(recipes: dict[str, str]) -> tuple[list[str], int]:
            """The manifests of both slices, and how many bakes were skipped."""
            skipped = 0
            for number in (1, 2):
                clone = self.folder / str(number)
                shutil.rmtree(clone / "assets", ignore_errors=True)
                (clone / "assets").mkdir(parents=True)
                for stem, keys in recipes.items():
                    (clone / f"assets/{stem}.toml").write_text(
                        f"input = '{SAMPLES}/cube.obj'\nsimulation.frames = 2\n{keys}")
                script = ["git init -q", "git add -A assets", *guard,
                          f'"$PROGRAM" batch assets -o baked --slice {number}/2 --json']
                done = subprocess.run(["bash", "-ec", "\n".join(script)], cwd=clone, check=True,
                                      capture_output=True,
                                      env={**os.environ, "PROGRAM": str(LINUX)})
                skipped += json.loads(done.stdout)["skipped"]
            return sorted(path.stem for path in self.folder.glob("*/baked/*.json")), skipped

        recipes = {"a": "", "b": "", "c": ""}
        self.assertEqual(publish(recipes), (["a", "b", "c"], 0))
        self.assertEqual(publish({**recipes, "b": "seed = 9"}), (["a", "b", "c"], 2))
        self.assertEqual(publish({**recipes, "a": "name = 'z'"})[0], ["b", "c", "z"])
        self.assertEqual(publish({"c": ""})[0], ["c"])
