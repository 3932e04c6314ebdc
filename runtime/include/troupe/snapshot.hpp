// Everyone's public state. During turns any number of objects read it at once; between ticks, the World's caller may.
#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <troupe/record.hpp>

namespace troupe {

namespace detail {
struct Store;
}

class Tables;

/// The world as the previous tick left it. Lists come in object order. Pointers and references last until the end of
/// the turn, so look again after a wait.
///
///     if (const auto* health = me.world().find<Health>("player")) show(health->hp);
class Snapshot {
 public:
  explicit Snapshot(const detail::Store& store, bool draft = false) : store_(&store), draft_(draft) {}

  /// The tick being played, or between ticks the last one.
  Tick tick() const;
  /// The living object at this address, or an empty ref.
  Ref get(const Address& who) const;
  bool alive(Ref object) const { return bool(get(object)); }
  bool paused(Ref object) const;
  /// A dead object keeps its name and kind for one more tick; after that they are "".
  std::string name(Ref object) const;
  std::string_view kind(Ref object) const;
  bool has_tag(Ref object, std::string_view tag) const;

  /// The object's component, or null if it has none or is not alive.
  template <IsRecord T>
  const T* find(const Address& who) const {
    return static_cast<const T*>(find(who, type_of<T>()));
  }
  /// As find, but throws Error in place of giving null.
  template <IsRecord T>
  const T& read(const Address& who) const {
    return *static_cast<const T*>(read(who, type_of<T>()));
  }

  std::vector<Ref> tagged(std::string_view tag) const;
  /// The objects that have all of these components.
  template <IsRecord... Ts>
  std::vector<Ref> with() const {
    return with({&type_of<Ts>()...});
  }
  /// Joins component tables: calls visit(ref, components...) for each object that has them all.
  template <IsRecord... Ts, class Visit>
  void each(Visit&& visit) const {
    for (const Ref object : with<Ts...>()) visit(object, read<Ts>(object)...);
  }
  /// The objects whose Position is no further than `radius` from `centre`.
  std::vector<Ref> near(Vec centre, Number radius) const;

  /// For records that only a script declares: a new one at its defaults, and a copy of a component (empty if absent).
  AnyRecord make(std::string_view record) const;
  AnyRecord find(const Address& who, std::string_view component) const;

  /// The revision of the model that this world plays by: an older one in the replay of an older recording.
  Int model() const;
  /// This world's own copy of a system, with all that it remembers; or null.
  const std::function<void(Tables&)>* system(std::string_view name) const;
  /// Those on the catalog's Watchlist who were born, were changed or went since Tables::forget_changes.
  std::vector<Ref> changes() const;
  /// It differs whenever what they have may, so it can date a cache. A system's tables have none.
  std::optional<std::pair<Tick, std::size_t>> edition() const;

 protected:
  const void* find(const Address& who, const RecordType& component) const;
  const void* read(const Address& who, const RecordType& component) const;
  std::vector<Ref> with(const std::vector<const RecordType*>& components) const;

 private:
  const detail::Store* store_;
  bool draft_;
};

}  // namespace troupe
