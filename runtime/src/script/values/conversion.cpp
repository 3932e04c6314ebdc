// From Lua values to typed ones.
#include <troupe/builtins.hpp>

#include "script/values/names.hpp"
#include "script/values/values.hpp"

namespace troupe::detail::script {
namespace {

/// A number gets all the digits that it takes to tell 245.99999999999997 from 246.
std::string describe_refused(lua_State* lua, int index) {
  std::string usual = describe_value(lua, index);
  if (lua_type(lua, index) != LUA_TNUMBER || !Vm::of(lua).model.has_ordinary_lua()) return usual;
  const Number number = lua_tonumber(lua, index);
  return usual.ends_with(".0") && std::floor(number) != number ? fmt::format("{}", number) : usual;
}

[[noreturn, gnu::noinline]] void fail_type(lua_State* lua, int index, std::string_view name, std::string_view wanted) {
  const bool is_phrase = name.find(' ') != std::string_view::npos;
  fail("{0}{1}{0} must be {2}, not {3}", is_phrase ? "" : "'", name, wanted, describe_refused(lua, index));
}

std::string_view charged_text(lua_State* lua, int index) {
  const std::string_view text = text_at(lua, index);
  if (std::ssize(text) > 4 * Budget::bytes_per_step) Vm::of(lua).budget.charge_bytes(text.size());
  return text;
}

template <class T>
std::optional<T> scalar_at(lua_State* lua, int index) {
  const int type = lua_type(lua, index);
  if constexpr (std::is_same_v<T, Int>) {
    int is_whole = 0;
    const Int integer = type == LUA_TNUMBER ? lua_tointegerx(lua, index, &is_whole) : 0;
    if (is_whole != 0) return integer;
  } else if constexpr (std::is_same_v<T, Number>) {
    if (type == LUA_TNUMBER && !std::isnan(lua_tonumber(lua, index))) return lua_tonumber(lua, index);
  } else if constexpr (std::is_same_v<T, bool>) {
    if (type == LUA_TBOOLEAN) return lua_toboolean(lua, index) != 0;
  } else if constexpr (std::is_same_v<T, std::string>) {
    if (type == LUA_TSTRING) return std::string(charged_text(lua, index));
  } else if constexpr (std::is_same_v<T, Vec>) {
    const auto* held = held_at<VecValue>(lua, index);
    if (held == nullptr) return position_at(lua, index);
    if (!std::isnan(held->vec.x) && !std::isnan(held->vec.y)) return held->vec;
  } else {
    if (type == LUA_TNIL) return Ref();
    if (const auto* held = held_at<RefValue>(lua, index)) return held->ref;
  }
  return std::nullopt;
}

/// The length of a table whose keys are just 1 to n, or -1. `#` would not do: with holes it differs between runs.
lua_Integer sequence_length(lua_State* lua, int table) {
  see_through(lua, table);
  lua_Integer count = 0;
  lua_Integer highest = 0;
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
    ++count;
    const lua_Integer key = lua_isinteger(lua, -2) != 0 ? lua_tointeger(lua, -2) : 0;
    highest = std::max(highest, key >= 1 ? key : LUA_MAXINTEGER);
  }
  Vm::of(lua).budget.charge(count * 2);
  return highest == count ? count : -1;
}

template <class List>
std::optional<List> list_at(lua_State* lua, int index, std::string_view name) {
  if (held_at<EmptyList>(lua, index) != nullptr) return List();
  need_stack(lua);
  const bool proxy = held_at<ListProxy>(lua, index) != nullptr;
  const lua_Integer length = proxy                     ? list_length(lua, index)
                             : lua_istable(lua, index) ? sequence_length(lua, index)
                                                       : -1;
  if (length < 0) return std::nullopt;
  Vm::of(lua).budget.charge(length);
  const std::string item_name = fmt::format("each item of '{}'", name);
  List list;
  for (lua_Integer item = 1; item <= length; ++item) {
    proxy ? push_list_item(lua, index, item) : void(lua_rawgeti(lua, index, item));
    list.push_back(read_value<typename List::value_type>(lua, lua_gettop(lua), item_name));
    lua_pop(lua, 1);
  }
  return list;
}

std::optional<FieldType> scalar_type_at(lua_State* lua, int index) {
  if (lua_type(lua, index) == LUA_TNUMBER)
    return lua_isinteger(lua, index) != 0 ? FieldType::integer : FieldType::number;
  if (lua_isboolean(lua, index)) return FieldType::boolean;
  if (lua_type(lua, index) == LUA_TSTRING) return FieldType::string;
  if (held_at<VecValue>(lua, index) != nullptr) return FieldType::vec;
  if (held_at<RefValue>(lua, index) != nullptr) return FieldType::ref;
  return std::nullopt;
}

/// A table such as { 1, 2.5 } is a list of what its items are.
std::optional<FieldType> list_type_at(lua_State* lua, int table) {
  std::optional<FieldType> item;
  const lua_Integer length = sequence_length(lua, table);
  for (lua_Integer at = 1; at <= length && (at == 1 || item == FieldType::integer); ++at) {
    lua_rawgeti(lua, table, at);
    item = scalar_type_at(lua, -1);
    lua_pop(lua, 1);
  }
  return item ? std::optional(list_type(*item)) : std::nullopt;
}

}  // namespace

template <class T>
T read_value(lua_State* lua, int index, std::string_view name) {
  std::optional<T> value;
  if constexpr (is_list<T>) {
    value = list_at<T>(lua, index, name);
  } else {
    value = scalar_at<T>(lua, index);
  }
  if (!value) fail_type(lua, index, name, describe(field_type<T>(static_cast<const Value*>(nullptr))));
  return std::move(*value);
}

template Int read_value(lua_State*, int, std::string_view);
template Number read_value(lua_State*, int, std::string_view);
template bool read_value(lua_State*, int, std::string_view);
template std::string read_value(lua_State*, int, std::string_view);
template Vec read_value(lua_State*, int, std::string_view);
template Ref read_value(lua_State*, int, std::string_view);
template std::vector<Int> read_value(lua_State*, int, std::string_view);
template std::vector<Number> read_value(lua_State*, int, std::string_view);
template std::vector<bool> read_value(lua_State*, int, std::string_view);
template std::vector<std::string> read_value(lua_State*, int, std::string_view);
template std::vector<Vec> read_value(lua_State*, int, std::string_view);
template std::vector<Ref> read_value(lua_State*, int, std::string_view);

std::optional<Vec> position_at(lua_State* lua, int index) {
  const auto* record = held_at<RecordProxy>(lua, index);
  if (record == nullptr || record->type != &type_of<Position>() || !Vm::of(lua).model.has_conversations())
    return std::nullopt;
  return record_at(lua, index).as<Position>()->vec();
}

std::string_view read_text(lua_State* lua, int index, std::string_view name) {
  if (lua_type(lua, index) != LUA_TSTRING) fail_type(lua, index, name, "a string");
  return charged_text(lua, index);
}

Address read_address(lua_State* lua, int index) {
  if (lua_type(lua, index) == LUA_TSTRING) return charged_text(lua, index);
  if (const auto* held = held_at<RefValue>(lua, index)) return held->ref;
  fail_type(lua, index, "the object", "a name or a ref");
}

Value read_default(lua_State* lua, int index, std::string_view name) {
  std::optional<FieldType> type = lua_istable(lua, index) ? list_type_at(lua, index) : scalar_type_at(lua, index);
  if (const auto* empty = held_at<EmptyList>(lua, index)) type = empty->type;
  if (!type)
    fail_type(lua, index, name,
              R"(a value that gives its type, such as 1, 1.0, true, "", vec(0, 0), ref() or list(0))");
  return with_type(*type, [&]<class T>(std::type_identity<T>) { return Value(read_value<T>(lua, index, name)); });
}

void read_field(lua_State* lua, int index, const Field& field, void* record) {
  visit_field(field, record, [&]<class T>(T& held) { held = read_value<T>(lua, index, field.name); });
}

void read_listed_fields(lua_State* lua, int first, const std::vector<const Field*>& fields, AnyRecord& record) {
  const auto read = [&](const Field* const& field) {
    const int index = first + static_cast<int>(&field - fields.data());
    if (!lua_isnoneornil(lua, index)) read_field(lua, index, *field, record.data());
  };
  try {
    std::ranges::for_each(fields, read);
  } catch (const Error&) {
    // Of several mistakes, a table's first by name is the one that is told.
    std::map<std::string_view, const Field* const*> by_name;
    for (const Field* const& field : fields) by_name[field->name] = &field;
    for (const auto& entry : by_name) read(*entry.second);
    throw;
  }
}

void read_fields(lua_State* lua, int index, AnyRecord& record) {
  const int given_type = lua_type(lua, index);
  if (given_type <= LUA_TNIL) return;
  const RecordType& type = record.type();
  if (given_type == LUA_TUSERDATA && held_at<RecordProxy>(lua, index) != nullptr) {
    const AnyRecord given = record_at(lua, index);
    Vm::of(lua).budget.charge_bytes(footprint(given));
    for (const Field& field : given.type().fields()) {
      if (!field.added || type.find(field.name) != nullptr) record.set(field.name, field.get(given.data()));
    }
    return;
  }
  if (&type == &type_of<Position>() && held_at<VecValue>(lua, index) != nullptr &&
      Vm::of(lua).model.has_conversations()) {
    record = Position::at(read_value<Vec>(lua, index, type.name()));
    return;
  }
  if (given_type != LUA_TTABLE) fail_type(lua, index, "the fields of " + type.name(), "a table");
  see_through(lua, index);
  const int top = lua_gettop(lua);
  try {
    for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
      read_field(lua, top + 2, field_named(lua, type, top + 1), record.data());
    }
  } catch (const Error&) {
    // Lua's own order differs between runs, so of several mistakes the first is found again in ours.
    lua_settop(lua, top);
    each_named_entry(lua, index, type.name(),
                     [&](std::string_view key) { read_field(lua, lua_gettop(lua), type.field(key), record.data()); });
    throw;
  }
}

void each_named_entry(lua_State* lua, int table, std::string_view name,
                      const std::function<void(std::string_view)>& visit) {
  constexpr std::size_t usual_entries = 8;
  if (!lua_istable(lua, table)) fail_type(lua, table, name, "a table");
  need_stack(lua);
  see_through(lua, table);
  std::vector<std::string_view> keys;
  keys.reserve(usual_entries);
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) != LUA_TSTRING) fail("every entry of {} needs a name, as in {{ name = value }}", name);
    keys.emplace_back(read_text(lua, -2, ""));
  }
  std::ranges::sort(keys);
  const int top = lua_gettop(lua);
  for (const std::string_view key : keys) {
    push_text(lua, key);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, table);
    visit(key);
    lua_settop(lua, top);
  }
}

}  // namespace troupe::detail::script
