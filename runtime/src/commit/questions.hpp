// The world's part in conversations: who waits for whom. The world's thread only.
#pragma once

#include "commit/phases.hpp"

namespace troupe::detail {

/// Null unless the sender still waits for this question's answer, and none is on its way.
Asking* open_question(Store& store, const Envelope& question);

/// The question has been posted to the object, whose going the asker must now hear of.
void note_question(Store& store, const Envelope& question, Slot receiver);

/// Looks at the questions that were read in this tick, for those that close a ring.
void find_deadlocks(Store& store, Changes& changes, std::vector<std::string>& warnings);

}  // namespace troupe::detail
