// The private side of an object. Its host touches it during turns, and the world during the commit.
#pragma once

#include <coroutine>
#include <memory>
#include <set>

#include <troupe/detail/kind_declaration.hpp>

#include "model/ids.hpp"

namespace troupe::detail {

/// Something that another layer keeps with an object or a host, such as a script's variables.
class Belongings {
 public:
  virtual ~Belongings() = default;
  /// The script line that is running, if any is.
  virtual Problem running_at() const { return {}; }
  /// A hint: the owner's turn is next.
  virtual void fetch_ahead() const {}
};

/// Times here are ages, not ticks, so they stand still during a pause at no cost.
struct RunningTimer {
  Timer id;
  Tick due;
  Tick period;  ///< 0 for a timer that fires once.
  AnyRecord message;
};

/// One behaviour's sequence, and what it waits for.
struct Strand {
  std::unique_ptr<Routine> routine;
  std::unique_ptr<Routine> successor;  ///< Set by a switch.
  Tick due = 0;
  const RecordType* awaited = nullptr;
  Received<AnyRecord> caught;
  std::coroutine_handle<> innermost;  ///< Where a C++ sequence goes on from.
  CallSite site;                      ///< The same, in the source.
};

/// A letter that waits for a paused object, and so must outlive its outbox.
struct Parcel {
  Order order;
  Ref from;
  AnyRecord message;
};

/// What an object has pending. Most members of a crowd have none.
struct Agenda {
  std::vector<RunningTimer> timers;  ///< As they were set.
  Timer last_timer = 0;
  std::vector<Strand> strands;  ///< One for each behaviour.
  std::vector<Parcel> parcels;
};

/// An object's bonds with others. Turns only read them. Refs sort in object order, which the sets rely on.
struct Ties {
  std::vector<std::string> tags;  ///< Beyond those of its kind.
  std::set<Ref> watchers;
  std::size_t watchers_after_sweep = 0;
  std::set<Ref> linked_children;
  std::vector<Tick> crash_ticks;  ///< Of its predecessors.
};

/// Why an object went. If several hold, the first counts.
enum class Fate : std::uint8_t { crashed, died, killed, replaced, missing };

/// What a turn needs of an object. It fills one cache line.
struct alignas(64) Object {
  Agenda& open_agenda() { return agenda ? *agenda : *(agenda = std::make_unique<Agenda>()); }

  AnyRecord data;
  Tick epoch = 0;  ///< Age is the tick minus this. A pause pushes it back.
  Random random;
  std::unique_ptr<Belongings> script;
  std::unique_ptr<Agenda> agenda;
};

/// What the world keeps on an object, for its death or restart.
struct alignas(64) Dossier {
  Ties& open_ties() { return ties ? *ties : *(ties = std::make_unique<Ties>()); }

  AnyRecord data_at_birth;
  Ref parent;
  std::unique_ptr<Ties> ties;
  Fate fate = Fate::missing;
  bool killed = false;
  bool linked = false;
};

}  // namespace troupe::detail
