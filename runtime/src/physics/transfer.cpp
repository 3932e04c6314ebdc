#include "physics/transfer.hpp"

#include <numbers>

#include <troupe/builtins.hpp>

namespace troupe::physics {
namespace {

/// Past this many metres, a double no longer tells one side of the slop from the other.
constexpr Number furthest = 1e12;

/// Everyone who has at least one of the components, in object order.
template <class... Components>
std::vector<Ref> with_any(const Tables& tables) {
  std::vector<Ref> all;
  for (const std::vector<Ref>& some : {tables.with<Components>()...}) {
    if (some.empty() || some == all) continue;
    std::vector<Ref> both;
    std::ranges::set_union(all, some, std::back_inserter(both));
    all = std::move(both);
  }
  return all;
}

Number swing_of(const Shape& local) {
  return local.form == Shape::Form::plane
             ? 1
             : local.at.length() + (local.form == Shape::Form::box ? local.half.length() : 0);
}

void add_part(Space& space, Part part, const Shape& local) {
  part.rigid = Index(space.rigids.size() - 1);
  part.of_a_body = space.rigids.back().body != nullptr;
  part.local = local;
  part.thickness = local.form == Shape::Form::plane ? furthest : std::min(local.half.x, local.half.y);
  part.swing = swing_of(local);
  part.shape = part.after(space.rigids.back(), 0);
  space.parts.push_back(part);
}

void add_parts(Space& space, const Tables& tables, Ref object, const Body& body) {
  Part common{.restitution = body.restitution, .friction = body.friction};
  if (const auto* collider = tables.find<Collider>(object)) {
    // Masked, as another system may have written what has yet to be checked.
    const auto bit = [](Int layer) { return std::uint64_t{1} << (layer & Collider::last_layer); };
    common.sensor = collider->sensor;
    common.layer = bit(collider->layer);
    for (const Int ignored : collider->ignores) common.ignores |= bit(ignored);
  }
  const auto add = [&](const auto& component) { add_part(space, common, component.shape()); };
  if (const auto* circle = tables.find<CircleShape>(object)) add(*circle);
  if (const auto* box = tables.find<BoxShape>(object)) add(*box);
  if (const auto* plane = tables.find<PlaneShape>(object)) add(*plane);
  if (const auto* composite = tables.find<CompositeShape>(object)) composite->each(add);
}

/// The inertia of one kilogram that is spread evenly over the parts. With none, it lies a metre from the centre.
Number inertia_per_kilogram(std::span<const Part> parts) {
  Number total_area = 0;
  Number total = 0;
  for (const Part& part : parts) {
    const auto& [form, at, axis, half] = part.local;
    const bool round = form == Shape::Form::circle;
    const Number area = half.x * half.y * (round ? std::numbers::pi : 4);
    total_area += area;
    total += area * (half.dot(half) / (round ? 4 : 3) + at.dot(at));
  }
  return parts.empty() ? 1 : total / total_area;
}

void set_in_motion(Rigid& rigid, const Body& body, std::span<const Part> parts) {
  rigid.velocity = {body.velocity.value, body.angular_velocity.value};
  if (body.immovable || std::ranges::any_of(parts, &Part::plane)) return;
  rigid.inverse_mass = 1 / body.mass.value;
  if (body.fixed_angle) return;
  rigid.inverse_inertia =
      1 / (body.inertia.value > 0 ? body.inertia.value : body.mass.value * inertia_per_kilogram(parts));
}

void add_object(Space& space, Tables& tables, Ref object, Warnings& warnings) {
  static constexpr Body fixed;
  const auto* position = tables.find<Position>(object);
  const auto* body = tables.find<Body>(object);
  if (position == nullptr && body != nullptr) tables.set(object, Position{});
  Rigid& rigid = space.rigids.emplace_back();
  rigid.object = object;
  rigid.first_part = Index(space.parts.size());
  if (position != nullptr && !Twist{position->vec()}.below(furthest)) {
    return warnings.give(tables, object, "is over 1e12 m away, and is left out until it comes back");
  }
  rigid.position = position != nullptr ? position->vec() : Vec();
  rigid.angle = body != nullptr ? body->angle : 0;
  rigid.body = body;
  rigid.paused = tables.paused(object);
  add_parts(space, tables, object, body != nullptr ? *body : fixed);
  if (body != nullptr && !rigid.paused) set_in_motion(rigid, *body, std::span(space.parts).subspan(rigid.first_part));
}

}  // namespace

void read_space(Space& space, Tables& tables, const Settings& settings, Warnings& warnings) {
  space.rigids.assign(1, {});
  space.parts.clear();
  for (const WorldCollider& collider : settings.colliders) {
    const Part part{.restitution = collider.restitution,
                    .friction = collider.friction,
                    .layer = std::uint64_t{1} << collider.layer};
    std::visit([&](const auto& chosen) { add_part(space, part, chosen.shape()); }, collider.shape);
  }
  // Whoever has lost all its shapes must still be told that it touches nothing.
  for (const Ref object : with_any<Body, CircleShape, BoxShape, PlaneShape, CompositeShape, Touching>(tables)) {
    add_object(space, tables, object, warnings);
  }
}

void write_space(const Space& space, Tables& tables, Warnings& warnings) {
  for (const Rigid& rigid : space.rigids) {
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
    tables.edit<Position>(rigid.object) = {rigid.position.x, rigid.position.y};
  }
}

}  // namespace troupe::physics
