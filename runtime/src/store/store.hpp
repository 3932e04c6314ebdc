// All that a world carries from one tick to the next, but for its mail. Turns get it as const, from any thread; the
// commit has it to itself.
#pragma once

#include <troupe/world.hpp>

#include "base/sparse.hpp"
#include "population/tags.hpp"
#include "store/blueprint.hpp"
#include "store/components.hpp"
#include "store/object.hpp"
#include "store/rules.hpp"
#include "store/saved.hpp"
#include "store/spatial_index.hpp"
#include "store/test_bench.hpp"

namespace troupe::detail {

/// An object that crashed for good, kept so that a reload can give it another chance.
struct Casualty {
  Blueprint blueprint;
  Ref parent;
};

/// The part of the store that is plain values, and so goes into a checkpoint as it is.
struct Ledger {
  Tick tick = 0;
  bool ended = false;
  Totals totals;                  ///< Only those of mail and crashes. The population has the rest.
  Int steps_since_reckoning = 0;  ///< See turn/script_memory.hpp.

  Population population;
  std::vector<Lifecycle> lifecycles;  ///< By slot, as is the next.
  Sparse<Links> links;
  Tags tags;
  Saved saved;

  std::vector<Slot> woken;     ///< Born or resumed since the last turns, and so due in the next.
  std::vector<Slot> departed;  ///< Gone in the last commit. They keep their slots and names through the next.
  std::vector<Ref> changed;    ///< Those on the watchlist, but for what the drafts show. See journal.cpp.
  std::deque<Casualty> casualties;
  std::vector<Envelope> unread_questions;  ///< Those with no timeout, any of which may close a ring.
  std::optional<TestBench> test_bench;
};

struct Store : Ledger {
  explicit Store(const Rules& played_by)
      : rules(played_by), components(schema()), systems(schema().declared().systems) {
    population.change_kinds(schema());
  }

  const Schema& schema() const { return *rules.schema; }
  const Limits& limits() const { return rules.limits; }

  /// Null if nobody is at the address, or has no such component.
  const void* find(const Address& who, const RecordType& component, Version version) const {
    return who.by_name ? find_by_name(who.name, component, version) : find(who.ref, component, version);
  }
  const void* find(Ref who, const RecordType& component, Version version) const {
    const Table& rows = components[component];
    // The row comes first: most that are sought are not there, and for the rest both waits for memory overlap.
    const void* row = RefCodec::slot(who) < population.slots() ? rows.find(RefCodec::slot(who), version) : nullptr;
    return row != nullptr && population.find(who) != no_slot ? row : nullptr;
  }
  const void* find_by_name(std::string_view who, const RecordType& component, Version version) const {
    const Slot slot = population.find(who);
    const Table& rows = components[component];
    return slot == no_slot ? nullptr : rows.find(slot, version);
  }
  /// Whoever has all of the components, in object order.
  std::vector<Ref> with(const std::vector<const RecordType*>& wanted, Version version) const;
  template <class Visit>
  void each_tag(Slot slot, Visit visit) const {
    for (const std::string& tag : population.kind(slot).tags) visit(tag);
    if (const Links* own = links.find(slot)) std::ranges::for_each(own->tags, visit);
  }

  /// The shortest roster that has everyone with all of the components.
  const Roster& candidates_for(const std::vector<const RecordType*>& wanted) const;

  /// A hint, for the commit's walks over those who come and go, whose slots may lie anywhere.
  void fetch_ahead(Slot slot) const {
    prefetch_to_write(&objects[slot]);
    prefetch_to_write(&beginnings[slot], sizeof(Beginning));
    prefetch_to_write(&lifecycles[slot]);
  }
  Links& open_links(Slot slot) {
    lifecycles[slot].tied = true;
    return links.open(slot);
  }
  /// Frees all that the object has, but for its components.
  void clear(Slot slot);

  /// Adds the component, or overwrites it. Returns true if it is new.
  bool give(Slot slot, RecordView component);
  /// Enrols the object under its kind's tags and these.
  void give_tags(Slot slot, std::vector<std::string> extra);
  /// Pauses or resumes the object to match its tags.
  void apply_pauses(Slot slot);
  /// As in Population, with room made everywhere else.
  void take_free_slots(std::size_t count);

  /// For the watchlist: a change that no draft shows, such as a death or anything between ticks.
  void note_change(Slot slot) {
    if (!schema().declared().watchlist.members.empty() && watched(slot)) changed.push_back(population.ref(slot));
  }
  /// Notes the drafts that were written after the watching system ran, before publishing hides them.
  void note_late_changes();
  void forget_changes();
  bool watched(Slot slot) const;

  const Rules& rules;
  Paged<Object> objects;
  Paged<Beginning> beginnings;
  Components components;
  std::vector<DeclaredSystem> systems;  ///< This world's own copies, with whatever they remember.
  SpatialIndex spatial_index;           ///< Only a cache of the published positions.
};

}  // namespace troupe::detail
