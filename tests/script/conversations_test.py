"""ask, reply, receive, fork and join at their edges, and what the tools show of them."""

import json
import unittest

from program import LAYOUTS, ProgramTest

RECORDS = 'message("q", { n = 0 }) message("a", { n = 0 }) message("x", { n = 0 })\n'


class Conversations(ProgramTest):
    def stage(self, **scripts):
        """An object for each script, named as its kind is."""
        objects = ", ".join(f'{{ name = "{name}", kind = "{name}" }}' for name in scripts)
        self.write({"scene.toml": f"object = [{objects}]"})
        for name, script in scripts.items():
            head = "" if "kind {" in script else f'kind {{ name = "{name}", tags = {{ "{name}s" }}, on_crash = "stop" }}'
            self.write({f"{name}.lua": f"{RECORDS}{head}\n{script}"})

    def check(self, expected, status=0, **scripts):
        self.stage(**scripts)
        runs = [self.troupe("run", ".", "--ticks", 30, "--json", "--digest", *layout, status=status) for layout in LAYOUTS[:3]]
        summaries = [json.loads(run.stdout.splitlines()[-1]) for run in runs]
        for run in runs:
            self.assertEqual([" ".join(line.split()) for line in run.stdout.splitlines()[:-1]], expected, run.stderr)
        self.assertEqual(len({summary["digest"] for summary in summaries}), 1)
        return summaries[0], runs[0].stderr

    def test_an_answer_beats_a_timeout_and_a_death_in_the_same_tick(self):
        self.check(["3 7 b"], a='function run() local got, from = ask("b", "q", nil, 2) print(world.tick, got.n, from.name) end',
                   b='function on.q() reply("a", { n = 7 }) die() end')

    def test_a_late_or_second_answer_is_a_dead_letter_that_no_handler_sees(self):
        summary, _ = self.check(
            ["2 nil timeout", "4 2", "4 lost a", "4 lost a", "5 lost a"],
            a='''function on.a() print("handler") end
                 function run() print(world.tick + 1, ask("b", "q", { n = 1 }, 1)) local got = ask("b", "q", { n = 2 }) print(world.tick, got.n) end''',
            b='''function on.q(q) reply("a", q) reply("a", { n = 99 }) end
                 function on.undelivered(lost) print(world.tick, "lost", lost.type) end''')
        self.assertEqual((summary["messages"], summary["dead_letters"], summary["skipped"]), (6, 3, 0))

    def test_the_asker_hears_when_the_receiver_goes_later_and_its_handlers_do_not(self):
        self.check(["nil gone 7"], a='function on.down() print("down") end function run() local got, why = ask("b", "q") print(got, why, world.tick) end',
                   b='function run() receive("q") wait(4) die() end')

    def test_a_question_by_name_goes_to_the_successor(self):
        self.check(["1"], a='function run() print(ask("b", "q").n) end',
                   b='''kind { name = "b", vars = { life = 0 } }
                        function start() if self.life == 0 then die() spawn("b", { name = "b", life = 1 }) end end
                        function on.q() reply("a", { n = self.life }) end''')

    def test_questions_and_answers_wait_through_pauses(self):
        self.check(["12 5"], a='function run() local got = ask("b", "q", nil, 7) print(world.tick, got.n) end',
                   b='function on.q() reply("a", { n = 5 }) end',
                   c='function run() pause("bs") wait(4) resume("bs") pause("as") wait(6) resume("as") end')

    def test_killing_a_paused_receiver_tells_the_asker_once(self):
        self.check(["nil gone", "5"], a='function run() print(ask("b", "q")) print(world.tick) end', b="",
                   c='function run() pause("bs") wait(3) kill { tag = "bs" } end')

    def test_a_fork_of_a_handler_answers_its_message_and_an_ask_between_does_not_change_that(self):
        self.check(["8 20", "9 10"],
                   a='function run() for n = 1, 2 do fork(function() local got = ask("b", "q", { n = n }) print(world.tick, got.n) end) end end',
                   b='function on.q(q) fork(function() wait(5 - q.n) reply("a", ask("c", "q", q)) end) end',
                   c='function on.q(q) reply("a", { n = q.n * 10 }) end')

    def test_a_reply_to_plain_mail_is_plain_mail(self):
        self.check(["3 b"], a='function start() send("b", "q") end function on.a(_, from) print(world.tick, from.name) end',
                   b='function run() receive { "q" } reply("a") end')

    def test_receive_reads_on_from_the_last_message_taken_and_counts_it_handled(self):
        summary, _ = self.check(
            ["x 2", "a 3", "nil", "x 4"],
            a='function start() send("b", "a", { n = 1 }) send("b", "x", { n = 2 }) send("b", "a", { n = 3 }) send("b", "x", { n = 4 }) end',
            b='''function run() wait(1)
                   for _, types in ipairs { { "x" }, { "x", "a" } } do local got, _, type = receive(types) print(type, got.n) end
                   print(receive { "x", timeout = 0, where = function() return false end })
                   print("x", receive({ "x", timeout = 0 }).n)
                 end''')
        self.assertEqual(summary["skipped"], 1)

    def test_receive_works_by_way_of_the_module_of_globals(self):
        for fetch in ('require("troupe:globals")', 'select(2, pcall(require, "troupe:globals"))'):
            with self.subTest(fetch):
                self.check(["7"], a='function start() send("b", "q", { n = 7 }) end',
                           b=f'local troupe = {fetch} function run() print(troupe.receive {{ "q" }}.n) end')

    def test_receive_works_however_a_script_comes_by_it(self):
        for fetch in ('(function(_, it) return it end)("any", receive)', '_G.require("troupe:globals").receive',
                      '_G.load("return receive")()'):
            with self.subTest(fetch):
                self.check(["7"], a='function start() send("b", "q", { n = 7 }) end',
                           b=f'function run() local hear = {fetch} print(hear {{ "q" }}.n) end')

    def test_receive_gets_mail_as_earlier_behaviours_left_it_and_timers_and_broadcasts_too(self):
        self.write({"inner.lua": '''kind { name = "inner" } function on.x(x) x.n = -1 end
                                    function run() while true do print(receive({ "x" }).n) end end'''})
        self.check(["10", "30", "40"],
                   a='function start() send("b", "x", { n = 1 }) send("b", "x", { n = 2 }) broadcast("all", "x", { n = 3 }) end',
                   b='''kind { name = "b", uses = { "inner" }, tags = { "all" } } function start() after(1, "x", { n = 4 }) end
                        function on.x(x) x.n = x.n * 10 return x.n == 20 end''')

    def test_joiners_go_on_straight_after_the_fork_and_hear_nothing_of_a_cancelled_one(self):
        self.check(["2 first 1 nil 3", "2 second", "2 later", "2 again 1 nil 3", "4 cancelled"], a='''
            function run()
              local f
              fork(function() print(2, "first", join(f)) end)
              f = fork(function() wait(1) return 1, nil, 3 end)
              fork(function() wait(1) print(world.tick, "later") print(2, "again", join(f)) end)
              fork(function() join(f) print(world.tick, "second") end)
              local doomed
              doomed = fork(function() wait(3) cancel(doomed) print("never") end)
              assert(join(doomed) == nil)
              print(world.tick, "cancelled")
            end''')

    def test_a_switch_from_a_fork_or_a_handler_ends_them_all(self):
        self.check(["1 f", "2 f", "3 one", "3 g", "4 g", "5 two"], a='''
            local function say(word) while true do print(world.tick, word) wait(1) end end
            function on.x() switch(function() print(world.tick, "two") end) end
            function run()
              after(4, "x")
              fork(say, "f")
              join(fork(function() wait(1) switch(function() print(world.tick, "one") fork(say, "g") end) end))
              print("never")
            end''')

    def test_down_names_the_successor_and_older_scripts_do_not_meet_the_field(self):
        self.check(["b true", "c nil", 'down { name = "c", reason = "died", ref = ref(c) }'], status=1,
                   a='''message("down", { name = "", ref = ref(), reason = "" }) message("old", { name = "", ref = ref(), reason = "" })
                        function start() watch("b") watch("c") end
                        function on.down(down)
                          print(down.name, down.successor and down.successor == world.get("b"))
                          send("a", "old", down)
                          if down.name == "c" then print(down) end
                        end''',
                   b='kind { name = "b" } function tick() assert(world.tick ~= 2) end', c="function run() wait(1) die() end")

    def test_mistakes_are_told(self):
        cases = {"function run() reply('a') end": "nothing to reply to",
                 "function start() ask('a', 'q') end": "only in a sequence",
                 "function run() ask('a', 'q', nil, 0) end": "at least 1 tick",
                 "function run() receive { 'q', timout = 1 } end": "did you mean 'timeout'?",
                 "function run() receive({ 'q' }, 5) end": "inside the table",
                 "function run() receive {} end": "at least one type",
                 "function run() join(5) end": "what fork() gave",
                 "function run() local f f = fork(function() join(f) end) end": "cannot join itself",
                 "function run() fork(function() error('inside') end) end": "inside",
                 "function run() while true do fork(wait, 5) end end": "the limit (timers) is 10000",
                 "function run() kill { tags = 'x' } end": "did you mean 'tag'?"}
        for script, cause in cases.items():
            with self.subTest(script):
                self.stage(a=script)
                self.assert_contains(self.troupe("run", ".", "--ticks", 3, status=1).stderr, "a.lua:3:", cause)

    def test_a_ring_is_reported_once_and_the_tools_show_who_waits_for_whom(self):
        _, told = self.check([], a='function run() ask("b", "q") end', b='function run() receive { "q" } ask("c", "x") reply("a") end',
                             c='function run() wait(5) ask("a", "a") end')
        self.assertEqual(told.count("a ring of questions"), 1)
        self.assert_contains(told, "a.lua:3: 'a' waits for 'b' to answer 'q'", "'b' waits for 'c' to answer 'x'", "'c' waits for 'a'")
        self.troupe("run", ".", "--ticks", 20, "--record", "r.rec", "--trace", "t.jsonl")
        events = [json.loads(line) for line in (self.folder / "t.jsonl").read_text().splitlines()]
        asked = [(event["from"], event["to"]) for event in events if event.get("role") == "question"]
        self.assertEqual(asked, [("a", "b"), ("b", "c"), ("c", "a")])
        self.assertEqual(sorted((event["from"], event["to"]) for event in events if event["event"] == "deadlock"), asked)
        self.assertEqual([line.partition(", at")[0] for line in self.troupe("why", "r.rec", "a").stdout.splitlines()],
                         [f"{a} waits for '{b}' to answer '{what}', in a ring" for a, b, what in ("abq", "bcx", "caa")])

    def test_questions_that_cross_are_no_ring_if_one_can_end(self):
        for answerer in ('function on.q() fork(function() wait(9) reply("a") end) end function run() ask("a", "q") end',
                         'function run() ask("a", "q", nil, 9) end'):
            _, told = self.check([], a='function run() ask("b", "q") end', b=answerer)
            self.assertNotIn("ring", told)

    def test_why_follows_an_answer_to_its_question(self):
        self.stage(a='function run() ask("b", "q") die() end', b='function on.q() reply("a", { n = 1 }) end')
        self.troupe("run", ".", "--ticks", 9, "--record", "r.rec")
        self.assertEqual(self.troupe("why", "r.rec", "a").stdout.splitlines()[1:], [
            "tick 1: later a asked b q, in run", "tick 2: so b answered a with a { n = 1 }, in on.q", "tick 3: so a died, in run"])

    def test_a_position_is_a_vec(self):
        self.check(["vec(4.0, 6.0) 5.0 vec(9.0, 9.0) 1"], a='''kind { name = "a", has = { position = vec(1, 2) }, vars = { home = vec() } }
            function run()
              self.home = self.position
              assert(self.home == self.position and self.position * 4 / 2 == self.home * 2 and self.position ~= vec(2, 1))
              self.position = self.position + vec(3, 4)
              local other = spawn("a", { position = vec(9, 9) })
              if self.name ~= "a" then kill(other) return end
              wait(1)
              print(vec(self.position), (self.position - self.home):length(), vec(other.position), #world.near(other.position, 1))
              quit()
            end''')


if __name__ == "__main__":
    unittest.main()
