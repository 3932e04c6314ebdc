// Where turns leave their outputs for the commit. There is a lane for each thread; a host borrows one while it runs.
//
// Which lane a turn gets is chance. Every entry carries its Order, and the commit sorts by that.
#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>

#include <troupe/world.hpp>

#include "model/blueprint.hpp"
#include "model/object.hpp"
#include "model/post.hpp"
#include "model/probe.hpp"

namespace troupe::detail {

class Table;

template <class T>
struct Ordered {
  Order order;
  T what;
};

template <class T>
using Log = std::vector<Ordered<T>>;

/// Of entries in order, the first that is by the same object as the call; or null.
template <class T>
const Ordered<T>* entry_of_object(const std::vector<Ordered<T>*>& entries, Order call) {
  const auto found = std::ranges::lower_bound(entries, call >> call_bits << call_bits, {}, &Ordered<T>::order);
  return found != entries.end() && same_object((*found)->order, call) ? *found : nullptr;
}

/// A crash, a die or a kill.
struct Ending {
  Slot slot;
  Fate fate;
};

struct Spawn {
  Ref ref;
  Ref parent;
  Random random;
  Blueprint blueprint;
};

/// An address that can be kept.
struct Destination {
  explicit Destination(const Address& to) : ref(to.ref), name(to.name), by_name(to.by_name) {}
  Address address() const { return by_name ? Address(name) : Address(ref); }

  Ref ref;
  std::string name;
  bool by_name;
};

struct Control {
  enum class Verb : std::uint8_t { watch, pause, resume, quit };
  Verb verb;
  Slot by;
  Destination target;  ///< For pause and resume, the tag as a name.
};

/// A letter whose receiver was not alive when it was sent, but may be by the end of the commit.
struct Stray {
  Letter letter;
  Destination to;
};

struct Broadcast {
  Letter letter;
  std::string tag;
};

/// A message that reached an inbox and will never be read.
struct Bounce {
  Ref sender;
  Slot receiver;
  const RecordType* type;
  Order letter;
};

struct Crashed {
  Slot slot;
  Crash crash;
};

/// A turn that took more than its share, with what it takes to make a crash of it afterwards.
struct Overdraft {
  Slot slot;
  Random random;
  std::string during;
  Problem problem;
  Int handled = 0;
  Int skipped = 0;
  std::vector<Bounce> inbox;
};

/// Keeps a huge value from becoming infinite on its way to a figure.
inline float narrow(Number value) { return std::isnan(value) ? 0 : float(std::clamp(value, -1e30, 1e30)); }
inline Figure::Point to_point(Vec vec) { return {narrow(vec.x), narrow(vec.y)}; }

/// Before it is placed, `figure.at` is measured from its owner's position.
struct Drawn {
  Figure figure;
  Vec at;
};

struct Framed {
  Ref owner;
  draw::Camera camera;
};

/// An object has gained or lost a component.
struct Membership {
  Table* table;
  Slot slot;
  bool joined;
};

struct alignas(64) Lane {
  /// One is filled while the other, from the tick before, is read.
  Outbox& outbox(Tick sent_in) { return outboxes[static_cast<std::size_t>(sent_in) % 2]; }
  void clear_logs() {
    const auto clear = [](auto&... logs) { (logs.clear(), ...); };
    clear(endings, spawns, controls, strays, broadcasts, bounces, prints, crashes, draws, cameras, sounds, memberships,
          unused_slots, overdrafts, marks, host_times, turn_times);
  }

  std::atomic<bool> borrowed = false;
  std::atomic<Slot> playing = no_slot;  ///< For a watchdog.
  std::array<Outbox, 2> outboxes;
  Log<Ending> endings;
  Log<Spawn> spawns;
  Log<Control> controls;
  Log<Stray> strays;
  Log<Broadcast> broadcasts;
  Log<Bounce> bounces;
  Log<std::string> prints;
  Log<Crashed> crashes;
  Log<Overdraft> overdrafts;
  Log<Drawn> draws;
  Log<Framed> cameras;
  Log<std::uint32_t> sounds;
  std::vector<Membership> memberships;
  std::vector<Slot> unused_slots;
  Totals totals;

  // For probes.
  Log<Mark> marks;
  std::vector<HostSpan> host_times;
  std::vector<TurnTime> turn_times;

  // Working space for the host that has the lane.
  Tick last_used = 0;
  std::vector<Letter*> inboxes;
  std::vector<std::uint32_t> inbox_ends;
  std::vector<RecordView> edited;
};

}  // namespace troupe::detail
