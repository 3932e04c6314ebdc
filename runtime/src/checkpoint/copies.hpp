// A deep copy of an object's private side. It throws whatever the copy of a C++ kind's struct does.
#pragma once

#include "store/object.hpp"

namespace troupe::detail {

/// A sequence that cannot be copied is left with no routine.
Object copy_of(const Object& object, CopyFor purpose);

/// Visits the same sequence in an object and in its copy, for each of them and each successor.
template <class Original, class Visit>
void each_pair_of_sequences(Original& original, Pending& copy, Visit visit) {
  const auto visit_both = [&](auto& one, SequenceState& other) {
    visit(one, other);
    if (one.successor) visit(*one.successor, *other.successor);
  };
  for (std::size_t at = 0; at < copy.sequences.size(); ++at) visit_both(original.sequences[at], copy.sequences[at]);
  for (std::size_t at = 0; copy.forks && at < copy.forks->all.size(); ++at) {
    visit_both(original.forks->all[at]->state, copy.forks->all[at]->state);
  }
}

}  // namespace troupe::detail
