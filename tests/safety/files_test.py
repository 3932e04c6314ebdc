"""Ordinary files work however they were saved, mistakes are named, and users' text stays text."""

import os
import pty
import re
import shlex
import shutil
import subprocess
import unittest
from pathlib import Path

from program import SOURCE, ProgramTest


def spelt_as_floats(text):
    return re.sub(r"(?m)^(\w+ = -?\d+)$", r"\1.0", text)


# Each takes a file's text, and its comment mark.
VARIANTS = {
    "a byte-order mark": lambda text, mark: b"\xef\xbb\xbf" + text.encode(),
    "CRLF": lambda text, mark: text.replace("\n", "\r\n").encode(),
    "CR": lambda text, mark: text.replace("\n", "\r").encode(),
    "no last newline": lambda text, mark: text.rstrip("\n").encode(),
    "tabs": lambda text, mark: re.sub(r"(?m)^ +", "\t", text).replace(" = ", "\t=\t").encode(),
    "blank lines and comments": lambda text, mark: text.replace("\n", f" \n\n{mark} déjà vu\n").encode(),
    "UTF-16": lambda text, mark: text.encode("utf-16"),
    "UTF-16, high byte first and unmarked": lambda text, mark: text.encode("utf-16-be"),
    "5.0 for 5": lambda text, mark: (spelt_as_floats(text) if mark == "#" else text).encode(),
    "5 for 5.0": lambda text, mark: (re.sub(r"(?<=\d)\.0\b", "", text) if mark == "#" else text).encode(),
}
IMP = {"scene.toml": '[[object]]\nname = "imp"\nkind = "imp"\n', "imp.lua": 'kind { name = "imp" }'}


class OrdinaryFiles(ProgramTest):
    def outcomes(self, **options):
        """`play` reads the bindings and sounds too, though there is no display."""
        runs = [self.summary("play", scene, "--ticks", ticks, **options)
                for scene, ticks in (("campaign", 400), ("duel", 200), ("playground", 30))]
        return [(run["hash"], run["messages"]) for run in runs]

    def test_every_shipped_file_reads_the_same_in_each_variant(self):
        clean = self.outcomes()
        home = self.folder / "Zoë's games"
        for part in ("assets", "config"):
            shutil.copytree(SOURCE / part, home / "share/troupe" / part)
        self.program = shutil.copy(self.program, home)
        texts = {file: file.read_text() for file in home.rglob("*") if file.suffix in (".toml", ".lua")}
        self.assertGreater(len(texts), 80)
        for name, vary in VARIANTS.items():
            with self.subTest(name):
                for file, text in texts.items():
                    file.write_bytes(vary(text, "#" if file.suffix == ".toml" else "--"))
                self.assertEqual(self.outcomes(), clean)
        self.assertEqual(self.outcomes(cwd="/", variables={"LC_ALL": "de_DE.UTF-8", "LANG": "tr_TR.ISO-8859-9"}), clean)

    def test_an_input_file_reads_the_same_in_each_variant(self):
        keys = "5 player up down\n6 player up up\n9 player shoot down\n"
        self.write({"keys.txt": keys})
        clean = self.summary("run", "duel", "--input", "keys.txt", "--ticks", 40)["hash"]
        self.assertNotEqual(clean, self.summary("run", "duel", "--ticks", 40)["hash"])
        for content in (*(vary(keys, "#") for vary in VARIANTS.values()), keys.replace(" ", "\t").replace("down", "DOWN"),
                        keys.replace(" player", ".0 player")):
            self.write({"keys.txt": content})
            self.assertEqual(self.summary("run", "duel", "--input", "keys.txt", "--ticks", 40)["hash"], clean, content)


class Mistakes(ProgramTest):
    def test_flags(self):
        for words, cause in (("run duel --threads 0", "--threads must be a whole number from 1"),
                             ("stress --objects -5", "--objects must be"), ("run duel --ticks 1e99", "not '1e99'"),
                             ("run duel --seed -1", "--seed must be"), ("run duel --objects-per-actor 0", "from 1"),
                             ("run duel --tick 5", "did you mean '--ticks'"), ("rnu duel", "did you mean 'run'"),
                             ("run duel duel", "one argument too many"), ("run", "scene is required"),
                             ("run duel --ticks 1 --ticks 2", "--ticks"), ("run a.rec", "troupe replay a.rec"),
                             ("run dule", "did you mean 'duel'"),
                             ("run duel --input .", "a folder, not a file"), ("run duel --input ''", "empty"),
                             ("play duel --controls ''", "empty")):
            with self.subTest(words):
                self.assertIn(cause, self.troupe(*shlex.split(words), status=2).stderr)

    def test_files(self):
        scene = IMP["scene.toml"]
        for files, parts in (
                ({"scene.toml": scene + scene}, ["scene.toml:5", "duplicate name 'imp'", "line 2"]),
                ({"scene.toml": scene + "count = 9999999"}, ["scene.toml:4", "population"]),
                ({"scene.toml": "limits = { step = 1 }"}, ["scene.toml:1", "did you mean 'steps'"]),
                ({"scene.toml": "limits = { sends = 0 }"}, ["scene.toml:1", "from 1"]),
                ({"scene.toml": "scripts = 5"}, ["scene.toml:1", "a list"]),
                ({"scene.toml": "a = " + "[" * 100000}, ["scene.toml:1", "nest"]),
                ({"scene.toml": "\n" + "a." * 200000 + "a = 1"}, ["scene.toml:2", "nest"]),
                ({"scene.toml": "[" + "'a' . " * 200000 + "a]"}, ["scene.toml:1", "nest"]),
                ({"scene.toml": "title = 'caf\xe9'".encode("latin-1")}, ["scene.toml:1", "utf-8"]),
                ({"imp.lua": "x = " + "{" * 100000}, ["imp.lua"]),
                ({"imp.lua": "local t = {} t.t = t\nlocal x = t" + ".t" * 300000 + ".y.z"}, ["imp.lua:2", "dots and brackets"]),
                ({"imp.lua": "local t = {} t.t = t\nlocal x = t" + ".t" * 29990 + ".y.z"}, ["imp.lua:2", "a nil value"]),
                ({"imp.lua": "\x1b[32mkind {}"}, ["imp.lua", "must be Lua source"]),
                ({"assets/a.wav": b"RIFF\0\0\0\0AVI "}, ["a.wav", "not a WAV"]),
                ({"twin.lua": IMP["imp.lua"]}, ["twin.lua:1", "imp.lua:1"]),
                ({"imp.lua": 'kind { name = "imp", uses = { "imp" } }'}, ["imp.lua:1", "cycle"]),
                ({"a.lua": 'require("b")', "b.lua": 'require("a")'}, [".lua:1", "cycle"]),
                ({"assets/imp.png": "GIF89a"}, ["imp.png", "not a PNG"]),
                ({"scene.toml": "controls = 'keys.toml'", "keys.toml/x": ""}, ["scene.toml:1", "a folder"]),
                ({"scene.toml": "controls = 'k.toml'", "k.toml": "[imp]\na = 'A'\nb = 'a'"}, ["k.toml:3"])):
            with self.subTest(parts):
                self.setUp()
                self.write(IMP | files)
                errors = self.troupe("run", ".", "--ticks", 1, status=2).stderr
                self.assert_contains(errors, *parts)
                self.assertLess(len(errors), 2000)

    def test_input_for_a_name_that_nobody_has_gets_a_warning(self):
        self.write(IMP | {"keys.txt": "1 imp up down\n2 ipm up down\n9 later up down"})
        warnings = re.findall(".*warning.*", self.troupe("run", ".", "--ticks", 3, "--input", "keys.txt").stderr)
        self.assertEqual(warnings, ["keys.txt:2: warning: nobody was named 'ipm' when its input came"])

    def test_a_no_break_space_in_an_input_file_is_named(self):
        self.write(IMP | {"keys.txt": "1 imp up down\n2\u00a0imp up up"})
        errors = self.troupe("run", ".", "--input", "keys.txt", status=2).stderr
        self.assertRegex(errors, r"keys.txt:2: .*found 3 words; a no-break space \(U\+00A0\)")

    def test_a_file_that_is_too_large_or_endless(self):
        self.write(IMP)
        with open(self.folder / "huge.lua", "wb") as huge:
            huge.truncate((64 << 20) + 1)
        self.assertIn("the limit is 67108864", self.troupe("run", ".", status=2).stderr)
        os.mkfifo(self.folder / "pipe.toml")
        self.assertIn("not a file", self.troupe("run", "pipe.toml", status=2).stderr)


class Text(ProgramTest):
    def test_names_and_prints_reach_a_terminal_as_text(self):
        self.write({"scene.toml": '[[object]]\nname = "\\u001b]0;{}%n\\u0007\\u009b"\nkind = "imp"',
                    "imp.lua": 'kind { name = "imp" } function start() print(self.name) error("\\27[2J{0}%s") end'})
        reader, terminal = pty.openpty()
        subprocess.run([self.program, "run", ".", "--ticks", "1"], cwd=self.folder, stdout=terminal, stderr=terminal, check=False)
        os.close(terminal)
        shown = os.read(reader, 1 << 16).decode()
        os.close(reader)
        self.assertNotRegex(shown, "[\x07\x1b\x9b]")
        self.assertIn("]0;{}%n", shown)

    def test_a_new_enemy_stays_in_its_folder(self):
        (self.folder / "work").mkdir()
        for name in ("../x", "/x", "a/b", "..", 'a"b', "a\nb", ""):
            self.troupe("new", "enemy", name, cwd=self.folder / "work", status=2)
        self.assertEqual([file.name for file in Path(self.folder).rglob("*")], ["work"])


if __name__ == "__main__":
    unittest.main()
