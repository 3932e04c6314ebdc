// The module `store`.
#include <cmath>

#include <troupe/utf8.hpp>

#include "script/bindings/modules.hpp"

namespace troupe::detail::script {
namespace {

constexpr Int most_bytes_in_a_value = 1 << 20;

/// Turns a script's value into plain data. Of several things that cannot be kept, it tells the same one in every run.
class Copier {
 public:
  explicit Copier(lua_State* lua) : lua_(lua) {}

  Datum copy(int index) {
    Datum datum = datum_at(index, 0);
    if (bytes_ > most_bytes_in_a_value)
      fail("this is too large for the store; the limit is {} bytes", most_bytes_in_a_value);
    if (!refused_.empty()) fail("the store keeps plain data, and not {}", *refused_.begin());
    return datum;
  }

  Int bytes() const { return bytes_; }

 private:
  Datum refuse(std::string what) {
    refused_.insert(std::move(what));
    return {};
  }

  Datum text(std::string_view letters) {
    bytes_ += std::ssize(letters);
    if (bytes_ > most_bytes_in_a_value) return {};
    return is_utf8(letters) ? Datum{std::string(letters)} : refuse("text that is not UTF-8");
  }

  Datum datum_at(int index, int depth) {
    if ((bytes_ += bytes_of({})) > most_bytes_in_a_value) return {};
    switch (lua_type(lua_, index)) {
      case LUA_TNONE:
      case LUA_TNIL: return {};
      case LUA_TBOOLEAN: return {lua_toboolean(lua_, index) != 0};
      case LUA_TSTRING: return text(text_at(lua_, index));
      case LUA_TNUMBER:
        if (lua_isinteger(lua_, index) != 0) return {Int{lua_tointeger(lua_, index)}};
        return std::isnan(lua_tonumber(lua_, index)) ? refuse("NaN") : Datum{lua_tonumber(lua_, index)};
      case LUA_TTABLE:
        return depth < deepest_datum ? table_at(index, depth)
                                     : refuse("a table that holds itself, or is nested over 32 deep");
      case LUA_TUSERDATA: return held(index);
      default: return refuse(describe_value(lua_, index));
    }
  }

  Datum table_at(int index, int depth) {
    need_stack(lua_);
    lua_pushvalue(lua_, index);
    const int table = lua_gettop(lua_);
    see_through(lua_, table);
    Datum::Table copied;
    for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_pop(lua_, 1)) {
      if (bytes_ > most_bytes_in_a_value) break;
      Datum value = datum_at(table + 2, depth + 1);
      if (lua_isinteger(lua_, table + 1) != 0) {
        copied.emplace(Int{lua_tointeger(lua_, table + 1)}, std::move(value));
      } else if (lua_type(lua_, table + 1) != LUA_TSTRING) {
        refuse("a key that is neither a string nor an integer");
      } else if (!text(text_at(lua_, table + 1)).is_nil()) {
        copied.emplace(std::string(text_at(lua_, table + 1)), std::move(value));
      }
    }
    lua_settop(lua_, table - 1);
    return Datum::of(std::move(copied));
  }

  Datum held(int index) {
    if (const auto* vec = held_at<VecValue>(lua_, index)) return of_field(vec->vec);
    if (held_at<ListProxy>(lua_, index) != nullptr) return of_value(list_value(lua_, index));
    if (held_at<RecordProxy>(lua_, index) == nullptr) {
      return held_at<RefValue>(lua_, index) != nullptr ? of_field(Ref()) : refuse(describe_value(lua_, index));
    }
    const AnyRecord record = record_at(lua_, index);
    Datum::Table copied;
    for (const Field& field : record.type().fields()) {
      if (shows(field, record)) copied.emplace(field.name, of_value(field.get(record.data())));
    }
    return Datum::of(std::move(copied));
  }

  Datum of_value(const Value& value) {
    return std::visit([&](const auto& held) { return of_field(held); }, value);
  }

  template <class T>
  Datum of_field(const T& value) {
    bytes_ += bytes_of({});
    if constexpr (is_list<T>) {
      Datum::Table items;
      for (const typename T::value_type& item : value) items.emplace(std::ssize(items) + 1, of_field(item));
      return Datum::of(std::move(items));
    } else if constexpr (std::is_same_v<T, Ref>) {
      return refuse("a ref, which means nothing in another run");
    } else if constexpr (std::is_same_v<T, std::string>) {
      return text(value);
    } else if constexpr (std::is_same_v<T, Vec>) {
      return std::isnan(value.x) || std::isnan(value.y) ? refuse("NaN") : Datum{value};
    } else {
      return {value};
    }
  }

  lua_State* lua_;
  Int bytes_ = 0;
  std::set<std::string> refused_;
};

/// Each mod has keys of its own.
std::string key_in(lua_State* lua, const Turn& turn) {
  const std::string_view key = read_text(lua, 1, "the key");
  if (!is_utf8(key)) fail("a key of the store must be UTF-8");
  check_label(key, turn.store.limits());
  return turn.scope().mod.empty() ? std::string(key) : turn.scope().qualified(key);
}

int store_get(lua_State* lua) {
  const Turn& turn = Vm::of(lua).my_turn();
  const Datum::Table& values = turn.store.saved.values();
  const auto found = values.find(key_in(lua, turn));
  lua_settop(lua, 2);
  if (found == values.end()) return 1;
  Vm::of(lua).budget.charge_bytes(std::size_t(4 * bytes_of(found->second)));
  const Budget::Shelter sheltered(Vm::of(lua).budget);
  push_fresh_copy(lua, found->second);
  return 1;
}

int store_set(lua_State* lua) {
  Turn& turn = Vm::of(lua).my_turn();
  if (lua_gettop(lua) < 2) fail("store.set() takes a key and a value; the value nil removes the key");
  std::string key = key_in(lua, turn);
  // How far a copy gets before it is refused is chance, so one that is costs the most that any can.
  Copier copier(lua);
  Datum value;
  try {
    value = copier.copy(2);
  } catch (const Error&) {
    charge(lua, most_bytes_in_a_value / 4);
    throw;
  }
  charge(lua, copier.bytes() / 4);
  spend(turn.spent.commands, 1, turn.store.limits().commands, "commands");
  turn.weigh(price::entry + std::ssize(key) + 4 * copier.bytes());
  turn.log_call(Saving{std::move(key), std::move(value)});
  return 0;
}

}  // namespace

void open_store(lua_State* lua) { set_functions(lua, {{"get", guarded<store_get>}, {"set", guarded<store_set>}}); }

}  // namespace troupe::detail::script
