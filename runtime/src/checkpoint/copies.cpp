#include "checkpoint/copies.hpp"

namespace troupe::detail {
namespace {

template <class T>
std::unique_ptr<T> copy_if_any(const std::unique_ptr<T>& part) {
  return part ? std::make_unique<T>(*part) : nullptr;
}

SequenceState copy_of(const SequenceState& sequence, CopyFor purpose) {
  return {sequence.routine ? sequence.routine->copy(purpose) : nullptr,
          sequence.successor ? std::make_unique<SequenceState>(copy_of(*sequence.successor, purpose)) : nullptr,
          sequence.due,
          sequence.awaited,
          copy_if_any(sequence.conversation),
          sequence.innermost,
          sequence.site};
}

std::unique_ptr<Pending> copy_of(const Pending& pending, CopyFor purpose) {
  auto copy = std::make_unique<Pending>();
  copy->timers = copy_if_any(pending.timers);
  copy->seal = pending.seal;
  copy->sequences = SmallArray<SequenceState>(pending.sequences.size());
  for (std::size_t at = 0; at < pending.sequences.size(); ++at)
    copy->sequences[at] = copy_of(pending.sequences[at], purpose);
  if (!pending.forks) return copy;
  opened(copy->forks).last_number = pending.forks->last_number;
  for (const auto& fork : pending.forks->all) {
    copy->forks->all.push_back(std::make_unique<Fork>(
        Fork{fork->id, fork->behaviour, copy_of(fork->state, purpose), fork->joiners, fork->ended}));
  }
  return copy;
}

}  // namespace

Object copy_of(const Object& object, CopyFor purpose) {
  return {object.data, object.epoch, object.random, object.script ? object.script->copy(purpose) : nullptr,
          object.pending ? copy_of(*object.pending, purpose) : nullptr};
}

}  // namespace troupe::detail
