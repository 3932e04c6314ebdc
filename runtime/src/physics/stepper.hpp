// Plays a tick in steps of velocity Verlet. Start reading here.
#pragma once

#include "physics/contact.hpp"
#include "physics/loads.hpp"
#include "physics/pairing.hpp"

namespace troupe::physics {

class Stepper {
 public:
  explicit Stepper(const Settings& settings);

  /// Moves the rigids, and lists the touches.
  void play_tick(Space& space, Loads& loads);
  bool overflowed() const { return pairing_.overflowed(); }

  std::uint64_t digest(const Snapshot& world) const { return pairing_.digest(world); }

 private:
  void plan(Space& space, Index rigid, Number time_left);
  void approach(Space& space, Number time_left);
  void find_contacts(Space& space, bool for_everyone);
  void find_strays(Space& space);
  void solve_contacts();
  void keep_those_that_met(Space& space);
  void part(Space& space);

  Int steps_;
  Int iterations_;
  Pairing pairing_;
  std::vector<Contact> contacts_;
  std::vector<Index> strays_;  ///< The rigids that are off their plans, in order.
};

}  // namespace troupe::physics
