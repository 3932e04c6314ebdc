// Everyone writes to one clerk in every tick. Its one inbox must come out whole, and in order.
#include "stress/heat_map.hpp"

namespace troupe::stress {
namespace {

struct Report {
  Int number = 0;
  using record = Record<"report", &Report::number>;
};

struct Ledger {
  Int in_order = 0;
  using record = Record<"ledger", &Ledger::in_order>;
};

struct Reporter {
  static void tick(Self me) { me.send("clerk", me.read<Report>()); }
};

struct Clerk {
  Int expected = 0;

  void on(Self me, const Report& report) {
    if (report.number == ++expected) ++me.edit<Ledger>().in_order;
  }
  void tick(Self /*me*/) { expected = 0; }
};

class FanIn final : public Workload {
 public:
  using Workload::Workload;

  void set_up(Setup& setup) override {
    setup.catalog.kind<Reporter>("reporter").has(Report{});
    setup.catalog.kind<Clerk>("clerk").has(Ledger{}).handles<Report>();
    HeatMap<Report, &Report::number>::add_to(setup.catalog, crowd.objects);
  }

  void populate(World& world) override {
    world.spawn("clerk", {.name = "clerk"});
    for (Int number = 1; number < crowd.objects; ++number) world.spawn("reporter", {.has = {Report{number}}});
    spawn_heat_map(world, crowd);
  }

  std::vector<Finding> findings(const World& world) const override {
    const Int expected = (crowd.objects - 1) * std::max<Tick>(world.totals().ticks - 1, 0);
    return {Finding::exactly("reports_in_order", world.snapshot().read<Ledger>("clerk").in_order, expected)};
  }
};

}  // namespace

std::unique_ptr<Workload> make_fan_in(const Crowd& crowd) { return std::make_unique<FanIn>(crowd); }

}  // namespace troupe::stress
