#include "physics/solver/loads.hpp"

namespace troupe::physics {
namespace {

/// Resistance that took more than half of a velocity in one step would overshoot, and grow without end.
template <class Strength, class Bulk>
Strength steady(Strength resistance, Bulk bulk, Time step) {
  return std::min(resistance, bulk / step / 2);
}

bool finite(Vec linear, Number angular) {
  return Twist{linear, angular}.below(std::numeric_limits<Number>::infinity());
}

/// Adds both or neither, so that one bad force does not spoil the others.
template <class Linear, class Angular>
void accumulate(Body& body, Linear& linear, Angular& angular, Linear more, Angular more_angular) {
  if (!finite((linear + more).value, (angular + more_angular).value)) {
    body.dropped_force = true;
    return;
  }
  linear += more;
  angular += more_angular;
}

}  // namespace

void Body::apply(Force added, Offset arm) { accumulate(*this, force, torque, added, moment(arm, added)); }
void Body::apply(Impulse added, Offset arm) { accumulate(*this, impulse, angular_impulse, added, moment(arm, added)); }
void Body::apply(Torque added) { accumulate(*this, force, torque, {}, added); }

Load Drag::load(const Motion& body) const {
  const Velocity airflow = wind - body.velocity;
  return {steady(density * area * magnitude(airflow) * (coefficient / 2), body.mass, body.step) * airflow};
}

Load Damping::load(const Motion& body) const {
  return {steady(linear, body.mass, body.step) * -body.velocity,
          steady(angular, body.inertia, body.step) * -body.angular_velocity};
}

Loads::Loads(Space& space, Tables& tables, const std::vector<ForceKind>& kinds, Warnings& warnings)
    : space_(space), tables_(tables), warnings_(warnings), foreseen_(space.rigids.size()) {
  for (const ForceKind& kind : kinds) find_acting(calls_of(kind));
  const auto is_spring = [](const Tie& tie) { return tie.link->as<Spring>() != nullptr; };
  std::ranges::copy_if(space.ties, std::back_inserter(springs_), is_spring);
  find_loaded();
}

void Loads::find_acting(const detail::ForceCalls& kind) {
  for (Index index = 0; index < space_.rigids.size(); ++index) {
    const Rigid& rigid = space_.rigids[index];
    const void* component = rigid.dynamic() ? kind.find(tables_, rigid.object) : nullptr;
    if (component != nullptr) acting_.push_back({index, &kind, component});
  }
}

void Loads::find_loaded() {
  std::vector<bool> concerned(space_.rigids.size());
  for (const Acting& acting : acting_) concerned[acting.rigid] = true;
  for (const Tie& spring : springs_) {
    for (const Tie::End& end : spring.ends) concerned[end.rigid] = true;
  }
  for (Index index = 0; index < space_.rigids.size(); ++index) {
    const Rigid& rigid = space_.rigids[index];
    const bool pushed = rigid.dynamic() && (rigid.body->force != Force() || rigid.body->torque != Torque());
    if (pushed || concerned[index]) loaded_.push_back(index);
  }
}

void Loads::apply_impulses() {
  for (Rigid& rigid : space_.rigids) {
    if (!rigid.dynamic()) continue;
    if (rigid.body->dropped_force) drop(rigid.object, "applied");
    const Twist impulse{rigid.body->impulse.value, rigid.body->angular_impulse.value};
    if (!finite(impulse.linear, impulse.angular)) {
      drop(rigid.object, "body.impulse");
      continue;
    }
    rigid.velocity =
        rigid.velocity + Twist{impulse.linear * rigid.inverse_mass, impulse.angular * rigid.inverse_inertia};
  }
}

void Loads::accelerate(Number ahead) {
  for (const Index index : loaded_) {
    Rigid& rigid = space_.rigids[index];
    foreseen_[index] = rigid.velocity + std::exchange(rigid.acceleration, {}) * ahead;
    if (rigid.dynamic()) add(index, {rigid.body->force, rigid.body->torque}, rigid.object, "body.force");
  }
  for (const auto& [index, kind, component] : acting_) {
    const Rigid& rigid = space_.rigids[index];
    const Motion motion{.position = Offset(rigid.position),
                        .velocity = Velocity(foreseen_[index].linear),
                        .angle = rigid.angle,
                        .angular_velocity = AngularVelocity(foreseen_[index].angular),
                        .mass = rigid.body->mass,
                        .inertia = Inertia(rigid.inverse_inertia > 0 ? 1 / rigid.inverse_inertia : 0),
                        .step = Time(space_.step)};
    add(index, kind->load(component, motion), rigid.object, kind->type->name());
  }
  for (const Tie& spring : springs_) pull(spring);
}

void Loads::pull(const Tie& tie) {
  const auto& [link, ends] = tie;
  const Ref owner = link->owner;
  const auto* spring = link->as<Spring>();
  const Rigid& near = space_.rigids[ends[0].rigid];
  const Rigid& far = space_.rigids[ends[1].rigid];
  const Vec near_arm = turned(ends[0].at, direction(near.angle));
  const Vec far_arm = turned(ends[1].at, direction(far.angle));
  const Offset span(far.position + far_arm - near.position - near_arm);
  Velocity parting(foreseen_[ends[1].rigid].at(far_arm) - foreseen_[ends[0].rigid].at(near_arm));
  Offset stretch = span;
  // A spring of no length has no direction of its own, and damps movement in all of them.
  if (spring->length > Length()) {
    const Vec along = span == Offset() ? Vec{0, -1} : span.value / span.value.length();
    stretch -= Offset(along * spring->length.value);
    parting = Velocity(along * along.dot(parting.value));
  }
  const Number give = near.inverse_mass + near.inverse_inertia * near_arm.dot(near_arm) + far.inverse_mass +
                      far.inverse_inertia * far_arm.dot(far_arm);
  if (give == 0) return;
  const Force force =
      spring->stiffness * stretch + steady(spring->damping, Mass(1 / give), Time(space_.step)) * parting;
  add(ends[0].rigid, {force, moment(Offset(near_arm), force)}, owner, "spring");
  add(ends[1].rigid, {-force, moment(Offset(far_arm), -force)}, owner, "spring");
}

inline void Loads::add(Index rigid, const Load& load, Ref owner, std::string_view source) {
  if (!finite(load.force.value, load.torque.value)) return drop(owner, source);
  Rigid& loaded = space_.rigids[rigid];
  loaded.acceleration =
      loaded.acceleration + Twist{load.force.value * loaded.inverse_mass, load.torque.value * loaded.inverse_inertia};
}

void Loads::drop(Ref owner, std::string_view source) {
  warnings_.give(tables_, owner, fmt::format("has a NaN or infinite force ({}), which is dropped", source));
}

}  // namespace troupe::physics
