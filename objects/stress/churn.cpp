// Mayflies live for ten ticks, and each leaves an heir with a name that nobody has had before.
#include "stress/heat_map.hpp"

namespace troupe::stress {
namespace {

constexpr Tick full_life = 10;

struct Lineage {
  Int family = 0;
  Int generation = 0;
  using record = Record<"lineage", &Lineage::family, &Lineage::generation>;

  std::string name() const { return std::to_string(family) + '.' + std::to_string(generation); }
  /// The first lives are shorter, so that as many end in each tick.
  Tick lifetime() const { return generation == 0 ? 1 + family % full_life : full_life; }
};

struct Mayfly {
  static void tick(Self me) {
    const auto& mine = me.read<Lineage>();
    if (me.age() < mine.lifetime()) return;
    const Lineage heir{mine.family, mine.generation + 1};
    me.spawn(Mayfly{}, {.name = heir.name(), .has = {heir}});
    me.die();
  }
};

class Churn final : public Workload {
 public:
  using Workload::Workload;

  void set_up(Setup& setup) override {
    setup.catalog.kind<Mayfly>("mayfly").has(Lineage{});
    HeatMap<Lineage, &Lineage::generation>::add_to(setup.catalog, 64);
  }

  void populate(World& world) override {
    for (Int family = 0; family < crowd.objects; ++family) {
      world.spawn("mayfly", {.name = Lineage{family}.name(), .has = {Lineage{family}}});
    }
    spawn_heat_map(world, crowd);
  }

  std::vector<Finding> findings(const World& world) const override {
    Int heirs = 0;
    Int deaths = 0;
    for (Int family = 0; family < crowd.objects; ++family) {
      const Lineage living{family, (world.totals().ticks + full_life - Lineage{family}.lifetime()) / full_life};
      heirs += world.snapshot().get(living.name()) ? 1 : 0;
      deaths += living.generation;
    }
    return {Finding::exactly("heirs_found", heirs, crowd.objects),
            Finding::exactly("deaths", world.totals().deaths, deaths)};
  }
};

}  // namespace

std::unique_ptr<Workload> make_churn(const Crowd& crowd) { return std::make_unique<Churn>(crowd); }

}  // namespace troupe::stress
