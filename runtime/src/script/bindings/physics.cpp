// The queries that the `physics` package's module hands on to scripts.
#include <troupe/physics/queries.hpp>

#include "script/bindings/modules.hpp"

namespace troupe::detail::script {
namespace {

constexpr Int steps_for_a_query = 40;

struct RayQuery {
  physics::Offset from;
  physics::Offset to;
  std::vector<Int> ignores;
  Ref except;
  bool sensors = false;
  using record =
      Record<"physics:ray", &RayQuery::from, &RayQuery::to, &RayQuery::ignores, &RayQuery::except, &RayQuery::sensors>;
};

struct AreaQuery {
  physics::Offset at;
  physics::Length radius;
  physics::Offset size;
  Number angle = 0;
  std::vector<Int> ignores;
  Ref except;
  bool sensors = false;
  using record = Record<"physics:area", &AreaQuery::at, &AreaQuery::radius, &AreaQuery::size, &AreaQuery::angle,
                        &AreaQuery::ignores, &AreaQuery::except, &AreaQuery::sensors>;

  physics::Shape shape() const {
    if (size == physics::Offset()) return physics::CircleShape{radius, at}.shape();
    if (radius != physics::Length()) fail("an area has a 'radius' or a 'size', but not both");
    return physics::BoxShape{size, at, angle}.shape();
  }
};

int physics_cast_ray(lua_State* lua) {
  charge(lua, steps_for_a_query);
  std::optional<physics::RayHit> hit;
  {
    const auto ray = options_at<RayQuery>(lua, 1);
    hit = physics::cast_ray(Vm::of(lua).me().world(), ray.from, ray.to, {ray.ignores, ray.except, ray.sensors});
  }
  if (!hit) return 0;
  push_value(lua, hit->distance.value);
  push_value(lua, hit->point.value);
  push_value(lua, hit->normal);
  push_value(lua, hit->object);
  return 4;
}

int physics_overlapping(lua_State* lua) {
  charge(lua, steps_for_a_query);
  const auto area = options_at<AreaQuery>(lua, 1);
  std::vector<Ref> found =
      physics::overlapping(Vm::of(lua).me().world(), area.shape(), {area.ignores, area.except, area.sensors});
  const bool meets_the_world = std::erase(found, Ref()) > 0;
  push_refs(lua, found);
  push_value(lua, meets_the_world);
  return 2;
}

int physics_asleep(lua_State* lua) {
  const Snapshot world = Vm::of(lua).me().world();
  push_value(lua, physics::asleep(world, world.get(read_address(lua, 1))));
  return 1;
}

}  // namespace

void open_physics(lua_State* lua) {
  set_functions(lua, {{"cast_ray", guarded<physics_cast_ray>},
                      {"overlapping", guarded<physics_overlapping>},
                      {"asleep", guarded<physics_asleep>}});
}

}  // namespace troupe::detail::script
