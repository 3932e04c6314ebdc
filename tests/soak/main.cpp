// soak [TICKS]: endless churn in C++ and Lua, with unique names, timers, watches, pauses, crashes, reloads and
// restores. It fails if a message goes unaccounted for, or if a long run's memory does not stay flat.
#include <malloc.h>

#include <fmt/format.h>

#include <troupe/scene.hpp>
#include <troupe/troupe.hpp>
#include <troupe/world.hpp>

#include "support/effort.hpp"

namespace {

using namespace troupe;

constexpr Int families = 24;  // In each language.
constexpr Tick checks = 10;
constexpr Tick reloads = 200;
constexpr Tick ticks_between_restores = Tick{50} * testing::effort_divisor;
constexpr Tick shortest_run_weighed = 100'000;
constexpr double most_growth = 1.1;

struct Gossip {
  std::string about;
  Int hops = 0;
  using record = Record<"gossip", &Gossip::about, &Gossip::hops>;
};

/// The same as the script below.
struct Mayfly {
  Int family = 0;

  static Ref anyone(Self me) {
    const std::vector<Ref> near = me.world().near(me.read<Position>().vec(), 12);
    return near.at(static_cast<std::size_t>(me.random().between(0, std::ssize(near) - 1)));
  }

  static void start(Self me) {
    me.watch(anyone(me));
    me.watch("keeper");
    me.every(3, Gossip{me.name(), 3});
    me.after(1'000'000'000, Gossip{});
  }

  static void on(Self me, const Gossip& gossip) {
    if (me.random().between(1, 400) == 1) throw Error("stumbled");
    if (gossip.hops > 0) me.send(anyone(me), Gossip{gossip.about, gossip.hops - 1});
    if (gossip.hops == 0) me.send(gossip.about, Command{"unhandled"});
  }

  static Self::Next run(Self me) { return me.then(me.random().between(1, 20), &Mayfly::hand_on); }

  Self::Next hand_on(Self me) const {
    const std::string heir = fmt::format("cpp {} of tick {}", family, me.world().tick());
    me.spawn(*this, {.name = heir, .tags = {heir, family % 2 == 0 ? "even" : "odd"}, .has = {me.read<Position>()}});
    me.die();
    return {};
  }
};

constexpr const char* moth_script = R"(
kind { name = "moth", has = { position = {} }, vars = { family = 0 } }
local function anyone()
  local near = world.near(self.position.x, self.position.y, 12)
  return near[math.random(#near)]
end
function start()
  watch(anyone())
  watch("keeper")
  every(3, "gossip", { about = self.name, hops = 3 })
  after(1000000000, "gossip")
end
function on.gossip(gossip)
  if math.random(400) == 1 then error("stumbled") end
  if gossip.hops > 0 then send(anyone(), "gossip", { about = gossip.about, hops = gossip.hops - 1 }) end
  if gossip.hops == 0 then send(gossip.about, "command") end
end
function run()
  wait(math.random(20))
  local heir = ("lua %d of tick %d"):format(self.family, world.tick)
  local parity = self.family % 2 == 0 and "even" or "odd"
  spawn("moth", { name = heir, tags = { heir, parity }, family = self.family, position = self.position })
  die()
end
)";

/// It outlives all who watch it, and now and then holds half of them.
struct Keeper {
  static Self::Next run(Self me) {
    me.resume("odd");
    return me.then(40, &Keeper::hold);
  }

  static Self::Next hold(Self me) {
    me.pause("odd");
    me.broadcast("odd", Gossip{"keeper", 1});
    return me.then(5, &Keeper::run);
  }
};

Scene load(Tick edition) {
  const auto file = [](std::string text) { return FileCopy{std::make_shared<const std::string>(std::move(text))}; };
  Files files({{"scene.toml", file("packages = ['soak']\nscripts = ['moth.lua']\nassets = []")},
               {"moth.lua", file(fmt::format("{}local edition = {}", moth_script, edition))}});
  const auto package = [](Setup& setup) {
    setup.catalog.kind<Mayfly>("mayfly").has(Position{}).vars<&Mayfly::family>().handles<Gossip>();
    setup.catalog.kind<Keeper>("keeper");
  };
  return load_scene(files, "scene.toml", {.packages = {{"soak", package}}});
}

/// A family that has crashed for good is replaced.
void top_up(World& world, Int& founded) {
  for (; world.totals().objects <= 2 * families; ++founded) {
    const Position home{Number(founded % families), 0};
    world.spawn(founded % 2 == 0 ? "mayfly" : "moth", {.has = {home}, .vars = {{"family", founded / 2}}});
  }
}

/// Goes back to the last checkpoint and forth again, and keeps the present for next time.
void shuttle(World& world, World::Checkpoint& last) {
  const World::Checkpoint now = world.checkpoint();
  world.restore(std::exchange(last, now));
  world.restore(now);
}

bool all_accounted_for(const World& world) {
  const Totals totals = world.totals();
  return totals.messages == totals.handled + totals.skipped + totals.dead_letters + world.waiting_messages();
}

double megabytes_in_use() {
  const struct mallinfo2 heap = mallinfo2();
  return double(heap.uordblks + heap.hblkhd) / 1e6;
}

int soak(Tick ticks) {
  World world(load(0), {.threads = 2, .objects_per_actor = 16});
  world.spawn("keeper", {.name = "keeper"});
  World::Checkpoint last = world.checkpoint();
  Int founded = 0;
  std::vector<double> peaks(checks);
  bool accounted = true;
  world.run([&] {
    const Totals totals = world.totals();
    top_up(world, founded);
    if (totals.ticks % ticks_between_restores == 0) shuttle(world, last);
    accounted = all_accounted_for(world);
    double& peak = peaks.at(static_cast<std::size_t>((totals.ticks - 1) * checks / ticks));
    if (totals.ticks % 100 == 0) peak = std::max(peak, megabytes_in_use());
    if (totals.ticks % (ticks / reloads) == 0) world.reload(load(totals.ticks));
    if (totals.ticks % (ticks / checks) == 0) {
      fmt::print(
          "tick {}: {} births, {} crashes; {} messages = {} handled + {} skipped + {} dead + {} waiting; {:.2f} MB\n",
          totals.ticks, totals.births, totals.crashes, totals.messages, totals.handled, totals.skipped,
          totals.dead_letters, world.waiting_messages(), peak);
      std::fflush(stdout);
    }
    return accounted && totals.ticks < ticks;
  });
  const Totals totals = world.totals();
  if (!accounted) throw Error(fmt::format("a message went missing in tick {}", totals.ticks));
  if (std::min({totals.crashes, totals.skipped, totals.dead_letters}) == 0) throw Error("the churn was too tame");
  const double growth = peaks.back() / peaks[1];
  if (ticks < shortest_run_weighed) return 0;
  fmt::print("the last tenth took {:.3f} times the memory of the second; the limit is {}\n", growth, most_growth);
  return growth <= most_growth ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) try {
  return soak(std::max(argc > 1 ? std::stoll(argv[1]) : 1'000'000, 1000LL));
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
