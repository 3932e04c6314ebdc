"""Slips that would otherwise pass in silence are told, and change no exit status."""

import os
import resource
import unittest

from program import SANITIZED, SOURCE, ProgramTest

IMP = {"scene.toml": "object = [{ name = 'player', kind = 'imp' }]", "imp.lua": "kind { name = 'imp' }"}
ECHO = os.environ.get("TROUPE_ECHO")


class MistakesTest(ProgramTest):
    def warnings(self, *arguments):
        return [line for line in self.troupe(*arguments).stderr.splitlines() if "warning" in line]


class ExtraArguments(MistakesTest):
    def told(self, code, **files):
        self.write({**IMP, "imp.lua": f"kind {{ name = 'imp' }}\n{code}", **{f"{name}.lua": text for name, text in files.items()}})
        return self.warnings("run", ".", "--ticks", 1)

    def test_the_warning_has_the_line_and_what_the_call_takes(self):
        self.assertEqual(self.told("function run()\n  wait(1, 2)\nend"),
                         ["imp.lua:3: warning: wait(n) takes 1 argument, but is given 2; the rest are dropped"])

    def test_each_call_on_both_sides_of_its_limit(self):
        most = {"die": 0, "quit": 0, "wait": 1, "wait_until": 2, "receive": 2, "send": 3, "broadcast": 3, "after": 3,
                "every": 3, "cancel": 1, "spawn": 2, "kill": 1, "watch": 1, "pause": 1, "resume": 1, "sound": 2, "vec": 2,
                "ask": 4, "reply": 2, "join": 1, "message": 2, "component": 2, "draw.text": 1, "draw.sprite": 1,
                "world.get": 1, "world.tagged": 1, "world.near": 3}
        for extra, expected in ((0, []), (1, list(most))):
            calls = "\n".join(f"{name}({', '.join(['1'] * (count + extra))})" for name, count in most.items())
            told = self.told(f"local function unused()\n{calls}\nend")
            self.assertEqual([line.split()[2].partition("(")[0] for line in told], expected)

    def test_short_forms_and_aliases(self):
        told = self.told("local text = draw.text\nlocal function unused()\n"
                         "receive({ 'a' }, 5) world.near(vec(1, 2), 3, 4) text({}, 1) die 'x' end")
        self.assertEqual([line.split()[2] for line in told], ["receive(options)", "world.near(centre,", "draw.text(fields)", "die()"])

    def test_what_may_be_right_is_left_alone(self):
        self.assertEqual(self.told("local function unused(die, ...) die(1) wait(1, ...) fork(die, 1, 2, 3) print(1, 2) end"), [])
        self.assertEqual(self.told("function wait(a, b) end\nfunction start() wait(1, 2) end"), [])
        self.assertEqual(self.told("require 'own'\nfunction start() sound('a', 1) end", own="function sound() end"), [])

    def test_another_kinds_global_is_no_excuse(self):
        self.assertEqual(len(self.told("function run() wait(1, 2) end", elf="kind { name = 'elf' }\nfunction wait() end")), 1)

    def test_check_and_test_tell_of_test_files_too_and_of_each_slip_once(self):
        self.told("function run() wait(1, 2) end", imp_test="test('t', function() mail({}, 2) end)",
                  more_test="test('u', function() end)")
        for command in ("check", "test"):
            self.assertEqual([line.split(":")[0] for line in self.warnings(command, ".")], ["imp.lua", "imp_test.lua"])

    def test_nothing_that_is_shipped_has_a_warning(self):
        for scene in (SOURCE / "config/scenes").glob("*.toml"):
            self.assertEqual(self.warnings("run", scene.stem, "--ticks", 1), [], scene)


class InputFiles(MistakesTest):
    def told(self, scene, *commands):
        self.write({**IMP, "keys.txt": "\n".join(f"1 player {command} down" for command in commands)})
        return self.warnings("run", scene, "--input", "keys.txt", "--ticks", 0)

    def test_a_misspelt_command_is_told_once_with_its_nearest_match(self):
        self.assertEqual(self.told("campaign", "fire", "fier", "fier"),
                         ["keys.txt:2: warning: by the key bindings of 'player', unknown command 'fier'; did you mean 'fire'?"])

    def test_a_command_of_other_bindings_is_told(self):
        self.assert_contains(*self.told("campaign", "shoot"), "keys.txt:1:", "the choices are chip, down, fire")

    def test_only_a_near_miss_counts_against_the_default_bindings(self):
        self.assert_contains(*self.told(".", "quack", "lfet", "left"), "keys.txt:2:", "did you mean 'left'?")
        self.assertEqual(self.told(".", "quack"), [])


class Bots(MistakesTest):
    def setUp(self):
        super().setUp()
        self.write({**IMP, "empty/scene.toml": "packages = ['battle']", "own/scene.toml": "packages = ['echo']"})

    def test_autoplay_with_no_bot_is_told(self):
        for scene in (".", "playground", "empty"):
            self.assertEqual(self.warnings("run", scene, "--autoplay", "--ticks", 1), ["warning: this scene has no bot for --autoplay"])
            self.assertIn("runs with no keys", self.troupe("play", scene, "--ticks", 1).stderr)

    def test_a_bot_plays_where_there_is_one(self):
        self.troupe("new", "enemy", "wasp")
        for scene in ("campaign", "duel", "wasp"):
            self.assertEqual(self.warnings("run", scene, "--autoplay", "--ticks", 1), [])
            self.assertIn("a bot plays", self.troupe("play", scene, "--ticks", 1).stderr)

    def test_nothing_is_claimed_of_a_programs_own_package(self):
        self.program = ECHO
        self.assertEqual(self.warnings("run", "own", "--autoplay", "--ticks", 1), [])
        self.assertNotIn("bot", self.troupe("play", "own", "--ticks", 1).stderr)


class Trials(MistakesTest):
    def test_check_names_each_kind_that_it_never_ran(self):
        self.write({**IMP, "imp.lua": "kind { name = 'imp', uses = { 'shy' } }\nfunction run() wait(5) spawn('spark') end",
                    "shy.lua": "kind { name = 'shy' }", "spark.lua": "kind { name = 'spark' }\nfunction start() die() end",
                    "ogre.lua": "\nkind { name = 'ogre' }\nfunction start() error('untried') end"})
        told, = self.warnings("check", ".")
        self.assertIn("ogre.lua:2: warning: the trial never ran the kind 'ogre'", told)
        # The spark is born in the last tick of this one, too late for a turn.
        self.assertEqual([line.split(":")[0] for line in self.warnings("check", ".", "--ticks", 6)], ["ogre.lua", "spark.lua"])


class StintedProcesses(ProgramTest):
    def test_a_closed_stream_takes_over_no_output_file(self):
        self.write({**IMP, "imp.lua": "kind { name = 'imp' }\nfunction tick() print('chatter') end\nfunction run() wait(1, 2) end"})
        for closed in ((0,), (1,), (2,), (0, 1, 2)):
            self.troupe("run", ".", "--ticks", 50, "--record", "r.rec", "--trace", "t.jsonl", "--profile", "p.json",
                        preexec_fn=lambda streams=closed: [os.close(stream) for stream in streams])
            self.assertIn("50 of 50 ticks", self.troupe("replay", "r.rec", "--verify").stderr)
            for file in ("t.jsonl", "p.json"):
                self.assertNotRegex((self.folder / file).read_text(), r"(?m)^chatter|warning|a tick")

    @unittest.skipIf(SANITIZED, "a sanitizer reserves more addresses than this allows")
    def test_threads_that_the_system_refuses_end_the_run(self):
        def leave_room_for_few_stacks():
            resource.setrlimit(resource.RLIMIT_STACK, (8 << 20, 8 << 20))
            resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

        for command in (("run", "duel"), ("check", "duel"), ("stress", "ring", "--objects", 100)):
            done = self.troupe(*command, "--ticks", 3, "--threads", 1024, status=2, preexec_fn=leave_room_for_few_stacks)
            self.assertRegex(done.stderr, r"allows only \d+ of the 1024 threads")


if __name__ == "__main__":
    unittest.main()
