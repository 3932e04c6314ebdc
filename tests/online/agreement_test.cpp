// Seeded matches over bad links, against a straight run of their input.
#include "online/table.hpp"
#include "support/effort.hpp"

namespace troupe::app {
namespace {

constexpr Tick match_ticks = 400;

Link random_link(Random& random) {
  Link link{Time(random.between(0, 160)), Time(random.between(0, 60)), random.fraction() / 4, random.fraction() / 5};
  if (random.between(0, 2) > 0) return link;
  link.outage_from = Time(random.between(0, 6000));
  link.outage_until = link.outage_from + Time(random.between(100, 5000));
  return link;
}

std::vector<std::string> words_shown(const RenderList& picture) {
  std::vector<std::string> words;
  for (const Figure& figure : picture.figures)
    words.push_back(fmt::format("{} {} {}", figure.text, figure.at.x, figure.frame));
  return words;
}

/// It takes nothing from the match but the ticks into which each seat's keys went.
World straight_run(Table& table, const std::vector<std::vector<Move>>& pressed) {
  World world(table.scene, table.options.seeded_world());
  std::vector<std::size_t> taken(pressed.size());
  for (Tick tick = 1; tick <= match_ticks; ++tick) {
    for (std::size_t seat = 0; seat < pressed.size(); ++seat) {
      for (std::size_t left = table.host().match()->seating().logs[seat].moves_in(tick).size(); left > 0; --left) {
        const Move& move = pressed[seat].at(taken[seat]++);
        const auto& objects = table.scene.seats[seat].objects;
        world.input(objects.contains(move.object) ? objects.at(move.object) : move.object,
                    Command{move.command, move.pressed});
      }
    }
    world.step();
  }
  for (const std::size_t keys : taken) CHECK(keys > 10);
  return world;
}

Move random_key(Random& random, bool is_fight) {
  constexpr std::array commands{"up", "down", "left", "fire", "chip", "confirm", "start"};
  const char* object = random.between(0, 3) > 0 ? "player" : is_fight ? "menu" : "drum";
  return {0, object, commands.at(std::size_t(random.between(0, std::ssize(commands) - 1))), random.between(0, 2) > 0};
}

void check_agreement(std::uint64_t seed) {
  CAPTURE(seed);
  Random random(seed);
  const bool is_fight = seed % 10 == 0;
  Files files;
  const Library library = table_library();
  Table table(is_fight ? load_scene(files, find_scene("versus", library), library) : race_scene(random.between(2, 4)),
              match_ticks, seed);
  std::vector<std::vector<Move>> pressed(table.scene.seats.size());
  while (table.peers.size() < pressed.size()) table.join(random_link(random));
  const Tick watcher_comes_at = random.between(1, match_ticks / 2);
  table.beat_until([&] {
    if (table.host().match()->present() >= watcher_comes_at && table.peers.size() == pressed.size()) {
      table.join({Time(random.between(0, 60)), Time(20), 0.05}, true);
    }
    for (const auto& peer : table.peers) {
      if (!peer->status().started || !peer->match()->seat() || random.between(0, 5) > 0) continue;
      const Move& key = pressed[*peer->match()->seat()].emplace_back(random_key(random, is_fight));
      peer->match()->press(key.object, {key.command, key.pressed});
    }
    return bool(table.host().status().ending);
  });
  table.play_out();

  World straight = straight_run(table, pressed);
  Int rollbacks = 0;
  for (const auto& peer : table.peers) {
    REQUIRE(peer->status().ending.why == Ending::Why::finished);
    REQUIRE(digest_of(*peer) == tools::deep_digest(straight));
    REQUIRE(words_shown(peer->match()->picture()) == words_shown(straight.output().render));
    REQUIRE(peer->match()->figures().longest_rollback <= Match::longest_rollback);
    rollbacks += peer->match()->figures().rollbacks;
  }
  if (table.host().status().ping > 200) CHECK(rollbacks > 0);
}

}  // namespace

TEST_CASE("matches over bad links end as a straight run of their input does") {
  for (std::uint64_t seed = 1; seed <= 10 / testing::effort_divisor; ++seed) check_agreement(seed);
}

TEST_CASE("so do a thousand", "[.][soak]") {
  for (std::uint64_t seed = 1; seed <= 1000; ++seed) check_agreement(seed);
}

}  // namespace troupe::app
