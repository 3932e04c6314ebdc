// Values as text, for errors and for printing.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "script/values/values.hpp"

namespace troupe::detail::script {
namespace {

constexpr std::size_t most_items_shown = 20;
constexpr std::size_t longest_string_shown = 80;
constexpr int deepest_table_shown = 3;

std::string shown(lua_State* /*lua*/, Int value) { return std::to_string(value); }
std::string shown(lua_State* /*lua*/, bool value) { return value ? "true" : "false"; }

std::string shown(lua_State* /*lua*/, Number value) {
  if (std::isnan(value)) return "NaN";
  const std::string text = fmt::format("{:.14g}", value);
  return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
}

std::string shown(lua_State* /*lua*/, std::string_view value) {
  return fmt::format("\"{}{}\"", value.substr(0, longest_string_shown),
                     value.size() > longest_string_shown ? "..." : "");
}

std::string shown(lua_State* lua, Vec value) {
  return fmt::format("vec({}, {})", shown(lua, value.x), shown(lua, value.y));
}

std::string shown(lua_State* lua, Ref value) {
  if (!value) return "ref()";
  const std::string name = Snapshot(Vm::of(lua).turn->store).name(value);
  return fmt::format("ref({})", name.empty() ? "?" : name);
}

std::string braced(std::vector<std::string> items) {
  if (items.size() > most_items_shown) {
    items.resize(most_items_shown);
    items.emplace_back("...");
  }
  return items.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(items, ", "));
}

template <class T>
std::string shown(lua_State* lua, const std::vector<T>& list) {
  std::vector<std::string> items;
  for (std::size_t at = 0; at < std::min(list.size(), most_items_shown + 1); ++at)
    items.push_back(shown(lua, list[at]));
  return braced(std::move(items));
}

std::string shown(lua_State* lua, const Field& field, const void* record) {
  return visit_field(field, record, [&](const auto& value) { return shown(lua, value); });
}

std::string shown_held(lua_State* lua, int index, Held held) {
  if (held == Held::ref) return shown(lua, held_at<RefValue>(lua, index)->ref);
  if (held == Held::vec) return shown(lua, held_at<VecValue>(lua, index)->vec);
  if (held == Held::record) return describe_record(lua, record_at(lua, index));
  if (held == Held::fork) return "a fork";
  if (held != Held::list) return held == Held::self ? "self" : held == Held::world ? "world" : "{}";
  return std::visit([&](const auto& list) { return shown(lua, list); }, list_value(lua, index));
}

std::string shown_value(lua_State* lua, int index, int depth);

std::string shown_contents(lua_State* lua, int table, int depth) {
  std::size_t count = 0;
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) ++count;
  if (count > most_items_shown * 5 || (count > 0 && depth >= deepest_table_shown)) return "{ ... }";
  std::vector<std::string> items;
  for (; lua_rawgeti(lua, table, std::ssize(items) + 1) != LUA_TNIL; lua_pop(lua, 1)) {
    items.push_back(shown_value(lua, lua_gettop(lua), depth + 1));
  }
  const auto listed = std::ssize(items);
  for (; lua_next(lua, table) != 0; lua_pop(lua, 1)) {
    const int key = lua_gettop(lua) - 1;
    if (lua_isinteger(lua, key) != 0 && lua_tointeger(lua, key) >= 1 && lua_tointeger(lua, key) <= listed) continue;
    const std::string name = lua_type(lua, key) == LUA_TSTRING
                                 ? std::string(text_at(lua, key).substr(0, longest_string_shown))
                                 : '[' + shown_value(lua, key, deepest_table_shown) + ']';
    items.push_back(name + " = " + shown_value(lua, key + 1, depth + 1));
  }
  std::sort(items.begin() + listed, items.end());
  return braced(std::move(items));
}

std::string shown_table(lua_State* lua, int table, int depth) {
  lua_pushvalue(lua, table);
  see_through(lua, lua_gettop(lua));
  std::string text = shown_contents(lua, lua_gettop(lua), depth);
  lua_pop(lua, 1);
  return text;
}

std::string shown_value(lua_State* lua, int index, int depth) {
  need_stack(lua);
  switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return "nil";
    case LUA_TBOOLEAN: return shown(lua, lua_toboolean(lua, index) != 0);
    case LUA_TNUMBER:
      return lua_isinteger(lua, index) != 0 ? shown(lua, Int{lua_tointeger(lua, index)})
                                            : shown(lua, lua_tonumber(lua, index));
    case LUA_TSTRING: return shown(lua, text_at(lua, index));
    case LUA_TTABLE: return shown_table(lua, index, depth);
    case LUA_TUSERDATA: return shown_held(lua, index, head_at(lua, index)->held());
    default: return fmt::format("a {}", luaL_typename(lua, index));
  }
}

}  // namespace

std::string describe_value(lua_State* lua, int index) { return shown_value(lua, lua_absindex(lua, index), 0); }

std::string describe_record(lua_State* lua, RecordView record) {
  std::vector<std::string> items;
  for (const Field& field : record.type->fields()) {
    if (shows(field, record)) items.push_back(field.name + " = " + shown(lua, field, record.data));
  }
  std::ranges::sort(items);
  return record.type->name() + ' ' + braced(std::move(items));
}

}  // namespace troupe::detail::script
