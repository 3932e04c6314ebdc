#include "physics/solver/seams.hpp"

namespace troupe::physics {
namespace {

/// The cosine of the angle, under a degree, within which a contact is squarely on a face.
constexpr Number square_on = 0.9999;

bool may_be_ground(const Space& space, Index index) {
  const Part& part = space.parts[index];
  const bool has_siblings = part.number > 0 || (index + 1 < space.parts.size() && space.parts[index + 1].number > 0);
  return part.shape.form != Shape::Form::circle && (has_siblings || !space.rigid_of(index).dynamic());
}

}  // namespace

bool Seams::smooth(Space& space, std::span<Contact* const> contacts) {
  footings_.clear();
  for (const Contact* contact : contacts) {
    const auto add = [&](Index foot, Index ground, Vec normal) {
      if (may_be_ground(space, ground) && space.rigid_of(foot).dynamic())
        footings_.push_back({foot, &space.parts[ground], normal, contact});
    };
    const Pair& pair = space.pairs[contact->pair()];
    add(pair.second, pair.first, contact->normal());
    add(pair.first, pair.second, -contact->normal());
  }
  std::ranges::sort(footings_, {}, [](const Footing& each) { return std::pair(each.foot, each.contact->pair()); });

  bool found = false;
  for (auto first = footings_.begin(); first != footings_.end();) {
    const auto last =
        std::find_if(first, footings_.end(), [&](const Footing& each) { return each.foot != first->foot; });
    for (const Footing& far : std::span(first, last)) {
      if (std::none_of(first, last, [&](const Footing& near) { return hides(space, near, far); })) continue;
      Pair& pair = space.pairs[far.contact->pair()];
      pair.in_contact = false;
      pair.support = {};
      found = true;
    }
    first = last;
  }
  return found;
}

bool Seams::hides(const Space& space, const Footing& near, const Footing& far) {
  if (near.normal == far.normal || !far.ground->shape.has_corners()) return false;
  if (!space.pairs[near.contact->pair()].in_contact) return false;
  const bool both_fixed = !space.rigids[near.ground->rigid].dynamic() && !space.rigids[far.ground->rigid].dynamic();
  if (!both_fixed && near.ground->rigid != far.ground->rigid) return false;
  if (near.contact->time() >= far.contact->time() && near.contact->separation() > far.contact->separation() + slop)
    return false;

  const Face face = near.ground->shape.face_towards(near.normal);
  const Number squareness = near.normal.dot(face.normal);
  // A straight side may rest on both at once, but a ball that is over one is not over the other.
  const bool round = space.parts[near.foot].shape.form == Shape::Form::circle;
  if (squareness < square_on || far.normal.dot(face.normal) >= (round ? squareness : square_on)) return false;
  return far.ground->shape.reach(face.normal) <= face.normal.dot(face.centre) + slop;
}

}  // namespace troupe::physics
