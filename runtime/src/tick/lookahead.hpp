// Fetches what objects will need in their turns, while those before them take theirs. The host's thread.
#pragma once

#include "base/prefetch.hpp"
#include "mail/agenda.hpp"
#include "records/fields.hpp"
#include "store/store.hpp"

namespace troupe::detail {

/// An object leads to its script, timers and sequences by chains of pointers. Each of these fetches one link, and can
/// use the one before.
inline void prefetch_first_links(const Object& object) {
  if (object.pending) prefetch(object.pending.get(), sizeof(Pending));
  if (object.script) prefetch(object.script.get(), sizeof(ScriptState) + cache_line);
  if (object.data) prefetch(object.data.data());
}

inline void prefetch_second_links(const Object& object) {
  if (object.script && !object.script->leaves_vm_alone()) object.script->footprint.prefetch();
  if (!object.pending) return;
  if (const Timers* timers = object.timers()) prefetch(timers, sizeof(Timers));
  const SequenceState& first = object.pending->sequences[0];
  const void* next = first.innermost ? first.innermost.address() : first.routine.get();
  if (next != nullptr) prefetch(next, 2 * cache_line);
}

inline void prefetch_third_links(const Object& object) {
  if (const Timers* timers = object.timers()) timers->prefetch();
}

/// One who keeps a ref in a var most likely follows that object, and reads a component that it has itself.
[[gnu::noinline]] inline void prefetch_followed(const Store& store, const Kind& kind, const Object& object) {
  if (!object.data || &object.data.type() != kind.data.get()) return;
  const Ref followed = member<Ref>(*kind.first_ref, object.data.data());
  const Slot slot = RefCodec::slot(followed);
  if (slot >= store.population.slots()) return;
  prefetch(&store.population.ref(slot));
  if (!kind.components.empty())
    prefetch(store.components[kind.components.front().type()].find(slot, Version::published));
}

/// Neighbours are mostly alike, so beside an object that has no chains, none are followed.
inline void look_ahead(const Store& store, const Agenda::Entry* playing) {
  constexpr std::size_t lead = 3;  // The shortest turns, three in a row, last as long as a miss.
  prefetch(playing[Agenda::horizon].object);
  if (!playing->object->pending && !playing->object->script) return;
  prefetch_first_links(*playing[3 * lead].object);
  prefetch_second_links(*playing[2 * lead].object);
  prefetch_third_links(*playing[lead].object);
  if (const Kind& kind = store.population.kind(playing->slot); kind.first_ref != nullptr) {
    prefetch_followed(store, kind, *playing[lead].object);
  }
}

}  // namespace troupe::detail
