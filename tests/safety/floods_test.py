"""What grows without end stays within bounded memory, and what fails in a crowd fails alone."""

import json
import resource
import unittest

from program import LAYOUTS, SANITIZED, ProgramTest

HEAD = 'message("note", { text = "" }) kind { name = "germ", tags = { "all" } }\n'
WITNESS = 'kind { name = "witness" } function tick() print("witness " .. world.tick) end'
# Each has the number of germs at the start, and their code.
FLOODS = {
    "a spawn bomb": (1, 'function tick() spawn("germ") spawn("germ") end'),
    "a steep spawn bomb": (1, 'function start() for _ = 1, 50000 do spawn("germ") end end'),
    "mail that doubles": (50, 'function start() send(self.ref, "note") end\n'
                              'function on.note() send(self.ref, "note") send(self.ref, "note") end'),
    "heavy mail": (200, 'function tick() local text = ("x"):rep(60000)\n'
                        '  for _ = 1, 90000 do send(self.ref, "note", { text = text }) end end'),
    "a broadcast storm": (300, 'function start() broadcast("all", "note") end function on.note() broadcast("all", "note") end'),
    "timers that double": (100, 'function start() after(1, "note") end function on.note() after(1, "note") after(1, "note") end'),
    "mail to the paused": (300, 'function start() if self.name == "germ1" then pause("asleep") end\n'
                                '  if not self.parent then spawn("germ", { name = self.name .. "z", tags = { "asleep" } }) end end\n'
                                'function tick() for _ = 1, 300 do send(self.name .. "z", "note") end end'),
    "a crowd of endless loops": (300, "function tick() while true do end end"),
}
SMALL = "limits = { population = 2000, tick_bytes = 2_000_000, tick_steps = 5_000_000, steps = 1_000_000 }\n"


def hold_memory_to(gigabytes):
    """A sanitizer maps terabytes, so it goes without."""
    return lambda: SANITIZED or resource.setrlimit(resource.RLIMIT_AS, (gigabytes << 30, gigabytes << 30))


class Floods(ProgramTest):
    def flood(self, germs, code, limits, ticks, layout, gigabytes):
        self.write({"germ.lua": HEAD + code, "witness.lua": WITNESS,
                    "scene.toml": f'{limits}[[object]]\nkind = "witness"\n[[object]]\nname = "germ"\nkind = "germ"\ncount = {germs}'})
        done = self.troupe("run", ".", "--ticks", ticks, *layout, status=None, preexec_fn=hold_memory_to(gigabytes))
        self.assertEqual(done.stdout.splitlines(), [f"witness {tick}" for tick in range(1, ticks + 1)], done.stderr)
        self.assertNotIn("memory", done.stderr)
        return done.stderr.rpartition(";")[0]

    def test_each_ends_alike_in_every_layout_and_spares_a_bystander(self):
        for name, (germs, code) in FLOODS.items():
            with self.subTest(name):
                reports = {self.flood(germs, code, SMALL, 16, layout, 2) for layout in (LAYOUTS[0], LAYOUTS[2])}
                self.assertEqual(len(reports), 1, reports)

    @unittest.skipIf(SANITIZED, "it would take minutes")
    def test_the_default_limits_fit_in_three_gigabytes(self):
        for name, ticks in (("a spawn bomb", 15), ("a steep spawn bomb", 3), ("heavy mail", 3), ("a broadcast storm", 5)):
            with self.subTest(name):
                self.flood(*FLOODS[name], "", ticks, ("--threads", 2), 3)

    def test_the_shared_limits_hold_on_both_sides(self):
        # Ten objects have a share of a tenth each, and together may go over it by the whole limit.
        for limit, code, fits, floods in (("tick_bytes", 'for _ = 1, N do send(self.ref, "bare") end', 480, 520),
                                          ("tick_steps", "for _ = 1, N do end", 19000, 23000)):
            for count, crashes in ((fits, 0), (floods, 10)):
                with self.subTest(limit, count=count):
                    self.write({"scene.toml": f'limits = {{ {limit} = 100_000 }}\n[[object]]\nkind = "germ"\ncount = 10',
                                "germ.lua": f'{HEAD}message("bare", {{ n = 0 }}) function tick() {code.replace("N", str(count))} end'})
                    self.assertEqual(self.summary("run", ".", "--ticks", 1, status=None)["crashes"], crashes)


class Hoards(ProgramTest):
    def run_hoarders(self, strings_each, layout):
        self.write({"scene.toml": 'limits = { script_bytes = 8_000_000 }\n'
                                  'object = [{ kind = "hoarder", count = 100 }, { kind = "librarian" }]',
                    "hoarder.lua": f"""kind {{ name = "hoarder", on_crash = "stop" }}
            local kept = {{}}
            function tick() kept[math.min(#kept + 1, {strings_each})] = ("x"):rep(20000) end""",
                    "librarian.lua": """kind { name = "librarian", on_crash = "stop" }
            function run()
              local books = ("x"):rep(1000000)
              wait(40)
              print(#books)
              quit()
            end"""})
        done = self.troupe("run", ".", "--json", "--digest", *layout, status=None)
        printed, summary = done.stdout.splitlines()
        self.assertEqual(printed, "1000000")
        return json.loads(summary), done.stderr

    def test_a_kind_that_keeps_too_much_together_crashes_alike_in_every_layout_and_spares_another(self):
        outcomes = [self.run_hoarders(1000, layout) for layout in LAYOUTS]
        self.assertEqual(len({summary["digest"] for summary, _ in outcomes}), 1)
        summary, report = outcomes[0]
        self.assertEqual(summary["crashes"], 100)
        self.assert_contains(report, "hoarder.lua:1", "the kind 'hoarder'", "script_bytes")

    def test_garbage_is_not_held_against_it(self):
        self.assertEqual(self.run_hoarders(3, LAYOUTS[2])[0]["crashes"], 0)


class Crashes(ProgramTest):
    def test_when_a_tenth_of_a_crowd_crashes_the_rest_miss_no_tick(self):
        self.write({"scene.toml": '[[object]]\nkind = "judge"\n[[object]]\nname = "w"\nkind = "worker"\ncount = 10000',
                    "worker.lua": """
            message("note") component("work", { turns = 0, frail = false })
            kind { name = "worker", has = { work = {} } }
            function start() if world.tick == 1 then self.work.frail = math.random(10) == 1 end end
            function tick()
              self.work.turns = self.work.turns + 1
              send("w" .. math.random(10000), "note")
              if self.work.frail and world.tick > 1 and math.random(3) == 1 then error("stumbled") end
            end""", "judge.lua": """
            kind { name = "judge" }
            function run()
              wait(1)
              local sturdy, punctual = {}, 0
              for _, worker in ipairs(world.with("work")) do sturdy[#sturdy + 1] = not worker.work.frail and worker or nil end
              wait(11)
              for _, worker in ipairs(sturdy) do punctual = punctual + (worker.work.turns == 12 and 1 or 0) end
              print(#sturdy, punctual)
              quit()
            end"""})
        outcomes = set()
        for layout in (("--threads", 1), ("--threads", 2, "--objects-per-actor", 7), ("--threads", 5, "--objects-per-actor", 1000),
                       *([] if SANITIZED else [LAYOUTS[1]])):
            done = self.troupe("run", ".", "--json", *layout, status=1)
            outcomes.add(done.stdout.rpartition(',"ms_per_tick"')[0])
        self.assertEqual(len(outcomes), 1)
        sturdy, punctual = map(int, done.stdout.split()[:2])
        self.assertTrue(8900 < punctual == sturdy < 9100, (sturdy, punctual))
        self.assertRegex(done.stdout, r'"crashes":[23]\d\d\d,')


if __name__ == "__main__":
    unittest.main()
