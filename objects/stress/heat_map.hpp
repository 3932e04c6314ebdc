// Something to look at for the workloads that draw nothing: one more object, which charts the snapshot.
#pragma once

#include <troupe/troupe.hpp>

#include "stress/workload.hpp"

namespace troupe::stress {

/// A cell for each object, in object order, coloured by where its field lies in a repeating range.
template <IsRecord Component, Int Component::*Field>
struct HeatMap {
  static constexpr std::size_t most_cells = 14'400;

  static void add_to(Catalog& catalog, Int range) { catalog.kind("heat_map", HeatMap{range}); }

  void tick(Self me) const {
    const std::vector<Ref> objects = me.world().with<Component>();
    const std::size_t cells = std::min(objects.size(), most_cells);
    const Vec view = WindowSettings().size;
    const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(Number(cells) * view.x / view.y)));
    const Number side = view.x / Number(columns);
    for (std::size_t cell = 0; cell < cells; ++cell) {
      const Int value = me.world().read<Component>(objects[cell * objects.size() / cells]).*Field;
      const Int heat = std::max<Int>(value, 0) % range * 255 / range;
      const std::size_t row = cell / columns;
      me.draw(draw::Rectangle{.at = Vec{Number(cell % columns) + 0.5, Number(row) + 0.5} * side,
                              .size = Vec{side, side} * 0.8,
                              .color = heat << 16 | (40 + heat * heat / 340) << 8 | (140 - heat / 3)});
    }
  }

  Int range = 1;
};

inline void spawn_heat_map(World& world, const Crowd& crowd) {
  if (crowd.shown) world.spawn("heat_map");
}

}  // namespace troupe::stress
