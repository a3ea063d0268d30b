"""Runs what one page of the manual shows: page_test.py PROGRAM PAGE.

In a scratch folder that holds samples/, each `shatter` command of a ```sh block must succeed, in
order. Each ```toml block must be accepted as a recipe, and one whose first line is `# NAME.toml` is
saved under that name. Each link to a file of the project must lead somewhere.
"""
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def check_links(page: Path) -> None:
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text()))
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), f"{page} links to {path}, which does not exist"
        assert not anchor or anchor in anchors_of(target), f"{target} has no heading #{anchor}"


def check_recipe(text: str, folder: Path) -> None:
    named = re.match(r"# (\S+\.toml)\s", text)
    path = folder / (named[1] if named else "fragment.toml")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)

    # The mesh is opened only once the whole recipe has been accepted.
    done = subprocess.run(["shatter", "fracture", path, "--set", "input=absent.obj", "--json"],
                          cwd=folder, capture_output=True, text=True)
    assert json.loads(done.stdout)["error"].startswith("absent.obj"), f"{done.stderr}in:\n{text}"


def run_commands(text: str, folder: Path) -> None:
    for line in text.replace("\\\n", " ").splitlines():
        command = re.sub(r"^scripts/run ", "shatter ", line.strip())
        if command.startswith("shatter "):
            print("$", command, flush=True)
            subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=folder, check=True)


def main() -> None:
    program, page = (Path(argument).resolve() for argument in sys.argv[1:])
    os.environ["PATH"] = f"{program.parent}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copytree(ROOT / "samples", folder / "samples")
        for language, text in BLOCK.findall(page.read_text()):
            if language == "toml":
                check_recipe(text, folder)
            elif language == "sh":
                run_commands(text, folder)
    check_links(page)


if __name__ == "__main__":
    main()
