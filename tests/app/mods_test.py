"""Mods: folders and zips, their names, their confinement, and the commands that manage them."""

import io
import unittest
import zipfile

from program import LAYOUTS, SOURCE, ProgramTest

PICTURE = (SOURCE / "assets/duel/shadow.png").read_bytes()
HOST = {"host/scene.toml": 'mods = true\nobject = [{ kind = "host" }]',
        "host/host.lua": '''kind { name = "host" } function run()
                              for _, name in ipairs { "a_main", "b_main" } do pcall(spawn, name) end wait(9) quit() end'''}


def rival(name, default):
    """Two of these have every sort of name in common."""
    return {f"{name}/main.lua": f'''kind {{ name = "{name}_main" }} function run()
                local slime = spawn("sli" .. "me", {{ goo = {{}} }}) wait(1)
                print(slime.kind, slime.goo.{name}, #world.with("goo"), ask(slime, "poke").{name}, require("words"), require("data").read("d.json")[1])
                require("store").set("key", "{name}") wait(1) print(require("store").get("key"))
              end''',
            f"{name}/slime.lua": f'''message("poke", {{ {name} = {default} }}) component("goo", {{ {name} = {default} }})
              kind {{ name = "slime", uses = {{ "body" }} }}
              function on.poke(poke) reply("poke", {{ {name} = poke.{name} + self.goo.{name} }}) end''',
            f"{name}/body.lua": f'kind {{ name = "body" }} function tick() draw.sprite {{ image = "slime", animation = "{name}" }} end',
            f"{name}/words.lua": f'return "{name}"', f"{name}/d.json": f"[{default}]", f"{name}/assets/slime.png": PICTURE,
            f"{name}/assets/slime.sheet.toml": f"animations = {{ {name} = {{ frames = [0] }} }}"}


def zipped(files, rename=lambda name: name):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(rename(name), content)
    return buffer.getvalue()


A_SAYS = ["slime 1 1 2 a 1", "a"]


class Mods(ProgramTest):
    def printed(self, *arguments, **options):
        return [" ".join(line.split()) for line in self.troupe(*arguments, **options).stdout.splitlines()]

    def test_two_mods_with_the_same_names_work_together_and_travel_in_the_recording(self):
        self.write({**HOST, **rival("a", 1), **rival("b", 5), "host/slime.lua": 'kind { name = "slime", vars = { goo = 1 } }'})
        expected = ["slime 1 1 2 a 1", "slime 5 1 10 b 5", "a", "b"]
        for layout in LAYOUTS:
            self.assertEqual(self.printed("run", "host", "--mod", "a", "--mod", "b/", "--record", "r.rec", *layout), expected)
        (self.folder / "a").rename(self.folder / "gone")
        self.assertEqual(self.printed("replay", "r.rec", "--verify")[:4], expected)

    def test_a_zip_is_a_folder_however_it_was_made(self):
        self.write(HOST)
        for rename in (lambda name: name, lambda name: name[2:], lambda name: name.replace("/", "\\"), lambda name: "./" + name):
            self.write({"My Mod.zip": zipped({**rival("a", 1), "a/.DS_Store": "x"}, rename)})
            self.assertEqual(self.printed("run", "host", "--mod", "My Mod.zip", "--record", "r.rec"), A_SAYS)
            self.assertEqual(self.printed("replay", "r.rec", "--verify")[:2], A_SAYS)

    def test_every_command_takes_a_zip_for_a_folder(self):
        self.troupe("new", "enemy", "imp")
        files = {f"imp/{path.name}": path.read_bytes() for path in (self.folder / "imp").iterdir() if path.is_file()}
        self.write({"z.zip": zipped({**files, "__MACOSX/imp/._imp.lua": "x"})})
        self.assertEqual(*(self.summary("run", scene, "--autoplay", "--ticks", 300)["hash"] for scene in ("imp", "z.zip")))
        self.assertIn("2 passed", self.troupe("test", "z.zip").stdout)
        self.troupe("check", "z.zip", "--ticks", 10)

    def test_a_bad_zip_is_refused_whole(self):
        link = zipfile.ZipInfo("link.lua")
        link.create_system, link.external_attr = 3, 0o120777 << 16
        good = zipped(rival("a", 1))
        self.write(HOST)
        for content, cause in ((zipped({"a.lua": "", "../b.lua": ""}), "leads outside"), (zipped({"/b.lua": ""}), "leads outside"),
                               (zipped({"a/..\\..\\b.lua": ""}), "leads outside"), (zipped({"C:/b.lua": ""}), "leads outside"),
                               (zipped({link: "elsewhere"}), "is a link"), (zipped({"a": bytes(40 << 20), "b": bytes(40 << 20)}), "64 MiB"),
                               (good[:-30], "cannot be opened"), (good[:60] + bytes(20) + good[80:], "cannot be unpacked")):
            self.write({"m.zip": content})
            for command in (("run", "host", "--mod", "m.zip"), ("mod", "add", "m.zip")):
                self.assert_contains(self.troupe(*command, status=2).stderr, "m.zip", cause)
        self.assertFalse((self.folder / ".local").exists())

    def test_a_mod_reaches_no_file_outside_itself(self):
        self.write({**HOST, "outside/spy.lua": "private words", "m/a.lua": ""})
        for scene in ('scripts = ["../outside"]', f'assets = ["{self.folder}/outside"]', 'scripts = ["link"]'):
            self.write({"m/scene.toml": scene})
            if "link" in scene:
                (self.folder / "m/link").symlink_to("../outside")
            told = self.troupe("run", "host", "--mod", "m", status=2).stderr
            self.assert_contains(told, "scene.toml:1", "leads outside")
        self.write({"m/scene.toml": "limits = { sends = 1 }", "m/a.lua": 'require "link.spy"'})
        self.assertNotIn("private", self.troupe("run", "host", "--mod", "m", status=2).stderr)

    def test_a_player_installs_switches_and_removes_a_mod(self):
        self.write({**HOST, **rival("a", 1), "a/mod.toml": 'name = "goo"\nversion = "2.0"'})
        self.troupe("mod", "pack", "a")
        self.troupe("mod", "add", "goo.zip")
        self.assertIn("Updated", self.troupe("mod", "add", "a").stdout)
        self.assertEqual(self.printed("mod", "list"), ["goo on 2.0"])
        self.assertEqual((self.printed("play", "host"), self.printed("run", "host")), (A_SAYS, []))
        self.troupe("mod", "off", "goo")
        self.assertEqual((self.printed("play", "host"), self.printed("run", "host", "--mod", "goo")), ([], A_SAYS))
        self.troupe("mod", "on", "goo")
        self.write({"host/scene.toml": HOST["host/scene.toml"].replace("true", "false")})
        self.assertEqual(self.printed("play", "host"), [])
        self.assertIn("did you mean 'goo'?", self.troupe("mod", "remove", "gooo", status=2).stderr)
        self.troupe("mod", "remove", "goo")
        self.assertEqual(self.printed("mod", "list"), [])

    def test_a_broken_mod_is_named_and_left_out_unless_it_was_asked_for(self):
        self.write({**HOST, **rival("a", 1), ".local/share/troupe/mods/_bad/x.lua": "\nfunction (", ".local/share/troupe/mods/cut.zip": "PK"})
        self.troupe("mod", "add", "a")
        done = self.troupe("play", "host")
        self.assertEqual(len(done.stdout.splitlines()), 2)
        self.assert_contains(done.stderr, "x.lua:2", "the mod '_bad' is left out", "the mod 'cut' is left out")
        self.assertEqual(self.printed("mod", "list"), ["_bad broken", "a on", "cut broken"])
        self.assertIn("x.lua:2", self.troupe("play", "host", "--mod", "_bad", status=2).stderr)

    def test_a_name_cannot_lead_out_of_the_mods_folder(self):
        self.write({"m/mod.toml": 'name = "../x"'})
        self.assertIn("mod.toml:1", self.troupe("mod", "add", "m", status=2).stderr)

    def test_what_new_writes_can_have_a_name_with_accents(self):
        for thing in ("enemy", "chip", "mod", "game"):
            self.troupe("new", thing, f"{thing}-guêpe")
            self.assertIn(" 0 failed", self.troupe("test", f"{thing}-guêpe").stdout)

    def test_all_that_new_writes_passes_its_tests_and_the_mods_load_together(self):
        for thing in ("enemy", "chip", "mod", "game"):
            self.troupe("new", thing, f"my_{thing}")
            self.assertIn(" 0 failed", self.troupe("test", f"my_{thing}").stdout)
            self.assertNotIn("warning", self.troupe("check", f"my_{thing}", "--ticks", 300).stderr)
        self.troupe("run", "campaign", "--ticks", 5, *(word for thing in ("enemy", "chip", "mod") for word in ("--mod", f"my_{thing}")))


if __name__ == "__main__":
    unittest.main()
