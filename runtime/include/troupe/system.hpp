// Systems: C++ functions over whole component tables. They are called one at a time, in the commit, on the world's
// thread.
#pragma once

#include <functional>
#include <string>
#include <tuple>
#include <type_traits>

#include <troupe/limits.hpp>
#include <troupe/snapshot.hpp>

namespace troupe {

namespace detail {
struct SystemAccess;
}

/// What a system that keeps its own copy of the tables must hear of, so that it need not read them all in every tick.
/// A world has one such list, which physics takes.
struct Watchlist {
  std::vector<const RecordType*> members;  ///< Whoever has one of these is watched.
  std::vector<const RecordType*> details;  ///< These count too, but only for those.
};

/// An object that is attached, and the one at the far end of its chain.
struct Attachment {
  Ref rider;
  Ref carrier;

  bool operator==(const Attachment&) const = default;
};

/// What a system works on: the state as this tick's turns, deaths and spawns have left it, before it is published.
/// References to components last until the system returns.
///
///     catalog.system("drift", [](Tables& tables) {
///       tables.update<Position, const Drift>([](Ref, Position& at, const Drift& drift) { at.x += drift.speed; });
///     });
class Tables : public Snapshot {
 public:
  Tables(const detail::Store& store, detail::SystemAccess& access) : Snapshot(store, true), access_(&access) {}

  /// Throws Error if the object is not alive or has no such component.
  template <IsRecord T>
  T& edit(Ref object) {
    return *static_cast<T*>(edit(object, type_of<T>()));
  }
  /// Adds the component, or overwrites it. Throws Error if the object is not alive.
  void set(Ref object, RecordView component);
  /// As each(), but leaves out paused objects, and hands over for writing the components that are not const.
  template <IsRecord... Ts, class Visit>
  void update(Visit&& visit) {
    for (const Ref object : with<std::remove_const_t<Ts>...>()) {
      if (!paused(object)) visit(object, access<Ts>(object)...);
    }
  }
  /// As update(), on all the threads and in no order. A visit may change only what it is handed: edit, set, send and
  /// warn throw Error, and any other read sees the last tick, as a turn's does. If visits throw, the others still run,
  /// and then the first object's exception comes out here.
  template <IsRecord... Ts, class Visit>
  void update_in_parallel(const Visit& visit) {
    walk({&type_of<std::remove_const_t<Ts>>()...}, {!std::is_const_v<Ts>...}, [&](Ref object, void* const* rows) {
      std::apply(visit, std::tuple<Ref, Ts&...>{object, *static_cast<Ts*>(*rows++)...});
    });
  }
  /// Calls the job with each number below `jobs`, on any threads, and waits. It is for work on the system's own data: a
  /// job may read these tables, but edit, set, send and warn throw Error. One job should be some tens of microseconds.
  void in_parallel(std::size_t jobs, const std::function<void(std::size_t)>& job);
  /// Mail with no sender. It arrives in the next tick, after the mail from objects.
  void send(const Address& to, RecordView message);
  /// Reports something that is wrong but stops nothing.
  void warn(std::string text);
  /// What a system writes must keep within these too.
  const Limits& limits() const;

  /// Moves attached objects to their places now, as is done after the last system, and lists them in object order.
  std::vector<Attachment> place_attached();
  /// Empties changes(), of what this system has written too.
  void forget_changes();

 private:
  void* edit(Ref object, const RecordType& component);
  void walk(const std::vector<const RecordType*>& components, const std::vector<bool>& written,
            const std::function<void(Ref, void* const*)>& visit);
  template <class T>
  T& access(Ref object) {
    if constexpr (std::is_const_v<T>) {
      return read<std::remove_const_t<T>>(object);
    } else {
      return edit<T>(object);
    }
  }

  detail::SystemAccess* access_;
};

/// Each world works with its own copy, so a system may keep state. One that throws ends the run.
using System = std::function<void(Tables&)>;

}  // namespace troupe
