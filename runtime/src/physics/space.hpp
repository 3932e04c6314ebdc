// The working copy of all that is physical, which is read from the tables at the start of a tick and written back at
// its end. This whole folder runs on the world's thread, and uses only the runtime's public interface.
#pragma once

#include <span>
#include <vector>

#include <troupe/physics/physics.hpp>

namespace troupe::physics {

/// Shapes this close are touching, and an overlap this small is left alone, so that what rests stays at rest.
inline constexpr Number slop = 0.0005;

using Index = std::uint32_t;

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

  Ref object;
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
  std::uint64_t layer = 1;
  std::uint64_t ignores = 0;
  Index rigid = 0;
  bool sensor = false;
  bool of_a_body = false;
  Number thickness = 0;  ///< From its centre to its nearest edge.
  Number swing = 0;      ///< The furthest that its outline moves when its rigid turns by a radian.
  Shape shape;           ///< As it lies in the world now.
  Shape local;

  bool plane() const { return shape.form == Shape::Form::plane; }
  /// Where it will lie if its rigid keeps to its plan.
  Shape after(const Rigid& owner, Number time) const {
    // Most parts of a crowd are balls, which look the same at any angle.
    const Vec axis = swing == 0 ? Vec{1, 0} : direction(owner.angle + owner.planned.angular * time);
    return local.placed(owner.position + owner.planned.linear * time, axis);
  }
};

/// What a contact carries over from step to step: the impulse in each half step, at each of its points.
struct Support {
  std::array<Number, 2> normal{};
  std::array<Number, 2> tangent{};
};

/// Two parts that may meet in this tick.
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
inline std::uint64_t folded(std::uint64_t digest, Ref object, const Snapshot& world) {
  return folded(digest, std::hash<std::string>()(world.name(object)));
}

/// The first moment in a tick at which two rigids touched.
struct Touch {
  Index first = 0;
  Index second = 0;
  Vec point;
  Vec normal;
  Number speed = 0;
};

/// Sorts, keeping ties in order, a list of which only the end is out of order.
template <class T, class Before>
void sort_latecomers(std::vector<T>& items, Before before) {
  const auto late = std::is_sorted_until(items.begin(), items.end(), before);
  std::stable_sort(late, items.end(), before);
  std::inplace_merge(items.begin(), late, items.end(), before);
}

/// GCC drops a call to a function that does nothing but prefetch, so it must be inlined.
template <class T>
[[gnu::always_inline]] inline void fetch(const std::vector<T>& items, std::size_t index) {
  if (index >= items.size()) return;
  for (std::size_t byte = 0; byte < sizeof(T); byte += 64)
    __builtin_prefetch(reinterpret_cast<const char*>(&items[index]) + byte);
}

struct Space {
  static constexpr Index world = 0;

  Number step = 0;            ///< In seconds.
  std::vector<Rigid> rigids;  ///< In object order, after the world.
  std::vector<Part> parts;    ///< In the order of their rigids.
  std::vector<Pair> pairs;
  std::vector<Touch> touches;

  /// Calls visit with the index of each part of the rigid.
  template <class Visit>
  void each_part(Index rigid, Visit visit) const {
    for (Index part = rigids[rigid].first_part; part < parts.size() && parts[part].rigid == rigid; ++part) visit(part);
  }

  /// A crowd outgrows the cache, so these two walks have what comes next on its way from memory.
  template <class Visit>
  void each_rigid(Visit visit) const {
    constexpr std::size_t lead = 12;
    for (Index index = 0; index < rigids.size(); ++index) {
      fetch(rigids, index + lead);
      fetch(parts, rigids[index].first_part + lead);
      visit(index);
    }
  }
  template <class Visit>
  void each_pair(Visit visit) const {
    constexpr std::size_t lead = 8;
    for (Index index = 0; index < pairs.size(); ++index) {
      for (const auto side : {&Pair::first, &Pair::second}) {
        if (index + 2 * lead >= pairs.size()) break;
        fetch(parts, pairs[index + 2 * lead].*side);
        fetch(rigids, parts[pairs[index + lead].*side].rigid);
      }
      visit(index);
    }
  }

  /// The world's index if the object is not physical.
  Index index_of(Ref object) const {
    const auto found = std::ranges::lower_bound(rigids, object, {}, &Rigid::object);
    return found != rigids.end() && found->object == object ? Index(found - rigids.begin()) : world;
  }
};

}  // namespace troupe::physics
