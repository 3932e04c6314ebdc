// Adds up the forces on each body.
#pragma once

#include "physics/space/space.hpp"
#include "physics/space/warnings.hpp"

namespace troupe::physics {

/// It points into the tables, so it lasts for one tick.
class Loads {
 public:
  Loads(Space& space, Tables& tables, const std::vector<ForceKind>& kinds, Warnings& warnings);

  void apply_impulses();
  /// Sets every acceleration. Forces see the velocities that the old accelerations lead to `ahead` seconds from now.
  void accelerate(Number ahead);
  /// The rigids that any force concerns, in order. The rest never accelerate.
  std::span<const Index> loaded() const { return loaded_; }

 private:
  struct Acting {
    Index rigid;
    const detail::ForceCalls* kind;
    const void* component;
  };

  void find_acting(const detail::ForceCalls& kind);
  void find_loaded();
  void pull(const Tie& tie);
  void add(Index rigid, const Load& load, Ref owner, std::string_view source);
  void drop(Ref owner, std::string_view source);

  Space& space_;
  Tables& tables_;
  Warnings& warnings_;
  std::vector<Acting> acting_;
  std::vector<Tie> springs_;
  std::vector<Index> loaded_;
  std::vector<Twist> foreseen_;  ///< Velocities, by rigid.
};

}  // namespace troupe::physics
