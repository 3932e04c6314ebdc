// Plays a tick in steps of velocity Verlet. It remembers nothing from one tick to the next.
//
// Each walk over the rigids, the pairs or the islands is cut into jobs for any thread. A job writes only its own part
// of the space, and what the jobs find is put together in their order, so the threads never show in the result.
#pragma once

#include "physics/solver/loads.hpp"
#include "physics/solver/pairing.hpp"
#include "physics/solver/passes.hpp"
#include "physics/solver/seams.hpp"

namespace troupe::physics {

class Stepper {
 public:
  /// How long a chain of blows is followed within one step.
  static constexpr std::size_t most_replans = 4;

  /// What a stepper uses within a tick, and keeps only to spare the allocator.
  struct Workspace {
    /// One job's.
    struct alignas(64) Desk {
      std::array<std::vector<Contact>, 1 + most_replans> contacts;  ///< By round.
      std::vector<Touch> touches;
      std::vector<Index> found;
      Seams seams;
      Passes passes;
    };

    Pairing pairing;
    Islands islands;
    std::vector<Desk> desks;
    std::vector<Contact*> contacts;
  };

  Stepper(Space& space, Workspace& workspace, Tables& tables, const Settings& settings, Warnings& warnings);

  /// Moves the rigids, and lists the touches. If it disturbs a sleeper, what it leaves in the space is worth nothing.
  void play_tick(std::span<const KeptSupport> supports);

 private:
  using Desk = Workspace::Desk;

  template <class Job>
  void share(std::size_t jobs, Job job);
  template <class Job>
  void share_runs(std::size_t count, Index grain, Job job);
  template <class Visit>
  void each_island(Visit visit);

  void kick_and_plan(Number time_left);
  void replan(Index rigid, Number time_left);
  void approach(Number time_left);
  void find_contacts(std::size_t round);
  void find_contact(Index index, std::vector<Contact>& contacts, std::vector<Touch>& touches);
  void solve_approach(Island& island, Desk& desk);
  void keep_those_that_met(Island& island, Desk& desk);
  void drift();
  void part(const Island& island, Desk& desk);

  Space& space_;
  Workspace& work_;
  Tables& tables_;
  Warnings& warnings_;
  Int steps_;
  Int iterations_;
  Loads loads_;
  std::vector<Joint> joints_;
  std::vector<Index> found_;  ///< By the last jobs, in their order.
};

}  // namespace troupe::physics
