// One crier tells everyone else the time, in every tick.
#include "stress/heat_map.hpp"

namespace troupe::stress {
namespace {

struct News {
  Tick tick = 0;
  using record = Record<"news", &News::tick>;
};

struct Listener {
  static void on(Self me, const News& news) {
    Tick& latest = me.edit<News>().tick;
    if (news.tick == latest + 1) latest = news.tick;
  }
};

struct Crier {
  static void tick(Self me) { me.broadcast("town", News{me.world().tick()}); }
};

class Broadcast final : public Workload {
 public:
  using Workload::Workload;

  void set_up(Setup& setup) override {
    setup.catalog.kind<Crier>("crier");
    setup.catalog.kind<Listener>("listener").tags("town").has(News{}).handles<News>();
    HeatMap<News, &News::tick>::add_to(setup.catalog, 4 * ticks_per_second);
  }

  void populate(World& world) override {
    world.spawn("crier");
    for (Int index = 1; index < crowd.objects; ++index) world.spawn("listener");
    spawn_heat_map(world, crowd);
  }

  std::vector<Finding> findings(const World& world) const override {
    const Tick latest = std::max<Tick>(world.totals().ticks - 1, 0);
    Int informed = 0;
    world.snapshot().each<News>([&](Ref, const News& heard) { informed += heard.tick == latest ? 1 : 0; });
    return {Finding::exactly("heard_everything", informed, crowd.objects - 1)};
  }
};

}  // namespace

std::unique_ptr<Workload> make_broadcast(const Crowd& crowd) { return std::make_unique<Broadcast>(crowd); }

}  // namespace troupe::stress
