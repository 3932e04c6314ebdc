// Fetches what scripted objects will need in their turns, while those before them take theirs. The host's thread.
#pragma once

#include "base/prefetch.hpp"
#include "store/object.hpp"

namespace troupe::detail {

/// An object leads to its parts by a chain of pointers. Each of these fetches one link, and can use the one before.
inline void prefetch_first_links(const Object& object) {
  if (!object.script) return;
  prefetch(object.script.get(), sizeof(ScriptState) + cache_line);
  prefetch(object.pending.get());
  prefetch(object.data.data());
}

inline void prefetch_second_links(const Object& object) {
  if (object.script) object.script->footprint.prefetch();
  if (!object.pending) return;
  if (!object.pending->sequences.empty()) prefetch(object.pending->sequences.data(), sizeof(SequenceState));
  if (const Timers* timers = object.timers()) prefetch(timers, sizeof(Timers));
}

inline void prefetch_third_links(const Object& object) {
  if (const Timers* timers = object.timers()) timers->prefetch();
}

}  // namespace troupe::detail
