#include "battle/fight.hpp"

#include "battle/content/reading.hpp"
#include "packages.hpp"

namespace troupe::battle {

std::ostream& operator<<(std::ostream& out, Place place) { return out << place.column << ", " << place.row; }

Scene battle_scene(const std::string& toml, const std::filesystem::path& folder,
                   std::map<std::string, std::string> launch) {
  Files files;
  const std::string head = folder == "." ? "packages = ['battle']\nscripts = []\n" : "packages = ['battle']\n";
  return load_scene(files, parse_document(head + toml, folder / "scene.toml"),
                    {shipped_packages(), TROUPE_SOURCE, std::move(launch)});
}

const Scene& plain_scene() {
  static const Scene scene = battle_scene();
  return scene;
}

const Content& shipped_content() {
  static const Content content = [] {
    Content read;
    Files files;
    for (const std::string name : {"rules", "chips", "encounters"}) {
      read_content(read, read_document(files, TROUPE_SOURCE "/config/battle/" + name + ".toml"));
    }
    return read;
  }();
  return content;
}

Theatre::Theatre(std::uint64_t seed, const Scene& scene)
    : world(scene, {.seed = seed, .threads = 1, .objects_per_actor = 1000, .engine = Engine::threads}) {}

void Theatre::run(Tick ticks) {
  for (Tick tick = 0; tick < ticks; ++tick) {
    world.step();
    printed += world.output().printed;
    if (!crashes_allowed && !world.output().crashes.empty()) FAIL(to_string(world.output().crashes.front()));
    if (after_tick) after_tick(world);
  }
}

Tick Theatre::run_until(const std::function<bool()>& done, Tick limit) {
  Tick ticks = 0;
  for (; !done(); ++ticks) {
    if (ticks == limit) FAIL("still waiting after " << limit << " ticks");
    run();
  }
  return ticks;
}

void Theatre::tap(Address to, const std::string& command) {
  key(to, command, true);
  key(to, command, false);
  run();
}

void Theatre::tell(Address to, RecordView message) {
  world.input(to, message);
  run();
}

Int Theatre::count(std::string_view kind) const {
  const auto placed = world.snapshot().with<Place>();
  return std::count_if(placed.begin(), placed.end(), [&](Ref object) { return world.snapshot().kind(object) == kind; });
}

bool Theatre::warned(Place at) const {
  bool found = false;
  world.snapshot().each<Danger, Place>([&](Ref, const Danger& danger, Place origin) {
    for (const Place covered : cover(danger.shape, origin, danger.team)) found = found || covered == at;
  });
  return found;
}

Fight::Fight(const Cards& folder, Int player_hp, std::uint64_t seed, const Scene& scene) : Theatre(seed, scene) {
  world.spawn("stage");
  player = world.spawn("player", {.name = "player", .has = {Health{player_hp}}, .vars = {{"folder", folder}}});
  run(shipped_content().rules.entrance_ticks);
}

Ref Fight::dummy(Place at, const Fighter& fighter, Int hp) {
  const Ref born = world.spawn("enemy", {.has = {at, fighter, Health{hp}}});
  run(shipped_content().rules.entrance_ticks);
  return born;
}

void Fight::move(Ref fighter, Place to) {
  world.input(fighter, Step{.column = to.column, .row = to.row, .teleport = true, .trespass = true});
  run(5);
  REQUIRE(place(fighter) == to);
}

void Fight::load(const Cards& cards) {
  Cards hand = get<Deck>(player).hand;
  Load picks;
  for (const std::string& card : cards) {
    const auto found = std::find(hand.begin(), hand.end(), card);
    REQUIRE(found != hand.end());
    picks.slots.push_back(found - hand.begin());
    found->clear();
  }
  tell(player, picks);
}

void Fight::use_chip(Tick settle) {
  tap(player, "chip");
  run(settle);
}

}  // namespace troupe::battle
