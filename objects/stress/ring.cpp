// Runners in a ring, each with a baton that it passes on by ref. None has a `tick`: mail alone keeps them going.
#include "stress/heat_map.hpp"

namespace troupe::stress {
namespace {

struct Baton {
  Int number = 0;
  using record = Record<"baton", &Baton::number>;
};

struct Runner {
  Ref next;

  void start(Self me) {
    if (!next) next = me.world().get("last");
    me.send(next, me.read<Baton>());
  }

  void on(Self me, const Baton& baton) const {
    me.edit<Baton>() = baton;
    me.send(next, baton);
  }
};

class Ring final : public Workload {
 public:
  using Workload::Workload;

  void set_up(Setup& setup) override {
    setup.catalog.kind<Runner>("runner").has(Baton{}).vars<&Runner::next>().handles<Baton>();
    HeatMap<Baton, &Baton::number>::add_to(setup.catalog, crowd.objects / 3 + 1);
  }

  void populate(World& world) override {
    Ref elder;
    for (Int index = 0; index < crowd.objects; ++index) {
      elder = world.spawn(Runner{elder}, {.name = index == crowd.objects - 1 ? "last" : "", .has = {Baton{index}}});
    }
    spawn_heat_map(world, crowd);
  }

  /// Each tick after the first moves every baton to the next elder runner.
  std::vector<Finding> findings(const World& world) const override {
    Int expected = std::max<Tick>(world.totals().ticks - 1, 0);
    Int in_place = 0;
    world.snapshot().each<Baton>(
        [&](Ref, const Baton& baton) { in_place += baton.number == expected++ % crowd.objects ? 1 : 0; });
    return {Finding::exactly("batons_in_place", in_place, crowd.objects)};
  }
};

}  // namespace

std::unique_ptr<Workload> make_ring(const Crowd& crowd) { return std::make_unique<Ring>(crowd); }

}  // namespace troupe::stress
