// Sorts a step's contacts and joints into islands, which share no rigid that can be pushed. So each island can be
// solved on any thread, and for as long as it needs, with the same result.
#pragma once

#include <numeric>

#include "physics/solver/joint.hpp"

namespace troupe::physics {

/// Which rigids are connected, by union and find. A group is known by its lowest member.
class Groups {
 public:
  void reset(Index rigids) {
    parents_.resize(rigids);
    std::iota(parents_.begin(), parents_.end(), Index{0});
  }
  Index find(Index rigid) {
    while (parents_[rigid] != rigid) rigid = parents_[rigid] = parents_[parents_[rigid]];
    return rigid;
  }
  void join(Index one, Index other) {
    const Index first = find(one);
    const Index second = find(other);
    parents_[std::max(first, second)] = std::min(first, second);
  }

 private:
  std::vector<Index> parents_;
};

/// Each list keeps the order in which it was given.
struct Island {
  std::span<Contact*> contacts;
  std::span<Joint*> joints;
  std::span<Rider*> riders;

  std::size_t size() const { return contacts.size() + joints.size() + riders.size(); }
};

class Islands {
 public:
  void find(Space& space, std::span<Contact* const> contacts, std::span<Joint> joints);

  /// Each run of islands is worth a job.
  std::span<const Run> runs() const { return runs_; }
  std::span<Island> in(Run run) { return std::span(islands_).subspan(run.begin, run.end - run.begin); }

 private:
  /// A counting sort of one kind of constraint, by island.
  template <class T>
  struct Pile {
    std::vector<std::pair<T*, Index>> given;  ///< Each with one of its rigids, and later with its island.
    std::vector<T*> sorted;
  };

  template <class T>
  void add(const Space& space, Pile<T>& pile, T& constraint, const Rigid& one, const Rigid& other);
  template <class T>
  void deal(Pile<T>& pile, std::span<T*> Island::*list);
  void cut_into_runs();

  Groups groups_;
  std::vector<Index> numbers_;  ///< Of the islands, by group.
  Pile<Contact> contacts_;
  Pile<Joint> joints_;
  Pile<Rider> riders_;
  std::vector<Island> islands_;
  std::vector<Run> runs_;
};

}  // namespace troupe::physics
