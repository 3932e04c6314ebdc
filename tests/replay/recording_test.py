"""--record and replay --verify, with no window."""

import gzip
import os
import random
import resource
import shutil
import subprocess
import unittest

from picture import Picture
from program import SANITIZED, SOURCE
from recorded import RANGE, RecordingTest, summary_of


class RoundTrips(RecordingTest):
    def record(self, *arguments):
        return self.troupe("run", *arguments, "--record", "game.rec", "--trace", "trace.jsonl", "--json").stdout

    def test_a_bots_battle(self):
        events = self.assert_replays(self.record("campaign", "--autoplay", "--ticks", 2500, "--seed", 7), golden="battle")
        self.assertIn("hit", {event.get("type") for event in events})

    def test_scripted_chips_and_statuses(self):
        output = self.record(SOURCE / "tests/battle/scripted", "--autoplay", "--ticks", 1500)
        events = self.assert_replays(output, golden="battle-revision-2")
        self.assertLessEqual({"battle:landed", "battle:cure", "your_turn"}, {event.get("type") for event in events})

    def test_conversations_the_store_data_and_a_mod(self):
        self.write({"game/scene.toml": 'object = [{ kind = "buyer", name = "buyer" }]', "game/prices.csv": "item,coins\ntea,4",
                    "kept.json": '{"format": "troupe store", "version": 1, "values": {"purse": 9}}',
                    "shop/shop.lua": '''message("price_of") message("price", { coins = 0 }) kind { name = "shop" }
                        function on.price_of() fork(function() wait(2) reply("price", { coins = 1 }) die() end) end''',
                    "game/buyer.lua": '''local store, data = require "store", require "data"
                        message("price_of") message("price", { coins = 0 }) kind { name = "buyer", has = { position = {} } }
                        function run()
                          local shop = spawn("shop")
                          local walk = require("tween").start(self.position, vec(8, 2), 9, "sine_out")
                          local tip = ask(shop, "price_of", {}, 9).coins
                          store.set("purse", store.get("purse") - data.read("prices.csv")[1].coins - tip)
                          join(walk)
                          print(store.get("purse"), select(2, ask(shop, "price_of")), require("text").measure("é日"))
                        end'''})
        output = self.record("game", "--mod", "shop", "--store", "kept.json", "--ticks", 20)
        self.assertEqual(output.splitlines()[0], "4\tgone\t18\t9")
        self.assert_replays(output, golden="conversations")

    def test_the_duel(self):
        self.assert_replays(self.record("duel", "--autoplay"), golden="duel")

    def test_the_playground_with_a_pointer(self):
        drag = [f"{30 + step} pointer move {420 - 9 * step} {325 - 11 * step}" for step in range(1, 20)]
        self.write({"mouse.txt": "\n".join(["30 pointer press 420 325", *drag, "50 pointer release 249 116",
                                            "90 pointer press 300 60 right", "91 pointer release 300 60 right",
                                            "100 hand wind down", "150 hand wind up", "160 pointer leave"])})
        output = self.record("playground", "--input", "mouse.txt", "--ticks", 300)
        events = self.assert_replays(output, golden="playground")
        self.assertIn("crate4", {event["fields"]["object"] for event in events if event.get("type") == "pointer"})
        untouched = self.troupe("run", "playground", "--ticks", 300, "--json").stdout
        self.assertNotEqual(summary_of(output)["hash"], summary_of(untouched)["hash"])

    def test_a_level_with_tiles_joints_riders_and_sleepers(self):
        self.write({"scene.toml": 'packages = ["physics"]\nobject = [{ kind = "mason" }]',
                    "thing.lua": 'kind { name = "thing", has = { position = {} } }', "mason.lua": """
            local physics = require "physics"
            kind { name = "mason" }
            local function drop(x, y, values)
              values.position, values.body, values.weight = vec(x, y), values.body or {}, {}
              return spawn("thing", values)
            end
            function run()
              for x = -9, 9 do spawn("thing", { position = vec(x, 0.5), box_shape = {} }) end
              spawn("thing", { position = vec(-3, -3), box_shape = {}, ["physics:one_way"] = {} })
              drop(-3, -1, { body = { velocity = vec(0, -8) }, ["physics:polygon"] = { points = { vec(-0.3, 0.2), vec(0.3, 0.2), vec(0, -0.4) } } })
              local crate = drop(3, -0.5, { box_shape = {} })
              local anvil = drop(3.1, -2, { box_shape = {}, body = { mass = 100 } })
              local arm = drop(7, -5, { box_shape = {}, ["physics:hinge"] = { at = vec(-1, 0), anchor = vec(6, -5) } })
              drop(8, -5, { circle_shape = {}, ["physics:distance"] = { to = arm, length = 1.5, rope = true } })
              wait(70)
              print(physics.asleep(anvil), physics.cast_ray { from = vec(0, -0.5), to = vec(9, -0.5) }.object == crate)
              local knight = drop(-1, -0.5, { circle_shape = {}, body = { velocity = vec(9, 0) } })
              spawn("thing", { attached_to = { object = knight, offset = vec(0.6, -1) }, box_shape = {} })
            end"""})
        output = self.record(".", "--ticks", 150)
        self.assertEqual(output.splitlines()[0], "true\ttrue")
        self.assert_replays(output, golden="level")

    def test_a_crowd(self):
        self.write({"scene.toml": '[[object]]\nkind = "ant"\ncount = 1500', "ant.lua": """
            message("nudge")
            kind { name = "ant", vars = { nudges = 0 } }
            function run() wait(math.random(40)) send("ant#" .. math.random(1500), "nudge") spawn("ant") die() end
            function on.nudge() self.nudges = self.nudges + 1 end"""})
        self.assert_replays(self.record(".", "--ticks", 70), golden="crowd")

    def test_a_run_with_a_crash_verifies(self):
        self.write({**RANGE, "keys.txt": RANGE["keys.txt"] + "40 player trip down\n50 player shoot down"})
        done = self.troupe("run", ".", "--input", "keys.txt", "--ticks", 70, "--record", "game.rec", "--json", status=1)
        self.assert_replays(done.stdout, golden="model")

    def test_holes_powers_and_tables_as_keys_replay(self):
        self.write({"scene.toml": 'object = [{ kind = "bag", count = 4 }]', "bag.lua": """
            component("sums", { length = 0, power = 0.0, first = 0 })
            kind { name = "bag", has = { sums = {} } }
            local slots, set = {}, setmetatable({}, { __mode = "k" })
            run = coroutine.wrap(function()
              while true do
                slots[math.random(12)], slots["note" .. math.random(12)] = math.random(3) > 1 or nil, math.random(2) > 1 or nil
                set[{}] = math.random(1000)
                local x = math.random()
                self.sums = { length = #slots, power = load("return ... ^ 1.7")(x) + math.exp(x) * math.log(x) + math.sinh(x),
                              first = select(2, next(set)) }
                wait(1)
              end
            end)"""})
        self.assert_replays(self.record(".", "--ticks", 100), golden="ordinary-lua")

    def test_it_needs_none_of_the_scenes_files(self):
        self.write({"my game/scene.toml": 'packages = ["scenery"]\nscripts = [".", "../shared"]\ncontrols = "keys.toml"\n'
                                          '[[object]]\nkind = "imp"\n[[object]]\nkind = "picture"\nimage = "tile"\n'
                                          'position = { x = 100, y = 100 }\nscale = 50',
                    "my game/keys.toml": "[player]\ngo = 'G'",
                    "my game/assets/tile.png": Picture(1, 1, b"\xff\x80\x00").png(),
                    "my game/imp.lua": '\ufefflocal words = require("deep.words")\r\nkind { name = "imp" }\r\n'
                                       'function start() print(words.hello) end',
                    "shared/deep/words.lua": 'return { hello = "héllo" }'.encode("utf-16")})
        output = self.record("my game", "--ticks", 3, "--screenshot", "before.png")
        self.assertIn("héllo", output)
        shutil.rmtree(self.folder / "my game")
        self.write({"shared/deep/words.lua": "error('edited')"})
        self.assert_replays(output, golden="own-files")
        self.troupe("replay", "game.rec", "--screenshot", "after.png")
        self.assertEqual((self.folder / "after.png").read_bytes(), (self.folder / "before.png").read_bytes())

    def test_shipped_art_that_a_later_release_has_dropped_gets_a_stand_in(self):
        output = self.troupe("run", "duel", "--autoplay", "--ticks", 100, "--record", "game.rec", "--json").stdout
        entries = self.entries()
        entries[1:1] = [{"entry": "art", "path": {"shipped": f"assets/duel/dropped.{ending}"}, "size": size}
                        for ending, size in (("png", [30, 20]), ("wav", [0, 0]))]
        self.rewrite(entries)
        replayed = self.troupe("replay", "edited.rec", "--json", "--screenshot", "last.png").stdout
        self.assertEqual(summary_of(replayed), summary_of(output))

    @unittest.skipIf(SANITIZED, "it only measures a size")
    def test_five_minutes_of_battle_with_a_busy_player_take_under_200_kb(self):
        chance = random.Random(1)
        presses = [(tick + chance.randrange(12), chance.choice(["up", "down", "left", "right", "fire", "chip"]))
                   for tick in range(1, 18000, 15)]
        self.write({"keys.txt": "".join(f"{tick} player {key} down\n{tick + 3} player {key} up\n" for tick, key in presses)})
        self.troupe("run", "campaign", "--autoplay", "--input", "keys.txt", "--ticks", 18000, "--record", "game.rec")
        entries = self.entries()
        self.assertEqual(entries[-2]["tick"], 18000)
        self.assertGreater(sum(entry.get("entry") == "input" for entry in entries), 1500)
        self.assertLess((self.folder / "game.rec").stat().st_size, 200_000)


class Changes(RecordingTest):
    def verify_edited(self, entries, status, *parts, flags=()):
        self.rewrite(entries)
        self.assert_contains(self.troupe("replay", "edited.rec", "--verify", *flags, status=status).stderr, *parts)

    def test_any_change_to_the_input_is_caught_at_its_tick(self):
        self.record_range()
        self.verify_edited(self.entries(), 0, "200 of 200")
        changes = ({"fields": {"name": "jump", "pressed": True}}, {"tick": 21}, {"to": "target"}, {"to": "nobody"})
        for change in changes:
            entries = [entry | change if entry.get("tick") == 20 else entry for entry in self.entries()]
            self.verify_edited(entries, 1, "first differs from the recording at tick 20")
        self.verify_edited([entry for entry in self.entries() if entry.get("tick") != 6], 1, "at tick 6")

    def test_a_changed_script_is_caught_where_it_first_matters(self):
        self.record_range()
        for old, new, tick in (("damage = 2", "damage = 3", 9), ("nobody left", "all gone", 29)):
            entries = [entry | {"content": entry["content"].replace(old, new)} if "content" in entry else entry
                       for entry in self.entries()]
            self.verify_edited(entries, 1, f"at tick {tick}\n")

    def test_what_is_no_recording_or_a_later_one_is_refused(self):
        self.record_range()
        header, *rest = self.entries()
        for key in ("version", "model"):
            self.verify_edited([header | {key: header[key] + 1}, {"entry": "new"}], 2, "edited.rec:1", "update Troupe")
        self.verify_edited([header, *rest[:-1], {"entry": "input", "tick": 3}], 2, "tick 3 is out of order")
        self.verify_edited([header, {"entry": "file"}], 2, "edited.rec:2", "damaged", "'path'")
        wrong_type = [entry | {"type": "comand"} if entry.get("tick") == 20 else entry for entry in rest]
        self.verify_edited([header, *wrong_type], 2, "edited.rec:", "did you mean 'command'")
        for content, words in ((b"", "cut off"), (b"hello\n", "not a Troupe"), (gzip.compress(b"{}\n"), "not a Troupe")):
            self.write({"bad.rec": content})
            self.assertIn(words, self.troupe("replay", "bad.rec", status=2).stderr)
        self.assertIn("did you mean 'game.rec'", self.troupe("replay", "gane.rec", status=2).stderr)

    def test_damage_is_told_from_a_cut(self):
        self.record_range()
        whole = (self.folder / "game.rec").read_bytes()
        self.write({"cut.rec": whole[:-1], "damaged.rec": whole[:-5] + bytes([whole[-5] ^ 1]) + whole[-4:]})
        self.assertIn("cut off; its first 180 ticks", self.troupe("replay", "cut.rec", "--verify").stderr)
        self.assertIn("damaged; its first 180 ticks", self.troupe("replay", "damaged.rec", "--verify", status=2).stderr)

    def test_a_recording_cannot_reach_the_disk(self):
        self.record_range()
        self.write({"private/diary.lua": 'kind { name = "diary" }'})
        header, *rest = self.entries()
        scene = f'scripts = [".", "{self.folder}/private/diary.lua"]'
        self.verify_edited([header, *(entry | {"content": scene} if entry.get("path") == "scene.toml" else entry
                                      for entry in rest)], 2, "there is no file", "diary.lua")
        for path in (f"{self.folder}/a.png", {"shipped": "assets/../../a.png"}, {"shipped": f"{self.folder}/a.png"},
                     {"shipped": "config/scenes/duel.toml"}):
            self.verify_edited([header, {"entry": "art", "path": path, "size": [1, 1]}, *rest], 2, "edited.rec:2", "shipped")

    def test_a_recording_raises_the_limits_only_so_far_unless_it_is_trusted(self):
        self.write({"scene.toml": 'limits = { timers = 1_000_000 }\n[[object]]\nkind = "imp"', "imp.lua": """
            message("ring") kind { name = "imp", vars = { set = 0 } }
            function tick() for _ = 1, 50000 do after(99, "ring") end self.set = self.set + 1 end"""})
        self.troupe("run", ".", "--ticks", 3, "--record", "game.rec")
        self.verify_edited(self.entries(), 1, "the limit (timers) is 100000", "--trust", "at tick 3")
        self.verify_edited(self.entries(), 0, "3 of 3", flags=["--trust"])


class Writing(RecordingTest):
    def start(self, *flags, **options):
        self.write({"scene.toml": '[[object]]\nkind = "clock"',
                    "clock.lua": 'kind { name = "clock" } function tick() print(world.tick) end'})
        return self.enterContext(subprocess.Popen([os.environ["TROUPE"], "run", ".", *flags], cwd=self.folder, text=True,
                                                  stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options))

    def test_all_but_the_last_second_survives_a_kill(self):
        process = self.start("--record", "game.rec")
        next(line for line in process.stdout if line == "500\n")
        process.kill()
        last = max(map(int, ["500", *process.stdout.read().split()]))
        done = self.troupe("replay", "game.rec", "--verify", "--json")
        self.assertIn("cut off", done.stderr)
        self.assertGreaterEqual(summary_of(done.stdout)["ticks"], last - 60)

    def test_with_no_more_room_the_run_goes_on_and_the_recording_opens(self):
        process = self.start("--record", "game.rec", "--ticks", "3000",
                             preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000)))
        output, errors = process.communicate()
        self.assertEqual((process.returncode, output.split()[-1]), (1, "3000"))
        self.assertEqual(errors.count("game.rec: cannot write the recording"), 1)
        self.assertGreater(summary_of(self.troupe("replay", "game.rec", "--json").stdout)["ticks"], 300)

    def test_a_bad_output_is_refused_before_anything_is_touched(self):
        self.record_range()
        (self.folder / "alias").symlink_to("shot.lua")
        before = {file: file.read_bytes() for file in self.folder.iterdir()}
        for flag in ("--trace", "--profile"):
            for file, why in (("gunner.lua", "reads this"), ("alias", "reads this"), ("./scene.toml", "reads this"),
                              ("keys.txt", "reads this"), ("no/such", "no such folder"), (".", "a folder"),
                              ("./game.rec", "the recording goes"), ("", "empty")):
                done = self.troupe("run", ".", "--ticks", 50, "--input", "keys.txt", "--record", "game.rec", flag, file, status=2)
                self.assertIn(why, done.stderr)
            self.troupe("run", ".", "--ticks", 50, "--record", "new", flag, "new", status=2)
            self.troupe("replay", "game.rec", flag, "game.rec", status=2)
        self.troupe("run", ".", "--ticks", 50, "--record", "target.lua", status=2)
        self.assertEqual({file: file.read_bytes() for file in self.folder.iterdir()}, before)


if __name__ == "__main__":
    unittest.main()
