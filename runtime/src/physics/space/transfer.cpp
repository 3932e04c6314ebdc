#include "physics/space/transfer.hpp"

#include <numbers>

#include <troupe/builtins.hpp>

#include "physics/space/resting.hpp"

namespace troupe::physics {
namespace {

/// Past this many metres, a double no longer tells one side of the slop from the other.
constexpr Number furthest = 1e12;

bool too_far(const Rigid& rigid) { return !Twist{rigid.position}.below(furthest); }

void measure(Part& part) {
  const auto& local = part.local;
  part.thickness = part.plane() ? furthest : std::min(local.half.x, local.half.y);
  part.swing = part.plane() ? 1 : local.at.length() + (local.has_corners() ? local.half.length() : 0);
  if (local.outline == nullptr) return;
  for (const Face& face : local.outline->faces) part.thickness = std::min(part.thickness, -face.height_of({}));
}

void add_part(Space& space, const Part& common, const Convex& local) {
  const Rigid& rigid = space.rigids.back();
  Part& part = space.parts.emplace_back(common);
  part.rigid = Index(space.rigids.size() - 1);
  part.number = Index(space.parts.size() - 1 - rigid.first_part);
  part.shape = part.local = local;
  measure(part);
  part.shape = part.after(rigid, 0);
}

void add_parts(Space& space, const Snapshot& world, const Rigid& rigid) {
  static constexpr Body fixed;
  const Body& body = rigid.body != nullptr ? *rigid.body : fixed;
  Part common{body.restitution, body.friction, {.layer = 1, .of_a_body = rigid.body != nullptr}};
  if (const auto* collider = world.find<Collider>(rigid.object)) {
    common.sensor = collider->sensor;
    common.filter.layer = bit_of(collider->layer);
    for (const Int ignored : collider->ignores) common.filter.ignores |= bit_of(ignored);
  }
  if (const auto* one_way = world.find<OneWay>(rigid.object))
    common.one_way = turned(one_way->normal / one_way->normal.length(), direction(rigid.angle));

  const auto add = [&](const auto& component) { add_part(space, common, {component.shape()}); };
  if (const auto* circle = world.find<CircleShape>(rigid.object)) add(*circle);
  if (const auto* box = world.find<BoxShape>(rigid.object)) add(*box);
  if (const auto* plane = world.find<PlaneShape>(rigid.object)) add(*plane);
  if (const auto* composite = world.find<CompositeShape>(rigid.object)) composite->each(add);
  if (const auto* polygon = world.find<PolygonShape>(rigid.object); polygon != nullptr && polygon->points.size() > 2) {
    const Outline& outline = *(common.outline = std::make_shared<Outline>(polygon->points));
    add_part(space, common, {{Shape::Form::box, outline.centroid, {1, 0}, outline.half}, &outline});
  }
}

void add_object(Space& space, const Snapshot& world, Ref object) {
  Rigid& rigid = space.rigids.emplace_back();
  rigid.object = rigid.family = object;
  rigid.first_part = Index(space.parts.size());
  rigid.body = world.find<Body>(object);
  if (const auto* position = world.find<Position>(object)) rigid.position = position->vec();
  rigid.angle = rigid.body != nullptr ? rigid.body->angle : 0;
  if (!too_far(rigid)) add_parts(space, world, rigid);
}

/// The inertia of one kilogram that is spread evenly over the parts. With none, it lies a metre from the centre.
Number inertia_per_kilogram(const Space& space, Index rigid) {
  Number total_area = 0;
  Number total = 0;
  space.each_part(rigid, [&](Index part) {
    const Convex& local = space.parts[part].local;
    const bool round = local.form == Shape::Form::circle;
    const Outline* outline = local.outline;
    const Number area =
        outline != nullptr ? outline->area : local.half.x * local.half.y * (round ? std::numbers::pi : 4);
    const Number gyration = outline != nullptr ? outline->gyration : local.half.dot(local.half) / (round ? 4 : 3);
    total_area += area;
    total += area * (gyration + local.at.dot(local.at));
  });
  return total_area == 0 ? 1 : total / total_area;
}

void set_in_motion(Space& space, Index index) {
  Rigid& rigid = space.rigids[index];
  const Body& body = *rigid.body;
  rigid.velocity = {body.velocity.value, body.angular_velocity.value};
  bool immovable = body.immovable;
  space.each_part(index, [&](Index part) { immovable = immovable || space.parts[part].plane(); });
  if (immovable) return;
  rigid.driven = true;
  rigid.inverse_mass = 1 / body.mass.value;
  if (body.fixed_angle) return;
  rigid.inverse_inertia =
      1 / (body.inertia.value > 0 ? body.inertia.value : body.mass.value * inertia_per_kilogram(space, index));
}

/// Its shapes count as a body's if the carrier has one. It keeps its own spin.
void mount(Space& space, const Snapshot& world, Index index, Ref carried_by) {
  Rigid& rigid = space.rigids[index];
  const Rigid& carrier = space.rigids[space.index_of(carried_by)];
  rigid.rides = true;
  rigid.family = carried_by;
  rigid.inverse_mass = rigid.inverse_inertia = 0;
  rigid.velocity.linear = carrier.velocity.linear;
  rigid.driven = carrier.dynamic();
  if (rigid.driven) space.riders.push_back({&rigid, &carrier, rigid.position - carrier.position});
  if (world.find<Body>(carried_by) == nullptr) return;
  space.each_part(index, [&](Index part) { space.parts[part].filter.of_a_body = true; });
}

Tie::End end_at(const Space& space, const Snapshot& world, Ref object, Vec at) {
  const Index rigid = space.index_of(object);
  if (rigid != Space::world || !object) return {rigid, at};
  if (const auto* body = world.find<Body>(object)) at = turned(at, direction(body->angle));
  const auto* position = world.find<Position>(object);
  return {rigid, position != nullptr ? position->vec() + at : at};
}

void add_tie(Space& space, const Snapshot& world, Link& link) {
  const Ref object = link.terms.ends[0];
  const Ref to = link.terms.ends[1];
  const Index first = space.index_of(object);
  if (first == Space::world && space.index_of(to) == Space::world) return;
  const auto add = [&]<class What>(const What& what) {
    if constexpr (!std::is_same_v<What, Attachment>) {
      space.ties.push_back(
          {&link, {end_at(space, world, object, what.at.value), end_at(space, world, to, what.anchor.value)}});
    } else if (first != Space::world) {
      space.ties.push_back({&link, {{{first}, {space.index_of(to)}}}});
      mount(space, world, first, to);
    }
  };
  std::visit(add, link.terms.what);
}

}  // namespace

void read_shapes(Space& space, const Snapshot& world, std::span<const WorldCollider> colliders,
                 std::span<const Ref> objects) {
  space.rigids.assign(1, {});
  space.parts.clear();
  for (const WorldCollider& collider : colliders) {
    const Part part{collider.restitution, collider.friction, {.layer = bit_of(collider.layer), .of_a_body = false}};
    std::visit([&](const auto& chosen) { add_part(space, part, {chosen.shape()}); }, collider.shape);
  }
  for (const Ref object : objects) {
    if (Physical::any_on(world, object)) add_object(space, world, object);
  }
  space.awake = Index(space.rigids.size());
}

void read_motion(Space& space, Tables& tables, std::span<Link> links, Warnings& warnings) {
  space.rigids.reserve(space.awake + space.resting->part_count());
  for (Index index = Space::world + 1; index < space.awake; ++index) {
    Rigid& rigid = space.rigids[index];
    if (too_far(rigid)) {
      warnings.give(tables, rigid.object, "is over 1e12 m away, and is left out until it comes back");
      rigid = {.object = rigid.object, .first_part = rigid.first_part};
    }
    if (rigid.body == nullptr) continue;
    rigid.paused = tables.paused(rigid.object);
    if (!rigid.paused) set_in_motion(space, index);
  }
  space.ties.clear();
  space.riders.clear();
  for (Link& link : links) add_tie(space, tables, link);
}

void write_space(const Space& space, Tables& tables, Warnings& warnings) {
  for (const Rigid& rigid : std::span(space.rigids).first(space.awake)) {
    if (rigid.body == nullptr || rigid.paused) continue;
    const bool sound = Twist{rigid.position, rigid.angle}.below(1e30) && rigid.velocity.below(1e30);
    if (rigid.ran_away || !sound) {
      warnings.give(tables, rigid.object,
                    "passed 1e6 m/s or rad/s, and was stopped; a force may be too stiff for the rate");
    }
    auto& body = tables.edit<Body>(rigid.object);
    body.velocity = Velocity(sound ? rigid.velocity.linear : Vec());
    body.angular_velocity = AngularVelocity(sound ? rigid.velocity.angular : 0);
    body.force = {};
    body.torque = {};
    body.impulse = {};
    body.angular_impulse = {};
    body.dropped_force = false;
    if (!sound) continue;
    body.angle = rigid.angle;
    if (!rigid.rides) tables.edit<Position>(rigid.object) = Position::at(rigid.position);
  }
}

}  // namespace troupe::physics
