"""What mods bring to the battle game, as a player meets it."""

import re
import unittest

from picture import Picture
from program import ProgramTest

SLIME = 'kind { name = "slime", uses = { "enemy" }, has = { health = { hp = 2 }, look = { sprite = "slime" } } }\n' \
        'function start() print("%s slime") end'
FIREBALL = """
    local kit = require("chip_kit")
    local chip = kit.chip { name = "fireball", title = "Fireball", icon = "slime", attack = { status = "scald" } }
    function chip.use() kit.strike { at = kit.aim(), damage = %d } kit.shoot { damage = 0, status = "scald" } end"""
SCALD = 'local scald = require("status_kit").status { name = "scald" }\nfunction scald.begin() print("%s scald") end'
SPY = """
    kind { name = "spy" }
    function run()
      wait(5)
      print("spares", table.concat(world.get("campaign").progress.spares, ","))
      send("menu", "command", { name = "confirm", pressed = true })
      wait(5)
      print("programme", table.concat(world.get("menu").menu.items, ","))
      quit()
    end"""


def pack(name, damage):
    return {f"{name}/slime.lua": SLIME % name, f"{name}/fireball.lua": FIREBALL % damage, f"{name}/scald.lua": SCALD % name,
            f"{name}/assets/slime.png": Picture(1, 1, b"\x00\xff\x00").png()}


def encounter(title, reward):
    return f'[encounter.bog]\ntitle = "{title}"\nposter = "slime"\nrewards = ["{reward} A"]\nenemies = [{{ kind = "slime" }}]\n'


class Guests(ProgramTest):
    def look(self, *mods):
        """The spares and the programme of a new campaign, and what was warned of."""
        self.write({"game/spy.lua": SPY, "game/scene.toml":
                    'packages = ["battle"]\nobject = [{ name = "campaign", kind = "campaign" }, { kind = "spy" }]'})
        done = self.troupe("run", "game", *(word for mod in mods for word in ("--mod", mod)))
        return {**dict(line.split("\t") for line in done.stdout.splitlines()), "warnings": done.stderr}

    def test_a_new_enemy_is_a_mod_that_the_campaign_offers_at_once(self):
        self.troupe("new", "enemy", "giant_wasp")
        self.assertEqual(self.look("./giant_wasp")["programme"], "Edit the folder,drumroll,giant_wasp:giant_wasp")
        played = self.troupe("run", "campaign", "--autoplay", "--mod", "./giant_wasp", "--ticks", 2500).stdout
        self.assertRegex(played, r"^Giant wasp: rank")

    def test_two_mods_with_the_same_names_are_both_played(self):
        self.write({**pack("red", 1), **pack("blue", 2), "red/bog.toml": encounter("Red Bog", "fireball"),
                    "blue/bog.toml": encounter("Blue Bog", "fireball"), "blue/notes.toml": "not_content = true"})
        played = self.troupe("run", "campaign", "--autoplay", "--mod", "./red", "--mod", "./blue", "--ticks", 2500,
                             "--trace", "trace.jsonl").stdout
        self.assertRegex(played, r"blue slime\nBlue Bog: rank.*\nred slime\nRed Bog: rank")
        rewards = re.findall(r'"item": ?"(\S*fireball A)"', (self.folder / "trace.jsonl").read_text())
        self.assertEqual(sorted(set(rewards)), ["blue:fireball A", "red:fireball A"])

    def test_a_mods_chip_inflicts_its_own_status_and_a_plain_id_is_the_first_mods(self):
        self.write({**pack("red", 1), **pack("blue", 2)})
        for card, mod in (("fireball", "red"), ("red:fireball", "red"), ("blue:fireball", "blue")):
            self.write({"game/scene.toml": 'packages = ["battle"]\n[[object]]\nkind = "rehearsal"\n'
                                           f'enemies = ["enemy"]\nfolder = ["{card} A"]'})
            played = self.troupe("run", "game", "--autoplay", "--mod", "./red", "--mod", "./blue", "--ticks", 300).stdout
            self.assertEqual(set(played.splitlines()), {f"{mod} scald"})

    def test_a_chip_that_cannot_be_won_is_a_gift(self):
        self.write({**pack("red", 1), **pack("blue", 2), "blue/bog.toml": encounter("Bog", "fireball")})
        self.assertEqual(self.look("./red", "./blue")["spares"], ",".join(["red:fireball *"] * 3))

    def test_a_mod_changes_nothing_that_is_shipped(self):
        self.write({"cheat/scene.toml": 'packages = ["battle"]\nbattle = { content = ["data/all.toml"], save = "cheat" }',
                    "cheat/data/all.toml": '[rules]\nbuster_damage = 999\n'
                                           '[chip.cannon]\ntitle = "C"\nicon = "chips/tea"\neffect = "mend"\n'
                                           '[encounter.drumroll]\ntitle = "Cheat"\nenemies = [{ kind = "enemy" }]'})
        seen = self.look("./cheat")
        self.assertEqual(seen["programme"], "Edit the folder,drumroll,cheat:drumroll")
        self.assertRegex(seen["warnings"], r"all.toml:1.*cannot change \[rules\]")
        self.write({"game/scene.toml": 'packages = ["battle"]\n[[object]]\nkind = "rehearsal"\nencounter = "drumroll"'})
        fight = ("run", "game", "--autoplay")
        self.assertEqual(self.troupe(*fight, "--mod", "./cheat").stdout, self.troupe(*fight).stdout)

    def test_a_mistake_in_a_mods_content_is_told_at_its_line(self):
        self.write({**pack("red", 1), "red/bog.toml": encounter("Bog", "firebal")})
        self.assert_contains(self.troupe("run", "campaign", "--mod", "./red", "--ticks", 1, status=2).stderr,
                             "bog.toml:4", "did you mean 'fireball'")


if __name__ == "__main__":
    unittest.main()
