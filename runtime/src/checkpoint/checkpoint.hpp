// A copy of a world between two ticks, and the way back to it. The world's thread only.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tick/state.hpp"

namespace troupe::detail {

/// Whatever of a State outlasts a tick. Constant once it is taken.
struct Checkpoint {
  /// Its share of the memory that the world's checkpoints hold. That of its scripts is exact, and the rest is a guess.
  Int bytes() const;

  // Members are destroyed last to first, as in a State.
  Rules rules;
  Scheduler::Image scheduler;
  Mailroom::Image mailroom;
  Ledger ledger;
  std::vector<Object> objects;  ///< By slot, as is the next.
  std::vector<Beginning> beginnings;
  std::vector<Table::Image> tables;
  std::vector<DeclaredSystem> systems;
  Output output;

  std::uint64_t world = 0;
  /// Objects that wait in C++ coroutines, whose frames cannot be copied. They must be found as they were left.
  std::vector<Slot> pinned;
  std::string refusal;  ///< Why it can never be restored, if that is so.
  mutable Int bytes_beside_scripts = 0;
};

std::shared_ptr<const Checkpoint> take_checkpoint(const State& state, Executor& executor);
/// Why a restore would be refused, at once or after a few ticks. Empty if none would be.
std::string obstacle_to(const Checkpoint& checkpoint);
/// Throws Error, and changes nothing, if the result would not be exact.
void restore(State& state, const Checkpoint& checkpoint, Executor& executor);

/// Slots are handed out by chance, so a ref from before a restore may have the wrong one for an object that has been
/// born again since. These give it the right one.
Ref ref_after_restore(const Population& population, Ref ref);
void mend_refs_after_restore(const Population& population, AnyRecord& record);

}  // namespace troupe::detail
