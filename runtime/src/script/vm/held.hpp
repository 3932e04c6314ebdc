// The userdata of a VM. None owns anything outside the heap, or points at anything that changes.
#pragma once

#include <lua.hpp>

#include <troupe/record_type.hpp>

namespace troupe::detail::script {

enum class Held : std::uint8_t { ref, vec, record, list, empty_list, self, world, fork };

/// Every userdata that a script can get hold of starts with this.
struct HeldHead {
  Held held() const { return Held(held_bits); }

  std::uint64_t held_bits : 8;  ///< Windows' compilers pack only bit-fields of one type together.
  std::uint64_t serial : 56;    ///< As in a Stamp.
};
static_assert(sizeof(HeldHead) == 8, "what a script pays for a value is the same on every system");

struct RefValue {
  static constexpr Held kind = Held::ref;
  HeldHead head;
  Ref ref;
};

struct VecValue {
  static constexpr Held kind = Held::vec;
  HeldHead head;
  Vec vec;
};

/// Once the fork has returned, the user value is a table of its results.
struct ForkValue {
  static constexpr Held kind = Held::fork;
  HeldHead head;
  Int id;
  int results;
};

/// What `list(0)` gives.
struct EmptyList {
  static constexpr Held kind = Held::empty_list;
  HeldHead head;
  FieldType type;
};

/// A record. It is either a live view of a component of whoever has the turn, or a copy. A copy's bytes follow this
/// header, but for its strings and lists: each of those is the user value that has the field's number.
struct RecordProxy {
  enum class Place : std::uint8_t { my_component, message, snapshot };

  bool is_copy() const { return place != Place::my_component; }
  void* bytes() { return this + 1; }
  const void* bytes() const { return this + 1; }
  int user_value_of(const Field& field) const { return static_cast<int>(&field - type->fields().data()) + 1; }

  static constexpr Held kind = Held::record;
  HeldHead head;
  const RecordType* type;
  Place place;
  bool edited;
};

/// A list field. Its first user value is the record, or `self`, that has the field. If it is a copy, its second is the
/// items: a table, or until the first change a userdata in which they are packed as in C++.
struct ListProxy {
  static constexpr Held kind = Held::list;
  static constexpr int owner = 1;
  static constexpr int items = 2;
  HeldHead head;
  const Field* field;
};

/// No script can come by a light userdata, so there is no need to ask which sort this is.
inline HeldHead* head_at(lua_State* lua, int index) { return static_cast<HeldHead*>(lua_touserdata(lua, index)); }

/// Null if the value is anything else.
template <class T>
T* held_at(lua_State* lua, int index) {
  HeldHead* head = head_at(lua, index);
  return head != nullptr && head->held() == T::kind ? reinterpret_cast<T*>(head) : nullptr;
}

}  // namespace troupe::detail::script
