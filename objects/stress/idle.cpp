// Sleepers, each with an alarm set for some time in the next hour. Only those whose alarms ring should cost anything.
#include "stress/heat_map.hpp"

namespace troupe::stress {
namespace {

constexpr Tick hour = 3600 * ticks_per_second;

struct Alarm {
  using record = Record<"alarm">;
};

struct Nap {
  Tick length = hour;
  Tick woke_at = 0;
  using record = Record<"nap", &Nap::length, &Nap::woke_at>;
};

struct Sleeper {
  static void start(Self me) { me.after(me.read<Nap>().length, Alarm{}); }
  static void on(Self me, const Alarm& /*alarm*/) { me.edit<Nap>().woke_at = me.world().tick(); }
};

class Idle final : public Workload {
 public:
  using Workload::Workload;

  void set_up(Setup& setup) override {
    setup.catalog.kind<Sleeper>("sleeper").has(Nap{}).handles<Alarm>();
    HeatMap<Nap, &Nap::woke_at>::add_to(setup.catalog, 10 * ticks_per_second);
  }

  void populate(World& world) override {
    Random random(crowd.seed);
    for (Int index = 0; index < crowd.objects; ++index) world.spawn("sleeper", {.has = {Nap{random.between(1, hour)}}});
    spawn_heat_map(world, crowd);
  }

  std::vector<Finding> findings(const World& world) const override {
    Int woken = 0;
    Int punctual = 0;
    world.snapshot().each<Nap>([&](Ref, const Nap& nap) {
      const Tick due = 1 + nap.length;
      woken += nap.woke_at > 0 ? 1 : 0;
      punctual += nap.woke_at == (due <= world.totals().ticks ? due : 0) ? 1 : 0;
    });
    return {{"woken", woken}, Finding::exactly("punctual", punctual, crowd.objects)};
  }
};

}  // namespace

std::unique_ptr<Workload> make_idle(const Crowd& crowd) { return std::make_unique<Idle>(crowd); }

}  // namespace troupe::stress
