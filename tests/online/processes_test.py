"""Hosts, guests and relays as real processes."""

import random
import shutil
import signal
import unittest

from peers import CODE, COUNTER, OnlineTest
from slow_link import loopback_socket


class Playing(OnlineTest):
    def test_a_match_over_a_slow_link_is_the_straight_run_of_its_input(self):
        self.write({**COUNTER, "host.txt": "20 player up down\n40 all left down\n41 b up down",
                    "guest.txt": "20 player shoot down\n40 all right down\n50 a up down",
                    "both.txt": "20 a up down\n20 b shoot down\n40 all left down\n40 all right down"})
        self.troupe("run", "game", "--ticks", 1, "--store", "store.json")
        straight = self.troupe("run", "game", "--ticks", 150, "--input", "both.txt", "--seed", 5, "--store", "store.json")
        host, address = self.host("game", "--ticks", 150, "--input", "host.txt", "--seed", 5, "--delay", 0, "--store", "store.json")
        shutil.rmtree(self.folder / "game")
        guest = self.join(self.link(address, delay=0.05, jitter=0.015, loss=0.05).address, "--input", "guest.txt", "--delay", 0)
        host.prints("30")
        summaries = self.assert_agree(watcher=self.join(address, "--watch", name="watcher"), host=host, guest=guest)
        self.assertEqual(host.printed, straight.stdout.splitlines())
        self.assertIn("guest.txt:3: warning: 'a' is not this seat's", str(guest.told))
        self.assertEqual((host.printed[0], summaries["host"]["ticks"]), ("visits\t7", 150))
        self.assertGreater(summaries["host"]["rollbacks"] + summaries["guest"]["rollbacks"], 0)

    def test_the_shipped_scenes_and_a_mod_travel_through_a_relay(self):
        self.troupe("new", "enemy", "wasp")
        _, relay = self.relay()
        for scene in (("versus", "--autoplay", "--mod", "wasp"), ("match", "--autoplay"), ("hockey",)):
            host, _ = self.host(*scene, "--ticks", 90, place=("--relay", relay))
            summary = self.assert_agree(host=host, guest=self.join(relay))["guest"]
            self.assertEqual(summary["hash"], self.summary("run", *scene, "--ticks", 90)["hash"])


class Mishaps(OnlineTest):
    def setUp(self):
        super().setUp()
        self.write(COUNTER)

    def test_a_guest_comes_back_from_a_new_address(self):
        host, address = self.host("game", "--ticks", 120)
        link = self.link(address)
        guest = self.join(link.address)
        host.prints("30")
        link.cut_present_callers()
        host.tells("'second', who is silent")
        self.assertGreater(self.assert_agree(host=host, guest=guest)["host"]["stalled_ticks"], 0)

    def test_a_match_outlives_its_relay(self):
        relay, address = self.relay()
        host, _ = self.host("game", "--ticks", 120, place=("--relay", address))
        guest = self.join(address)
        guest.prints("30")
        relay.process.kill()
        guest.tells("who is silent")
        self.relay(address)
        self.assert_agree(host=host, guest=guest)

    def test_when_one_is_killed_the_other_says_so_and_both_recordings_open(self):
        for victim in (0, 1):
            host, address = self.host("game")
            peers = [host, self.join(address)]
            peers[victim].prints("90")
            peers[victim].process.kill()
            peers[1 - victim].tells("who is silent")
            peers[1 - victim].process.send_signal(signal.SIGINT)
            peers[1 - victim].end()
            for name in ("host", "guest"):
                self.assertGreaterEqual(self.summary("replay", f"{name}.rec", "--verify")["ticks"], 30)

    def test_one_who_leaves_is_named(self):
        host, address = self.host("game")
        guest = self.join(address)
        guest.prints("30")
        guest.process.send_signal(signal.SIGINT)
        host.tells("'second' has left")
        host.end()


class Strangers(OnlineTest):
    def test_a_wrong_code_and_other_mistakes_exit_2(self):
        self.write({**COUNTER, "mouse.txt": "1 pointer leave"})
        _, address = self.host("game")
        guest = self.join(address, code=CODE + "!")
        guest.end(2)
        self.assertIn("not the host's code", guest.told[-1])
        listen = ("--listen", "127.0.0.1:0")
        for arguments, words in {("host",): "--listen", ("host", "duel", *listen): "two to four [[seat]]",
                                 ("host", *listen, "--code", "short"): "at least 12", ("host", "--listen", address): "cannot listen",
                                 ("host", "--listen", "7460"): "not an address and a port", ("join", address): "--code",
                                 ("join", "[::1]:7460", "--code", CODE): "IPv4", ("relay", "--listen", "127.0.0.1:99999"): "port",
                                 ("host", *listen, "--input", "mouse.txt"): "mouse.txt"}.items():
            self.assert_contains(self.troupe(*arguments, status=2).stderr, words)

    def test_a_mistake_in_the_seats_is_named_at_its_line(self):
        seat = '[[seat]]\nname = "{}"\nobjects = {{ player = "{}" }}\n'.format
        for text, words in {seat("a", "x") + seat("a", "y"): "scene.toml:5: there is already a seat",
                            seat("a", "x") + seat("b", "x"): "scene.toml:6: 'x' belongs to the seat 'a'",
                            "".join(seat(n, n) for n in range(5)): "scene.toml:13: a scene has at most 4",
                            seat("a", "x").replace("objects", "object"): "did you mean 'objects'"}.items():
            self.write({"scene.toml": text})
            self.assert_contains(self.troupe("run", ".", status=2).stderr, words)

    def test_check_warns_of_a_seat_that_the_bindings_do_not_reach(self):
        self.write({**COUNTER, "game/scene.toml": COUNTER["game/scene.toml"].replace("player", "playr", 1)})
        self.assert_contains(self.troupe("check", "game", "--ticks", 1).stderr, "in the seat 'first'", "did you mean 'player'")

    def test_stray_and_replayed_datagrams_change_nothing_and_earn_fewer_bytes_than_they_cost(self):
        self.write(COUNTER)
        for relayed in (False, True):
            place = ("--relay", self.relay()[1]) if relayed else ("--listen", "127.0.0.1:0")
            host, address = self.host("game", "--ticks", 240, place=place)
            link = self.link(address)
            guest = self.join(link.address)
            guest.prints("30")
            self.assertNotIn(CODE.encode(), b"".join(link.overheard))
            luck, answered = random.Random(1), 0
            captured = link.overheard[:25]
            for datagram in [*captured, *(each[:luck.randrange(len(each))] for each in captured), *map(luck.randbytes, range(60))]:
                with loopback_socket() as stranger:
                    # A knock from another release is always answered, which marks the end of the answers.
                    stranger.sendto(datagram, link.target)
                    stranger.sendto(b"\xff\xfftroupe\x7f\x00", link.target)
                    stranger.settimeout(30)
                    answers = b"".join(iter(lambda: stranger.recv(65536), b"\xff\xfftroupe\x01"))
                    self.assertLessEqual(len(answers), len(datagram))
                    answered += bool(answers)
            self.assertGreater(answered, 0)
            self.assert_agree(host=host, guest=guest)


if __name__ == "__main__":
    unittest.main()
