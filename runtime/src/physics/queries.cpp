#include <troupe/builtins.hpp>

#include "physics/system.hpp"

namespace troupe::physics {
namespace {

const PhysicsSystem& physics_of(const Snapshot& world) {
  const System* system = world.system("physics");
  const auto* physics = system != nullptr ? system->target<PhysicsSystem>() : nullptr;
  if (physics == nullptr) throw Error("this world has no physics", {});
  return *physics;
}

void need_within_reach(const char* what, Vec figures) {
  if (!Twist{figures}.below(1e12)) throw Error(fmt::format("{} must be finite, and within 1e12 m", what), {});
}

bool hangs_from(const Snapshot& world, Ref object, Ref carrier) {
  constexpr int longest_chain = 64;  // It may be a ring.
  for (int link = 0; link < longest_chain && object != carrier; ++link) {
    const auto* attached = world.find<AttachedTo>(object);
    if (attached == nullptr) return false;
    object = attached->object;
  }
  return object == carrier;
}

template <class Reaches, class Visit>
void search(const Snapshot& world, const QueryFilter& wanted, Reaches reaches, Visit visit) {
  Collider{.ignores = wanted.ignores}.check();
  Filter filter;
  for (const Int layer : wanted.ignores) filter.ignores |= bit_of(layer);
  physics_of(world).survey(world)->search_where(filter, reaches, [&](const StillPart& still) {
    if (still.part.sensor && !wanted.sensors) return;
    if (!wanted.except || !hangs_from(world, still.object, wanted.except)) visit(still.object, still.part);
  });
}

}  // namespace

std::optional<RayHit> cast_ray(const Snapshot& world, Offset from, Offset to, const QueryFilter& filter) {
  need_within_reach("a ray's 'from'", from.value);
  need_within_reach("a ray's 'to'", to.value);
  const Vec path = (to - from).value;
  std::optional<RayHit> hit;
  // Of shapes that are met at once, the first in object order counts, whatever the form of the trees.
  std::pair<Number, PartName> nearest{1, {}};
  const auto reaches = [&](const Bounds& bounds) { return crosses(bounds, from.value, path * nearest.first); };
  search(world, filter, reaches, [&](Ref object, const Part& part) {
    const std::optional<Crossing> crossing = first_crossing(part.shape, from.value, path);
    if (!crossing || (part.one_way != Vec() && !part.bears_from(crossing->normal))) return;
    const std::pair rank(crossing->share, PartName(object, part.number));
    if (hit && nearest < rank) return;
    nearest = rank;
    hit = {object, from + Offset(path * rank.first), crossing->normal, Length(path.length() * rank.first)};
  });
  return hit;
}

std::vector<Ref> overlapping(const Snapshot& world, const Shape& area, const QueryFilter& filter) {
  need_within_reach("an area's place", area.at);
  need_within_reach("an area's size", area.half);
  need_within_reach("an area's angle", area.axis);
  if (area.half.x < 0 || area.half.y < 0) throw Error("an area's radius or size must be 0 or more", {});
  const Bounds bounds = area.form == Shape::Form::plane ? everywhere : area.bounds();
  std::vector<Ref> found;
  const auto reaches = [&](const Bounds& other) { return bounds.overlaps(other); };
  search(world, filter, reaches, [&](Ref object, const Part& part) {
    if (collide(Convex{area}, part.shape).separation <= 0) found.push_back(object);
  });
  keep_first_of_each(found);
  return found;
}

bool asleep(const Snapshot& world, Ref object) {
  const Resting::Resident* resident = physics_of(world).resting().find(object);
  return resident != nullptr && resident->island != nullptr;
}

}  // namespace troupe::physics
