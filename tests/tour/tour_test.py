"""The tour, with no window."""

import json
import re
import unittest

from program import LAYOUTS_FOR_LONG_RUNS, SANITIZED, SOURCE, ProgramTest

SCENE = 'packages = ["battle"]\nbattle = {{ tour = true }}\nobject = [{{ name = "tour", kind = "battle:tour", {} }}]'
# Takes whatever the cursor is on, and fells every enemy at once.
CHEAT = """
kind { name = "cheat", vars = { stops_at = "" } }
function run()
  while true do
    wait(35)
    for _, enemy in ipairs(world.tagged("enemy")) do send(enemy, "heal", { amount = -9999 }) end
    local menu = world.get("menu") and world.get("menu").menu
    if menu then
      print(menu.screen, table.concat(menu.items, ", "))
      if menu.screen == self.stops_at then return quit() end
      local key = { chooser = "start", shop = menu.cursor < #menu.items - 1 and "left" }
      send("menu", "command", { name = key[menu.screen] or "confirm", pressed = true })
    end
  end
end
"""


class Tour(ProgramTest):
    def cheat(self, stops_at, settings='seed = "ENCORE"', *flags):
        scene = SCENE.format(settings).replace("}]", f'}}, {{ kind = "cheat", stops_at = "{stops_at}" }}]')
        self.write({"game/scene.toml": scene, "game/cheat.lua": CHEAT})
        return self.troupe("run", "game", "--store", "kept.json", "--ticks", 60_000, *flags).stdout.splitlines()

    def kept(self):
        return json.loads((self.folder / "kept.json").read_text())["values"]

    def test_chips_props_enemies_and_maps(self):
        self.assertIn(" 0 failed", self.troupe("test", SOURCE / "tests/tour/scripted").stdout)

    def test_a_win_is_remembered_and_opens_performers_and_a_level(self):
        pages = self.cheat("ending")
        self.assertLessEqual({"map", "gift", "rest", "event", "entrance", "interval"}, {page.split()[0] for page in pages})
        self.assertNotIn("tour", self.kept())
        career = self.kept()["career"]
        self.assertEqual([career[key] for key in ("acts", "level", "tours", "wins")], [3, 1, 1, 1])
        self.assertEqual([career["past"][0][key] for key in ("seed", "ending")], ["ENCORE", "Won"])

    def test_quitting_keeps_the_tour_and_its_reward(self):
        reward = self.cheat("gift")[-1]
        before = self.kept()["tour"]
        self.assertIn("Go on", self.cheat("tour")[-1])
        self.assertEqual(self.cheat("gift", 'seed = "ENCORE"', "--seed", 6)[-1], reward)
        self.assertEqual({**self.kept()["tour"], "ticks": 0}, {**before, "ticks": 0})

    def test_quitting_in_a_fight_keeps_the_wounds(self):
        self.write({"scene.toml": SCENE.format('habit = "still", seed = "ENCORE"')})
        self.troupe("run", ".", "--autoplay", "--store", "kept.json", "--ticks", 700)
        tour = self.kept()["tour"]
        self.assertEqual((tour["stage"], tour["fights"]), ("stop", 0))
        self.assertLess(tour["hp"], tour["max"])

    def test_a_seed_gives_the_same_offers_in_any_game_and_another_does_not(self):
        offers = []
        for settings, seed in (('seed = "ENCORE"', 1), ('seed = "encore"', 2), ('seed = "BRAVES"', 1)):
            offers.append(self.cheat("gift", settings, "--seed", seed)[-1])
            (self.folder / "kept.json").unlink()
        self.assertEqual(offers[0], offers[1])
        self.assertNotEqual(offers[0], offers[2])

    def test_a_later_release_s_tour_is_left_alone(self):
        self.write({"kept.json": '{"format": "troupe store", "version": 1, "values": {"tour": {"version": 2}}}'})
        self.assertNotIn("New tour", self.cheat("tour", "level = 0")[-1])
        self.assertEqual(self.kept()["tour"], {"version": 2})

    def test_the_chips_and_enemies_of_mods_turn_up(self):
        self.troupe("new", "enemy", "wasp")
        self.troupe("new", "chip", "zing")
        pages = self.cheat("ending", 'seed = "ENCORE"', "--mod", "./wasp", "--mod", "./zing")
        self.assertTrue([page for page in pages if "zing:zing" in page])
        self.assertIn("enemy wasp", self.kept()["met"])

    def test_it_is_the_same_in_every_layout_and_can_be_rolled_back(self):
        run = ("run", "tour", "--autoplay", "--ticks", 1200)
        hashes = {self.summary(*run, *layout)["hash"] for layout in LAYOUTS_FOR_LONG_RUNS}
        self.assertEqual(hashes, {self.summary(*run, "--sync-test", 1, "--threads", 1)["hash"]})

    @unittest.skipIf(SANITIZED, "it only measures the game")
    def test_a_player_who_never_moves_falls(self):
        self.write({"scene.toml": SCENE.format('habit = "still"')})
        self.assertTrue(re.search(r"^Fell in act 1", self.troupe("run", ".", "--autoplay", "--threads", 1).stdout, re.M))


if __name__ == "__main__":
    unittest.main()
