// All of a world. A tick has two halves: turns, in which hosts on many threads read this and write only to their own
// objects and lanes, and the commit, in which one thread has it all.
#pragma once

#include <optional>

#include "model/near.hpp"
#include "model/packing.hpp"
#include "model/sorting.hpp"
#include "model/table.hpp"
#include "model/tags.hpp"
#include "model/turn.hpp"

namespace troupe::detail {

struct alignas(64) Host {
  explicit Host(State& state) : turn(state) {}
  Turn turn;
};

/// An object that crashed for good, kept so that a reload can give it another chance.
struct Casualty {
  Blueprint blueprint;
  Ref parent;
};

struct State {
  State(std::shared_ptr<const Schema> of_schema, const WorldOptions& with_options, const Limits& with_limits);

  /// Throws Error if the record cannot be used in this world.
  Table& table(const RecordType& type) const {
    schema->require(type);
    return *tables[type.id()];
  }
  /// Null if nobody is at the address, or has no such component.
  const void* find(const Address& who, const RecordType& component, Version version) const;
  /// Whoever has all of the components, in object order.
  std::vector<Ref> with(const std::vector<const RecordType*>& components, Version version) const;
  /// For the commit: adds the component, or overwrites it. Returns true if it is new.
  bool give(Slot slot, RecordView component) const;
  /// A hint, for the commit: this object is about to be born or to go.
  void fetch_ahead(Slot slot) const;
  template <class Visit>
  void each_tag(Slot slot, Visit visit) const {
    for (const std::string& tag : population[slot].kind->tags) visit(tag);
    if (!dossiers[slot].ties) return;
    for (const std::string& tag : dossiers[slot].ties->tags) visit(tag);
  }
  /// Makes room everywhere for the slots that were reserved.
  void take_reservations();
  void open_tables();
  /// Gives the object a turn in the next tick.
  void wake(Slot slot);

  /// The entries of one log from every lane, in order. They stay in their lanes until the commit ends.
  template <class T>
  std::vector<Ordered<T>*> gather(Log<T> Lane::*log) const {
    std::vector<Ordered<T>*> sorted;
    for (const auto& lane : lanes) {
      for (Ordered<T>& entry : *lane.*log) sorted.push_back(&entry);
    }
    if (sorted.size() > 1) sort_by(sorted, [](const Ordered<T>* entry) { return entry->order; });
    return sorted;
  }

  // Members are destroyed last to first: objects need their hosts' script machines, and all need the schema.
  std::shared_ptr<const Schema> schema;
  /// From before reloads. C++ objects live on through those, and may point into what their packages had set up.
  std::vector<std::shared_ptr<const Schema>> earlier_schemas;
  /// Of schemas that have been let go. Any C++ object may still hold such a record.
  std::vector<std::shared_ptr<const RecordType>> earlier_records;
  WorldOptions options;
  Limits limits;
  Tick tick = 0;
  bool ended = false;
  Probes probes;
  Allowance bytes{1024};
  Allowance steps{10'000};
  /// A watchdog holds this while it reads a name, and the commit passes through it before it changes any.
  mutable std::mutex watched;
  const std::string* running_system = nullptr;  ///< Under that lock.

  std::optional<Packing> packing;
  std::vector<std::unique_ptr<Host>> hosts;
  std::vector<Tick> host_due;  ///< The earliest `due` of each host's slots.
  std::vector<std::unique_ptr<Lane>> lanes;

  Population population;
  Paged<Object> objects;
  Paged<Dossier> dossiers;
  std::vector<Tick> due;                       ///< For each slot, the next tick in which it has a turn without mail.
  std::vector<std::unique_ptr<Table>> tables;  ///< By record id.
  Tags tags;
  mutable Whereabouts whereabouts;
  std::vector<DeclaredSystem> systems;

  std::vector<std::pair<Ref, AnyRecord>> input;
  std::vector<Slot> woken;
  std::vector<Slot> newborn;           ///< In this commit.
  std::vector<Slot> departed;          ///< In this commit, in order of going.
  std::vector<Slot> departed_earlier;  ///< In the commit before.
  std::deque<Casualty> casualties;
  std::uint64_t letters_from_world = 0;  ///< In this tick: it numbers input, notices and systems' mail.
  std::vector<RecordView> edited_by_system;

  Log<Drawn> frozen_draws;  ///< The last draws of paused objects.
  Log<Framed> frozen_cameras;
  draw::Camera camera;
  TickOutput output;
};

}  // namespace troupe::detail
