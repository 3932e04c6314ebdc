// The working copy of all that is awake, which is read from the tables at the start of a tick and written back at its
// end. What is at rest is elsewhere, and lends the space only the parts that something comes near.
#pragma once

#include <bit>
#include <memory>
#include <span>
#include <vector>

#include "physics/collision/convex.hpp"
#include "physics/collision/layered_tree.hpp"
#include "physics/space/links.hpp"
#include "physics/space/revision.hpp"

namespace troupe::physics {

/// Shapes this close are touching, and an overlap this small is left alone, so that what rests stays at rest.
inline constexpr Number slop = 0.0005;
/// Contacts are made from this far, so that one which rests is never lost.
inline constexpr Number contact_margin = 4 * slop;

/// Masked, as another system may have written what has yet to be checked.
constexpr std::uint64_t bit_of(Int layer) { return std::uint64_t{1} << (layer & Collider::last_layer); }

/// A velocity and an angular velocity; or their rates of change, or a small movement.
struct Twist {
  Vec linear;
  Number angular = 0;

  /// Of the point at this arm from the centre.
  Vec at(Vec arm) const { return linear + perpendicular(arm) * angular; }
  Twist operator+(const Twist& other) const { return {linear + other.linear, angular + other.angular}; }
  Twist operator-(const Twist& other) const { return {linear - other.linear, angular - other.angular}; }
  Twist operator*(Number factor) const { return {linear * factor, angular * factor}; }
  /// False for NaN too.
  bool below(Number limit) const {
    return std::abs(linear.x) < limit && std::abs(linear.y) < limit && std::abs(angular) < limit;
  }
};

/// A body, or an object that has only shapes, or the world itself.
struct Rigid {
  Twist velocity;
  Number inverse_mass = 0;
  Number inverse_inertia = 0;
  Vec position;
  Number angle = 0;
  Twist acceleration;

  Twist unhindered;       ///< The velocity in this step, before any contact.
  Twist planned;          ///< The velocity for which contacts were last sought.
  Twist nudge;            ///< Out of overlaps, in this step.
  Number progress = 1;    ///< The share of this step's movement that it may make.
  bool off_plan = false;  ///< It has a new plan, for which contacts have yet to be sought.
  bool ran_away = false;
  bool paused = false;
  bool rides = false;   ///< It is attached, so it goes where its carrier goes, and nothing pushes it.
  bool driven = false;  ///< The solver sets its velocity: it is dynamic, or rides on what is.

  Ref object;
  Ref family;  ///< Its carrier if it rides, or else itself. The members of one do not meet.
  const Body* body = nullptr;
  Index first_part = 0;

  bool dynamic() const { return inverse_mass > 0; }
  bool moving() const { return velocity.linear != Vec() || velocity.angular != 0; }
  Twist response(Vec impulse, Vec arm) const { return {impulse * inverse_mass, cross(arm, impulse) * inverse_inertia}; }
};

/// One shape of a rigid.
struct Part {
  Number restitution = 0;
  Number friction = 0;
  Filter filter;
  Index rigid = 0;
  Index number = 0;  ///< Among its object's parts.
  bool sensor = false;
  Vec one_way;           ///< If it is solid from only one side, the normal of that side.
  Number thickness = 0;  ///< From its centre to its nearest edge.
  Number swing = 0;      ///< The furthest that its outline moves when its rigid turns by a radian.
  Convex shape;          ///< As it lies in the world now.
  Convex local;
  std::shared_ptr<const Outline> outline;  ///< Owns what those two point at.

  bool plane() const { return shape.form == Shape::Form::plane; }
  /// A one-way shape bears only what meets it within 60 degrees of its normal.
  bool bears_from(Vec normal) const { return normal.dot(one_way) >= 0.5; }
  /// Where it will lie if its rigid keeps to its plan.
  Convex after(const Rigid& owner, Number time) const {
    // Most parts of a crowd are balls, which look the same at any angle.
    const Vec axis = swing == 0 ? Vec{1, 0} : direction(owner.angle + owner.planned.angular * time);
    return local.placed(owner.position + owner.planned.linear * time, axis);
  }
};

/// What a contact carries over from step to step: the impulse in each half step, at each of its points.
struct Support {
  std::array<Number, 2> normal{};
  std::array<Number, 2> tangent{};

  bool bears() const { return normal[0] + normal[1] > 0; }
};

/// A part's identity from tick to tick: its object, and its number among that one's parts.
using PartName = std::pair<Ref, Index>;

/// The support of a pair, between ticks.
struct KeptSupport {
  std::pair<PartName, PartName> parts;
  Support support;

  bool operator<(const KeptSupport& other) const { return parts < other.parts; }
};

/// Two parts that may meet in this tick, in the order of their names.
struct Pair {
  Index first = 0;
  Index second = 0;
  bool in_contact = false;  ///< In this step.
  bool touched = false;     ///< In this tick.
  Support support;
};

/// Folds more of what physics remembers into a digest. A ref counts by its name, which is the same in every run.
inline std::uint64_t folded(std::uint64_t digest, std::uint64_t more) {
  return Random::mix(Random::mix(digest) + more);
}
inline std::uint64_t folded(std::uint64_t digest, Vec more) {
  return folded(folded(digest, std::bit_cast<std::uint64_t>(more.x)), std::bit_cast<std::uint64_t>(more.y));
}
inline std::uint64_t folded(std::uint64_t digest, Ref object, const Snapshot& world) {
  return folded(digest, std::hash<std::string>()(world.name(object)));
}

/// The first moment in a tick at which two objects touched.
struct Touch {
  std::pair<Ref, Ref> objects;
  Vec point;
  Vec normal;
  Number speed = 0;
};

/// A link that has an end in the space.
struct Tie {
  /// What is not in the space holds its end as the world would.
  struct End {
    Index rigid;
    Vec at;
  };

  Link* link;
  std::array<End, 2> ends;
};

/// A rigid that is attached to a dynamic one.
struct Rider {
  Rigid* rigid;
  const Rigid* carrier;
  Vec offset;

  void keep_pace() const { rigid->velocity.linear = carrier->velocity.linear; }
};

/// Some of a list: the indices from `begin` up to `end`.
struct Run {
  Index begin = 0;
  Index end = 0;
};

/// Sorts, keeping ties in order, a list of which only the end is out of order.
template <class T, class Before = std::less<>>
void sort_latecomers(std::vector<T>& items, Before before = {}) {
  const auto late = std::is_sorted_until(items.begin(), items.end(), before);
  std::stable_sort(late, items.end(), before);
  std::inplace_merge(items.begin(), late, items.end(), before);
}

/// Sorts such a list by a key, and drops the later of any that have the same.
template <class T, class Key = std::identity>
void keep_first_of_each(std::vector<T>& items, Key key = {}) {
  sort_latecomers(items, [&](const T& a, const T& b) { return std::invoke(key, a) < std::invoke(key, b); });
  const auto twins = [&](const T& a, const T& b) { return std::invoke(key, a) == std::invoke(key, b); };
  items.erase(std::unique(items.begin(), items.end(), twins), items.end());
}

/// GCC drops a call to a function that does nothing but prefetch, so it must be inlined.
template <class T>
[[gnu::always_inline]] inline void fetch(const std::vector<T>& items, std::size_t index) {
  if (index >= items.size()) return;
#pragma GCC unroll 4
  for (std::size_t byte = 0; byte < sizeof(T); byte += 64)
    __builtin_prefetch(reinterpret_cast<const char*>(&items[index]) + byte);
}

class Resting;

struct Space {
  static constexpr Index world = 0;

  Revision revision;
  Number step = 0;  ///< In seconds.
  const Resting* resting = nullptr;

  /// The world, then those that are awake in object order, and then one for each borrowed part. They never move.
  std::vector<Rigid> rigids;
  Index awake = 0;          ///< Where the borrowed ones begin.
  std::vector<Part> parts;  ///< In the order of their rigids.
  std::vector<Tie> ties;
  std::vector<Rider> riders;
  std::vector<Pair> pairs;
  std::vector<Touch> touches;
  std::vector<Ref> disturbed;  ///< Sleepers that something has come near, so that the tick must be played again.

  const Rigid& rigid_of(Index part) const { return rigids[parts[part].rigid]; }
  Index index_of(const Rigid& rigid) const { return Index(&rigid - rigids.data()); }
  PartName name_of(Index part) const { return {rigid_of(part).object, parts[part].number}; }

  bool has_parts(Index rigid) const {
    return rigids[rigid].first_part < parts.size() && parts[rigids[rigid].first_part].rigid == rigid;
  }
  /// Calls visit with the index of each part of the rigid.
  template <class Visit>
  void each_part(Index rigid, Visit visit) const {
    for (Index part = rigids[rigid].first_part; part < parts.size() && parts[part].rigid == rigid; ++part) visit(part);
  }

  /// A crowd outgrows the cache, so these two walks have what comes next on its way from memory.
  template <class Visit>
  void each_rigid(Run run, Visit visit) const {
    constexpr std::size_t lead = 12;
    for (Index index = run.begin; index < run.end; ++index) {
      fetch(rigids, index + lead);
      fetch(parts, rigids[index].first_part + lead);
      visit(index);
    }
  }
  template <class Visit>
  void each_pair(Run run, Visit visit) const {
    constexpr std::size_t lead = 8;
    for (Index index = run.begin; index < run.end; ++index) {
      for (const auto side : {&Pair::first, &Pair::second}) {
        if (index + 2 * lead >= run.end) break;
        fetch(parts, pairs[index + 2 * lead].*side);
        fetch(rigids, parts[pairs[index + lead].*side].rigid);
      }
      visit(index);
    }
  }

  /// The world's index if the object is not awake, or not physical.
  Index index_of(Ref object) const {
    const auto end = rigids.begin() + awake;
    const auto found = std::ranges::lower_bound(rigids.begin(), end, object, {}, &Rigid::object);
    return found != end && found->object == object ? index_of(*found) : world;
  }
  /// Puts the rigid's parts where it now is.
  void place_parts(Index rigid) {
    each_part(rigid, [&](Index part) { parts[part].shape = parts[part].after(rigids[rigid], 0); });
  }
};

}  // namespace troupe::physics
