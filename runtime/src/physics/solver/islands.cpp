#include "physics/solver/islands.hpp"

namespace troupe::physics {
namespace {

constexpr Index no_island = std::numeric_limits<Index>::max();
constexpr std::size_t constraints_in_a_job = 128;

}  // namespace

void Islands::find(Space& space, std::span<Contact* const> contacts, std::span<Joint> joints) {
  groups_.reset(space.awake);
  for (Contact* contact : contacts) add(space, contacts_, *contact, *contact->rigids()[0], *contact->rigids()[1]);
  for (Joint& joint : joints) add(space, joints_, joint, *joint.rigids()[0], *joint.rigids()[1]);
  for (Rider& rider : space.riders) add(space, riders_, rider, *rider.rigid, *rider.carrier);

  islands_.clear();
  numbers_.assign(space.awake, no_island);
  deal(contacts_, &Island::contacts);
  deal(joints_, &Island::joints);
  deal(riders_, &Island::riders);
  cut_into_runs();
}

template <class T>
void Islands::add(const Space& space, Pile<T>& pile, T& constraint, const Rigid& one, const Rigid& other) {
  if (one.driven && other.driven) groups_.join(space.index_of(one), space.index_of(other));
  pile.given.emplace_back(&constraint, space.index_of(one.driven ? one : other));
}

template <class T>
void Islands::deal(Pile<T>& pile, std::span<T*> Island::*list) {
  pile.sorted.resize(pile.given.size());
  const std::span<T*> all(pile.sorted);
  // Each list first grows from the start of the pile, only to be counted.
  for (auto& [constraint, island] : pile.given) {
    Index& number = numbers_[groups_.find(island)];
    if (number == no_island) {
      number = Index(islands_.size());
      islands_.emplace_back();
    }
    island = number;
    islands_[island].*list = all.first((islands_[island].*list).size() + 1);
  }
  std::size_t start = 0;
  for (Island& island : islands_) start += std::exchange(island.*list, all.subspan(start, 0)).size();
  for (const auto& [constraint, island] : pile.given) {
    std::span<T*>& own = islands_[island].*list;
    own = {own.data(), own.size() + 1};
    own.back() = constraint;
  }
  pile.given.clear();
}

void Islands::cut_into_runs() {
  runs_.clear();
  std::size_t load = constraints_in_a_job;
  for (Index island = 0; island < islands_.size(); ++island) {
    if (load >= constraints_in_a_job) {
      runs_.push_back({island, island});
      load = 0;
    }
    ++runs_.back().end;
    load += islands_[island].size();
  }
}

}  // namespace troupe::physics
