"""--trace, --profile and troupe why."""

import json
import re
import unittest
from collections import Counter
from pathlib import Path

from program import LAYOUTS, SOURCE
from recorded import RecordingTest, summary_of


def label(event: dict) -> str:
    return " ".join(str(event[key]) for key in ("tick", "event", "type", "to", "object") if key in event)


class Traces(RecordingTest):
    def causes(self, scripts, names, ticks=12):
        """For each event that has a cause: the event, and that cause."""
        objects = "".join(f'[[object]]\nname = "{name}"\nkind = "{name}"\n' for name in names)
        self.write({"scene.toml": objects, **{f"{name}.lua": f'message("ping", {{ n = 0 }}) kind {{ name = "{name}", '
                                              f'tags = {{ "{name}" }} }}\n{text}' for name, text in scripts.items()}})
        self.troupe("run", ".", "--ticks", ticks, "--trace", "trace.jsonl", status=None)
        events = self.events()
        return [(label(event), label(events[event["cause"] - 1])) for event in events if event["cause"]]

    def test_each_event_names_its_cause(self):
        self.record_range("--trace", "trace.jsonl")
        events = self.events()
        self.assertEqual([(label(event), event["cause"] and label(events[event["cause"] - 1]))
                          for event in events if event["tick"] >= 20], [
            ("20 input command player", None),
            ("20 spawn shot", "20 input command player"),
            ("23 death shot", None),
            ("23 message hit target", None),
            ("24 death target", "23 message hit target"),
            ("24 death label", "24 death target"),
            ("24 notice down player", "24 death target"),
            ("28 timer gloat player", "24 notice down player"),
            ("28 message gloat target", "28 timer gloat player"),
            ("28 dead_letter gloat target", "28 message gloat target"),
            ("28 notice undelivered player", "28 dead_letter gloat target")])
        self.assertEqual(next(event for event in events if event.get("type") == "hit"), {
            "id": 8, "tick": 8, "event": "message", "from": "shot", "to": "target", "type": "hit",
            "fields": {"damage": 2, "weight": "inf", "note": "", "at": [1, 2], "by": "player", "marks": [4, 5]},
            "during": "run", "cause": None, "after": 5})

    def test_crashes_restarts_and_what_they_bounce(self):
        self.assertEqual(self.causes({"a": 'function start() send("b", "ping") end',
                                      "b": 'function on.ping() send("a", "ping") error("oops") end'}, "ab"), [
            ("2 crash b", "1 message ping b"), ("2 death b", "2 crash b"), ("2 spawn b", "2 crash b"),
            ("2 dead_letter ping b", "1 message ping b"), ("2 notice undelivered a", "2 dead_letter ping b")])
        crash = next(event for event in self.events() if event["event"] == "crash")
        self.assertEqual([crash[key] for key in ("file", "line", "error", "outcome", "during")],
                         ["b.lua", 2, "oops", "restarted", "on.ping"])

    def test_kills_replacements_and_refusals_in_a_sequence_that_received(self):
        causes = self.causes({"a": 'function run() receive("ping") kill("b") spawn("c", { name = "c", replace = true })'
                                   ' spawn("c", { name = "a" }) end',
                              "b": 'function start() send("a", "ping") end', "c": ""}, "abc")
        self.assertEqual(causes, [(event, "1 message ping a")
                                  for event in ("2 death b", "2 death c", "2 spawn c", "2 notice spawn_failed a")])
        self.assertEqual([(event["reason"], event["by"]) for event in self.events() if "reason" in event],
                         [("killed", "a"), ("replaced", "a")])

    def test_letters_that_waited_through_a_pause_keep_their_own_causes(self):
        causes = self.causes({"a": 'function start() pause("b") after(4, "ping") end function on.ping() resume("b") end',
                              "b": 'function on.ping() send("c", "ping") end',
                              "c": 'function tick() if world.tick < 4 then broadcast("b", "ping") end end'}, "abc")
        self.assertEqual(causes, [("6 message ping c", f"{tick} message ping b") for tick in (1, 2, 3)])

    def test_every_worked_case_is_traced_in_full_and_alike_in_every_layout(self):
        for case in sorted((SOURCE / "tests/scenarios").glob("*.case")):
            parts = re.split(r"^==> (\S+) <==\n", case.read_text(), flags=re.M)
            files = dict(zip(parts[1::2], parts[2::2]))
            if files.get("status", "").strip() == "2" or "runaway" in case.name:
                continue
            with self.subTest(case.stem):
                self.setUp()
                self.write(files)
                output = self.troupe("run", ".", *files.get("args", "").split(), "--json", "--record", "game.rec",
                                     "--trace", "trace.jsonl", status=None).stdout
                self.assert_adds_up(self.assert_replays(output), summary_of(output))

    def assert_adds_up(self, events, summary):
        count = Counter(event["event"] for event in events)
        self.assertEqual((count["message"], count["dead_letter"], count["crash"], count["spawn"] - count["death"]),
                         tuple(summary[key] for key in ("messages", "dead_letters", "crashes", "objects")))
        for number, event in enumerate(events, 1):
            self.assertEqual(event["id"], number)
            self.assertLess(event["cause"] or event.get("after", 0), number)
            if (event["during"] or "").startswith("on."):
                self.assertEqual("on." + events[event["cause"] - 1]["type"], event["during"])

    def test_filters_keep_the_same_lines(self):
        self.record_range("--trace", "all.jsonl")
        everything = self.events("all.jsonl")
        for flags, wanted in (
                ("--trace-object label", lambda event: event.get("object") == "label"),
                ("--trace-object sh* --trace-type hit", lambda event: event.get("type") == "hit"),
                ("--trace-type death --trace-type gloat", lambda event: "reason" in event or event.get("type") == "gloat"),
                ("--trace-ticks 8..23", lambda event: 8 <= event["tick"] <= 23),
                ("--trace-ticks 24..", lambda event: event["tick"] >= 24),
                ("--trace-ticks 20", lambda event: event["tick"] == 20)):
            self.troupe("replay", *flags.split(), "game.rec", "--trace", "trace.jsonl")
            self.assertEqual(self.events(), list(filter(wanted, everything)))
            self.assertTrue(self.events())
        self.assertIn("empty", self.troupe("replay", "game.rec", "--trace", "t", "--trace-type", "hti").stderr)
        for span in ("9..3", "a", "-1", "1..2..3", ""):
            self.troupe("replay", "game.rec", "--trace", "t", f"--trace-ticks={span}", status=2)
        self.assertIn("requires --trace", self.troupe("replay", "game.rec", "--trace-type", "hit", status=2).stderr)

    def test_odd_names_stay_valid_text(self):
        self.write({"scene.toml": '[[object]]\nkind = "imp"', "imp.lua": r"""
            message("say", { text = "" }) kind { name = "imp" }
            function start()
              if self.parent then die() else send(spawn("imp", { name = 'a"b\n\27\xff' }), "say", { text = "\0\xc3" }) end
            end"""})
        self.troupe("run", ".", "--ticks", 3, "--trace", "trace.jsonl")
        message = next(event for event in self.events() if event["event"] == "message")
        self.assertEqual((message["to"], message["fields"]), ('a"b\n\x1b\ufffd', {"text": "\0\ufffd"}))


class Why(RecordingTest):
    def test_the_chain_from_key_press_to_death(self):
        self.record_range()
        self.assertEqual(self.troupe("why", "game.rec", "label").stdout.splitlines(), [
            'tick 20: player got the input command { name = "shoot", pressed = true }',
            "tick 20: so player spawned shot, in on.command",
            "tick 23: later shot sent target hit { at = vec(1, 2), by = player, damage = 2, marks = {4, 5}, "
            "weight = inf }, in run",
            "tick 24: so target died, in on.hit",
            "tick 24: so label went with its parent, target"])

    def test_many_deaths_none_and_a_misspelt_name(self):
        self.record_range()
        self.assertIn("--ticks 22 gives the one before", self.troupe("why", "game.rec", "shot").stderr)
        self.assertIn("tick 8: later shot died", self.troupe("why", "game.rec", "shot", "--ticks", 22).stdout)
        self.troupe("run", "duel", "--autoplay", "--record", "duel.rec")
        self.assertRegex(self.troupe("why", "duel.rec", "bolt").stdout, r"bolt#\d+ died")
        self.assertIn("still alive", self.troupe("why", "game.rec", "player", status=1).stderr)
        self.assertIn("did you mean 'target'", self.troupe("why", "game.rec", "traget", status=2).stderr)


class Profile(RecordingTest):
    def test_phases_fill_their_ticks_and_hosts_lie_within_the_turns(self):
        self.record_range("--profile", "profile.json", *LAYOUTS[1])
        slices = [entry for entry in json.loads(Path(self.folder, "profile.json").read_text()) if entry["ph"] == "X"]
        self.assertEqual([entry["args"]["tick"] for entry in slices if entry["name"] == "tick"], list(range(1, 201)))
        first_tick, *rest = slices[:[entry["name"] for entry in slices].index("tick", 1)]
        phases = {entry["name"]: entry for entry in rest if entry["tid"] == first_tick["tid"]}
        self.assertAlmostEqual(sum(phase["dur"] for phase in phases.values()), first_tick["dur"], places=2)
        hosts = [entry for entry in rest if entry["name"].startswith("host")]
        self.assertEqual(sorted(host["name"] for host in hosts), ["host 0", "host 1"])
        for host in hosts:
            self.assertTrue(0 <= host["ts"] - phases["turns"]["ts"] <= phases["turns"]["dur"] - host["dur"])


if __name__ == "__main__":
    unittest.main()
