"""What is different on Windows, under Wine."""
from __future__ import annotations

import json
import os
import pty
import re
import select
import signal
import subprocess
import urllib.request
from pathlib import Path
from typing import IO

from programs import (UNPACKED, WINDOWS, InScratchFolder, contents_of, report_of, run, wait_for,
                      windows_path)

TETRAHEDRON = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
QUICK = ("--shards", 4, "--frames", 5)
SLOW = "fracture = [{ shards = 20000 }]\nforce = [{ type = 'explosion' }]\n"

# The lowest byte of STATUS_CONTROL_C_EXIT, which is all that Linux sees of it.
ENDED_BY_CTRL_C = 0x3A


def line_of(stream: IO[bytes] | None) -> str:
    assert stream is not None
    return stream.readline().decode()


def bakes_in(folder: Path) -> list[int]:
    """How many threads each of the bakes has that are running in a folder."""
    counts = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            words = (process / "cmdline").read_text().split("\0")
            if (process / "cwd").readlink() == folder and " bake " in " ".join(words):
                counts.append(len(os.listdir(process / "task")))
        except OSError:
            continue  # It has ended.
    return counts


class Terminal:
    """The program in a terminal of its own, for which Wine makes a console."""

    def __init__(self, folder: Path, *arguments: object) -> None:
        self.id, self.keys = pty.fork()
        if self.id == 0:
            os.chdir(folder)
            os.execv(WINDOWS, [str(word) for word in (WINDOWS, *arguments)])
        self.bytes = b""
        self.exit_code: int | None = None

    def text(self) -> str:
        try:
            while select.select([self.keys], [], [], 0)[0]:
                self.bytes += os.read(self.keys, 4096)
        except OSError:
            pass  # The program has ended.
        shown = self.bytes.decode(errors="replace")
        return re.sub(r"\x1b\[[?0-9;]*[A-Za-z]", "", re.sub(r"\x1b\[\d*C", " ", shown))

    def has_ended(self) -> bool:
        self.text()
        if self.exit_code is None:
            ended, status = os.waitpid(self.id, os.WNOHANG)
            self.exit_code = os.waitstatus_to_exitcode(status) if ended else None
        return self.exit_code is not None

    def press_ctrl_c(self) -> None:
        os.write(self.keys, b"\x03")
        wait_for(self.has_ended)

    def close(self) -> None:
        if not self.has_ended():
            os.kill(self.id, signal.SIGKILL)
            os.waitpid(self.id, 0)
        os.close(self.keys)


class Windows(InScratchFolder):
    def write(self, name: str, text: str = TETRAHEDRON) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def bake(self, *arguments: object) -> None:
        report_of(WINDOWS, self.folder, "bake", *arguments, *QUICK)

    def refusal(self, exit_code: int, *arguments: object) -> str:
        done = run(WINDOWS, self.folder, *arguments)
        self.assertEqual(done.returncode, exit_code, done.stderr)
        return done.stderr.decode()

    def start(self, *words: object) -> subprocess.Popen[bytes]:
        process = subprocess.Popen([str(word) for word in words], cwd=self.folder, bufsize=0,
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                   stderr=subprocess.PIPE)
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def in_terminal(self, *arguments: object) -> Terminal:
        terminal = Terminal(self.folder, *arguments)
        self.addCleanup(terminal.close)
        return terminal

    def test_needs_only_libraries_of_the_system(self) -> None:
        headers = subprocess.check_output(
            ["x86_64-w64-mingw32-objdump", "-p", UNPACKED / "windows/shatter.exe"], text=True)
        allowed = {"ADVAPI32", "bcrypt", "KERNEL32", "msvcrt", "PSAPI", "SHELL32", "WS2_32"}
        self.assertEqual(set(re.findall(r"DLL Name: (\w+)", headers)) | allowed, allowed)

    def test_names_in_any_script(self) -> None:
        home = "模型 é"
        self.write(f"{home}/ваза🏺.obj")
        mesh = f"{home}\\ваза🏺.obj"
        report_of(WINDOWS, self.folder, "batch", mesh, "-o", "出力 a\\", "--frames", 5,
                  "--report", f"{home}/отчёт.json")
        self.assertTrue((self.folder / "出力 a/ваза🏺.png").exists())
        self.assertIn("無い.obj: no such file", self.refusal(3, "bake", "無い.obj"))

        self.bake(mesh, "-o", "出力 a", "--name", "b", "--depfile", f"{home}/ü.d")
        self.assertIn("ваза🏺.obj", (self.folder / home / "ü.d").read_text())
        report_of(WINDOWS, self.folder, "init", "--from", mesh, "-o", "出力 a")
        self.assertIn(f"../{home}/ваза🏺.obj", (self.folder / "出力 a/ваза🏺.toml").read_text())
        self.assertEqual(set(os.listdir(self.folder)), {home, "出力 a"})
        self.assertEqual(set(os.listdir(self.folder / home)), {"ваза🏺.obj", "отчёт.json", "ü.d"})

    def test_a_drive_alone_means_its_current_folder(self) -> None:
        drive = windows_path(self.write("in/a.obj"))[:2]
        self.bake(f"{drive}in\\a.obj", "-o", drive)
        self.bake(f"{drive}a.obj")
        self.assertTrue((self.folder / "a.png").exists() and (self.folder / "out/a.png").exists())

    def test_a_file_that_a_model_names_is_listed_as_it_is_spelt_on_the_disk(self) -> None:
        self.write("a.obj", "mtllib LOOKS/A.mtl\nusemtl red\n" + TETRAHEDRON)
        self.write("looks/a.mtl", "newmtl red\nKd 1 0 0\n")
        self.bake("a.obj")
        inputs = json.loads((self.folder / "out/a.json").read_text())["inputs"]
        self.assertEqual([each["name"] for each in inputs], ["a.obj", "a.mtl"])

    def test_paths_of_over_260_letters(self) -> None:
        deep = self.write("/".join(["d" * 90] * 4) + "/a.obj")
        for start in ("", "\\\\?\\"):
            out = deep.parent / f"new{len(start)}" / "out"
            self.bake(start + windows_path(deep), "-o", start + windows_path(out))
            report_of(WINDOWS, self.folder, "verify", windows_path(out / "a.json"))

    def test_backslashes_and_drives_in_recipes_and_lists(self) -> None:
        mesh = self.write("models/a.obj")
        self.write("recipes/near.toml", "input = '..\\models\\a.obj'\n")
        whole = self.write("recipes/whole.toml", f"input = '{windows_path(mesh)}'\n")
        self.write("lists/all.txt", f"..\\recipes\\near.toml\r\n{windows_path(whole)}\r\n")
        report = report_of(WINDOWS, self.folder, "batch", "lists\\all.txt", "--frames", 5)
        self.assertEqual(report["baked"], 2)

    def test_wildcards(self) -> None:
        for name in ("set1/a.obj", "set2/B.OBJ", "set2/c.txt", "other/d.obj"):
            self.write(name)
        report_of(WINDOWS, self.folder, "batch", "set?\\*.obj", "--frames", 5)
        self.assertEqual({path.name for path in self.folder.glob("out/*.json")},
                         {"a.json", "B.json"})
        self.assertIn("*.fbx: no file matches", self.refusal(3, "batch", "*.fbx"))

    def test_reserved_names_are_refused(self) -> None:
        self.write("a.obj")
        for flag, value, words in (("--name", "con", "device"), ("-o", "x\\NUL", "device"),
                                   ("--name", "a:b", "no : in"), ("-o", "out.", "dot or space")):
            self.assertIn(words, self.refusal(2, "bake", "a.obj", flag, value))
        self.assertEqual(os.listdir(self.folder), ["a.obj"])

    def test_an_input_is_not_replaced_under_another_letter_case(self) -> None:
        mesh = self.write("in/a.obj")
        self.assertIn("would replace the input",
                      self.refusal(2, "bake", "in\\a.obj", "-o", "IN", "--name", "A"))
        self.assertEqual(mesh.read_text(), TETRAHEDRON)

    def test_a_file_that_an_engine_holds_leaves_all_as_it_was(self) -> None:
        self.write("a.obj")
        self.bake("a.obj")
        before = contents_of(self.folder)
        engine = self.start("wine", UNPACKED / "hold_file.exe", "out\\a.png")
        self.assertEqual(line_of(engine.stdout).strip(), "held")
        self.assertIn("a.png: it is open in another program",
                      self.refusal(1, "bake", "a.obj", "--seed", 2, *QUICK))
        self.assertEqual(contents_of(self.folder), before)

        # A holder that soon lets go is waited for.
        bake = self.start(WINDOWS, "bake", "a.obj", "--seed", 2, *QUICK)
        wait_for(lambda: list(self.folder.glob("out/.shatter-staging-*/new*")))
        engine.communicate()
        self.assertEqual(bake.wait(), 0)
        self.assertEqual(contents_of(self.folder).keys(), before.keys())
        self.assertNotEqual(contents_of(self.folder), before)

    def test_a_file_that_an_engine_shares_is_replaced_again_and_again(self) -> None:
        self.write("a.obj")
        self.bake("a.obj")
        engine = self.start("wine", UNPACKED / "hold_file.exe", "out\\a.png", "share")
        self.assertEqual(line_of(engine.stdout).strip(), "held")
        for seed in (2, 3):
            self.bake("a.obj", "--seed", seed)
        engine.communicate()
        self.bake("a.obj")
        self.assertEqual(list(self.folder.glob("out/.*")), [])

    def test_read_only_output_is_replaced(self) -> None:
        self.write("a.obj")
        self.bake("a.obj")
        names = contents_of(self.folder).keys()
        for path in self.folder.glob("out/*"):
            path.chmod(0o444)
        self.bake("a.obj", "--seed", 2)
        self.assertEqual(contents_of(self.folder).keys(), names)

    def test_writers_of_one_name_take_turns(self) -> None:
        self.write("a.obj")
        bakes = [self.start(WINDOWS, "bake", "a.obj", "--seed", seed, *QUICK) for seed in range(6)]
        self.assertEqual([bake.wait() for bake in bakes], [0] * 6)
        report_of(WINDOWS, self.folder, "verify", "out\\a.json")
        self.assertEqual(list(self.folder.glob("out/.*")), [])

    def test_a_console_shows_progress_and_ctrl_c_writes_nothing(self) -> None:
        self.write("a.obj")
        terminal = self.in_terminal("bake", self.write("a.toml", "input = 'a.obj'\n" + SLOW).name)
        wait_for(lambda: re.search(r"\] +\d+%", terminal.text()))
        terminal.press_ctrl_c()
        self.assertEqual(terminal.exit_code, ENDED_BY_CTRL_C)
        wait_for(lambda: "interrupted" in terminal.text())
        self.assertFalse((self.folder / "out").exists())

    def test_the_bakes_of_a_batch_end_with_it(self) -> None:
        self.write("a.obj")
        for name in "bc":
            self.write(f"{name}.toml", "input = 'a.obj'\n" + SLOW)
        for is_killed in (False, True):
            terminal = self.in_terminal("batch", "*.toml", "--jobs", 2)
            # One with a single thread has yet to start, and never will if its maker dies now.
            wait_for(lambda: sum(threads > 1 for threads in bakes_in(self.folder)) == 2)
            if is_killed:
                os.kill(terminal.id, signal.SIGKILL)
            else:
                terminal.press_ctrl_c()
                self.assertEqual(terminal.exit_code, ENDED_BY_CTRL_C)
            wait_for(lambda: not bakes_in(self.folder))
            self.assertFalse((self.folder / "out").exists())

    def test_watch_bakes_again(self) -> None:
        self.write("a.obj")
        terminal = self.in_terminal("bake", "a.obj", "--watch", *QUICK)
        wait_for(lambda: "watching" in terminal.text())
        before = (self.folder / "out/a.obj").read_bytes()
        self.write("a.obj", TETRAHEDRON.replace("v 1 0 0", "v 2 0 0"))
        wait_for(lambda: terminal.text().count("watching") == 2)
        self.assertNotEqual((self.folder / "out/a.obj").read_bytes(), before)
        terminal.press_ctrl_c()

    def test_the_studio_serves_and_stops(self) -> None:
        self.write("a.obj")
        studio = self.start(WINDOWS, "studio", "a.obj", "--no-open")
        address = line_of(studio.stdout).strip()
        browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with browser.open(address) as page:
            self.assertIn(b"<canvas", page.read())

    def test_a_dropped_mesh_is_baked_beside_itself_and_shown(self) -> None:
        # In place of a browser, a command that notes the page.
        noted = self.folder / "opened.txt"
        command = f"cmd /c echo %1>{windows_path(noted)}"
        for key, value in ((".html", "noted"), ("noted\\shell\\open\\command", command)):
            subprocess.run(["wine", "reg", "add", "HKCR\\" + key, "/ve", "/d", value, "/f"],
                           check=True, capture_output=True)
        mesh = self.write("my props/a.obj")
        self.assertEqual(run(WINDOWS, UNPACKED, windows_path(mesh)).returncode, 0)
        page = self.folder / "my props/a-shattered/a.html"
        self.assertIn("html", json.loads(page.with_suffix(".json").read_text())["files"])
        wait_for(lambda: noted.exists() and noted.read_text().strip())
        self.assertEqual(noted.read_text().strip().lower(), windows_path(page).lower())
        self.assertEqual(mesh.read_text(), TETRAHEDRON)

        recipe = self.write("my props/a.toml", "input = 'a.obj'\nsimulation.frames = 5\n")
        self.assertEqual(run(WINDOWS, UNPACKED, *map(windows_path, (mesh, recipe))).returncode, 0)
        for kind in ("obj", "toml"):
            self.assertTrue((mesh.parent / f"a-{kind}-shattered/a.html").exists())
        self.assertIn("is a folder", self.refusal(3, windows_path(mesh.parent)))
        for plea in ("/?", "/help"):
            self.assertIn("--help", self.refusal(2, plea))
