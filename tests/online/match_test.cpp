#include <troupe/troupe.hpp>

#include "online/table.hpp"

namespace troupe::app {
namespace {

using namespace std::chrono_literals;

constexpr Link slow_link{50ms, 30ms, 0.05};

Number x_of(Peer& peer, const char* object) {
  return peer.match()->session().world().snapshot().read<Position>(object).x;
}

void play_to(Table& table, Tick tick) {
  table.beat_until([&] { return table.host().match()->confirmed() >= tick; });
}

struct Sleeper {
  static Sequence run(Self me) { co_await me.wait(5); }
};

/// Its machines go their own ways from tick 50.
struct Drifter {
  Int step = 0;

  void tick(Self me) const {
    if (me.world().tick() >= 50) me.edit<Position>().x += Number(step);
  }
};

template <class Kind>
Library library_with(Kind kind) {
  Library library = table_library();
  library.packages["own"] = [kind](Setup& setup) { setup.catalog.kind("own", kind).has(Position{}); };
  return library;
}

}  // namespace

TEST_CASE("at 100 ms with jitter and loss a match keeps its pace, with a short delay") {
  Table table(race_scene(2), 1200);
  Peer& guest = table.join(slow_link);
  play_to(table, 1);
  const Int began = table.beats;
  table.beat_until([&] {
    if (table.beats % 7 == 0) guest.match()->press("player", {"fire", table.beats % 2 == 0});
    return table.host().match()->present() == 1200;
  });
  CHECK(table.beats - began < 1212);
  table.play_out();
  for (const auto& peer : table.peers) {
    CHECK(peer->match()->figures().stalled_ticks == 0);
    CHECK(peer->delay() <= 4);
    CHECK(peer->status().ping == Approx(140).margin(20));
  }
  CHECK(table.host().match()->figures().rollbacks > 100);
}

TEST_CASE("the side that runs ahead slows to the other's pace, and does not stall") {
  Table table(race_scene(2), 1500);
  Peer& guest = table.join(slow_link);
  table.beat_until([&] {
    table.frozen = table.beats % 25 == 0 ? &guest : nullptr;
    return table.host().match()->present() == 1400;
  });
  CHECK(std::abs(table.host().match()->present() - guest.match()->present()) <= 4);
  CHECK(table.host().match()->figures().stalled_ticks == 0);
}

TEST_CASE("every sound is heard once, whether its tick was played again or was first played wrongly") {
  Table table(race_scene(2), 400);
  Peer& guest = table.join({120ms, 30ms});
  std::map<std::string, Int> heard;
  Int claps = 0;
  table.beat_until([&] {
    if (guest.status().started && guest.match()->present() < 350 && table.beats % 9 == 0) {
      guest.match()->press("player", {"clap", true});
      ++claps;
    }
    for (const auto& effect : table.host().match()->take_sounds())
      ++heard[table.scene.assets->sounds[effect.sound].name];
    return table.host().status().done;
  });
  CHECK(table.host().match()->figures().rollbacks == claps);
  CHECK(heard == std::map<std::string, Int>{{"sounds/move", 40}, {"sounds/pick", claps}});
}

TEST_CASE("a scene that declares a coroutine plays in lockstep, with a delay that covers the link") {
  const Library library = library_with(Sleeper{});
  Table table(race_scene(2, library, "packages = ['own']"), 600, 1, library);
  Peer& guest = table.join({50ms, 10ms});
  play_to(table, 20);
  guest.match()->press("player", {"up", true});
  table.play_out();
  CHECK_THAT(guest.match()->why_lockstep(), Catch::Contains("'own' waits in a C++ coroutine"));
  CHECK(table.host().match()->figures().rollbacks == 0);
  CHECK(table.host().match()->figures().stalled_ticks < 12);
  CHECK(x_of(table.host(), "p1") > 0);
  CHECK(digest_of(guest) == digest_of(table.host()));
}

TEST_CASE("a player who differs ends the match and the tick is named, but a watcher who does leaves alone") {
  const bool watches = GENERATE(false, true);
  const Library library = library_with(Drifter{1});
  Scene scene = race_scene(2, library, "packages = ['own']\n[[object]]\nkind = 'own'");
  Table table(scene, 200, 1, library);
  if (watches) table.join(slow_link);
  table.library = library_with(Drifter{2});
  const Peer& odd_one = table.join(slow_link, watches);
  table.play_out();
  CHECK(odd_one.status().ending.why == Ending::Why::differed);
  CHECK(odd_one.status().ending.tick == 50);
  CHECK(table.host().status().ending.why == (watches ? Ending::Why::finished : Ending::Why::differed));
}

TEST_CASE("a silent player is shown, may come back within 30 seconds, and after that is lost") {
  const bool comes_back = GENERATE(true, false);
  Table table(race_scene(3), 300);
  const Peer& other = table.join(slow_link);
  const Peer& absent = table.join({.delay = 20ms, .outage_from = 3s, .outage_until = comes_back ? 31s : 40s});
  table.beat_until([&] { return table.now() > 5s; });
  CHECK(other.status().seats.at(*absent.match()->seat()) == Presence::silent);
  CHECK(absent.status().seats.at(0) == Presence::silent);
  table.play_out();
  for (const auto& peer : table.peers)
    CHECK(peer->status().ending.why == (comes_back ? Ending::Why::finished : Ending::Why::lost));
  CHECK(other.match()->figures().stalled_ticks > 1500);
}

TEST_CASE("a new process takes over a silent seat, lets go of its keys, and shuts the old one out") {
  Table table(race_scene(2), 900);
  Peer& first = table.join(slow_link);
  play_to(table, 10);
  first.match()->press("player", {"up", true});
  play_to(table, 300);
  const Peer& too_soon = table.join();
  table.beat_until([&] { return too_soon.status().done; });
  CHECK_THAT(too_soon.status().failure->text, Catch::Contains("every seat is taken"));

  table.frozen = &first;
  table.beat_until([&, then = table.now()] { return table.now() > then + 4s; });
  const Peer& second = table.join(slow_link);
  play_to(table, 500);
  const Number stopped_at = x_of(table.host(), "p1");
  table.frozen = nullptr;
  table.play_out();
  CHECK(x_of(table.host(), "p1") == stopped_at);
  CHECK(digest_of(second) == digest_of(table.host()));
  CHECK(first.status().failure);
}

TEST_CASE("whoever leaves ends the match for all at once, unless they only watched") {
  const std::size_t leaver = GENERATE(0U, 1U);
  Table table(race_scene(3), 9000);
  table.join();
  table.join();
  Peer& watcher = table.join(slow_link, true);
  play_to(table, 100);
  watcher.leave();
  play_to(table, 200);
  table.peers[leaver]->leave();
  table.play_out();
  CHECK(table.now() < 6s);
  CHECK(table.peers[2]->status().ending.why == Ending::Why::left);
  CHECK(table.peers[2]->status().ending.seat == leaver);
}

TEST_CASE("another release, a ninth watcher and another code get no part in the match") {
  Table table(race_scene(2), 100);
  const Peer& newer = table.join({}, false, "2");
  for (int watcher = 0; watcher < 9; ++watcher) table.join({}, true);
  const Peer& ninth = *table.peers.back();
  const MatchKey other_key("some other long code");
  auto wire = std::make_unique<SealedWire>(table.network.guest_wire({}), other_key, SealedWire::Side::guest);
  const Peer& stranger =
      *table.peers.emplace_back(std::make_unique<Guest>(std::move(wire), "", table.library, table.options, "1"));
  table.beat_until([&] { return stranger.status().done; });
  CHECK_THAT(newer.status().failure->text, Catch::Contains("the host has Troupe 1, and this is 2"));
  CHECK_THAT(ninth.status().failure->text, Catch::Contains("no room for another watcher"));
  CHECK(stranger.match() == nullptr);
  CHECK(table.host().status().watchers == 8);
  CHECK_FALSE(table.host().status().started);
}

TEST_CASE("a guest commands only its own seat, and only near the present") {
  Table table(race_scene(2), 9000);
  const std::unique_ptr<Wire> wire = Table::sealed(table.network.guest_wire({}));
  const Line line = wire->poll(table.now()).at(0).line;
  wire->send(line, Delivery::reliable, encode<GuestPacket>(Hello{"1", "token"}));
  const auto known_after = [&](const InputRun& input) {
    for (int beat = 0; beat < 40; ++beat) {
      wire->poll(table.now());
      wire->send(line, Delivery::unreliable, encode<GuestPacket>(GuestReport{.known = {0, 0}, .input = input}));
      table.beat();
    }
    return table.host().match()->seating().logs[1].known();
  };
  const Move key{1, "player", "up", true};
  CHECK(known_after({0, 5000}) == 0);
  CHECK(known_after({3, 5}) == 0);
  CHECK(known_after({0, 5, {{9, "player", "up", true}}}) == 0);
  CHECK(known_after({0, 5, std::vector(Move::most_in_a_tick + 1, key)}) == 0);
  CHECK(known_after({0, 5, {{1, "player", std::string(300, 'x'), true}}}) == 0);
  CHECK(known_after({0, 5, {{1, "p0", "up", true}, {2, "p1", "left", true}, {3, "player", "up", true}}}) == 5);
  CHECK(known_after({0, 6, {key}}) == 6);
  CHECK(x_of(table.host(), "p0") == 0);
  CHECK(x_of(table.host(), "p1") == 8);
}

}  // namespace troupe::app
