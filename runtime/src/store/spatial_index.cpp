#include "store/spatial_index.hpp"

#include <array>
#include <memory_resource>

#include <troupe/builtins.hpp>

#include "store/store.hpp"

namespace troupe {
namespace {

bool within(Vec point, Vec centre, Number radius) {
  const Vec apart = point - centre;
  return apart.dot(apart) <= radius * radius;
}

}  // namespace

void detail::SpatialIndex::Cache::build(const Snapshot& world) {
  const std::scoped_lock lock(building);
  if (ready.load(std::memory_order_relaxed)) return;
  objects = world.with<Position>();
  points.clear();
  for (const Ref object : objects) {
    const Vec point = world.read<Position>(object).vec();
    points.push_back({point, point});
  }
  tree.build(points);
  ready.store(true, std::memory_order_release);
}

std::vector<Ref> detail::SpatialIndex::near(const Snapshot& world, Vec centre, Number radius) const {
  if (!cache_.ready.load(std::memory_order_acquire)) cache_.build(world);
  std::array<BroadPhase::Item, 512> room;
  std::pmr::monotonic_buffer_resource on_the_stack(room.data(), sizeof room);
  std::pmr::vector<BroadPhase::Item> items(&on_the_stack);
  // A little wider than the circle, so that rounding cannot shut out a point on its edge.
  const Bounds area = Bounds{centre, centre}.padded(radius * (1 + 1e-12));
  cache_.tree.search(area, [&](BroadPhase::Item item, const Bounds& point) {
    if (within(point.low, centre, radius)) items.push_back(item);
  });
  std::sort(items.begin(), items.end());
  std::vector<Ref> found(items.size());
  std::ranges::transform(items, found.begin(), [&](BroadPhase::Item item) { return cache_.objects[item]; });
  return found;
}

std::vector<Ref> Snapshot::near(Vec centre, Number radius) const {
  if (!(radius >= 0)) return {};
  if (!draft_) return store_->spatial_index.near(*this, centre, radius);
  // A system may have moved anything since it last asked, so no index would hold.
  std::vector<Ref> found;
  each<Position>([&](Ref object, const Position& position) {
    if (within(position.vec(), centre, radius)) found.push_back(object);
  });
  return found;
}

}  // namespace troupe
