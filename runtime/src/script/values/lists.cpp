// List fields as Lua values. Indexing, `#`, `ipairs` and the table library all work on the field itself: a C++ vector
// if the list is the object's own, and otherwise the items that its proxy holds.
#include <cstring>

#include "script/values/values.hpp"

namespace troupe::detail::script {
namespace {

const Field& field_of_list(lua_State* lua, int proxy) {
  return *static_cast<ListProxy*>(lua_touserdata(lua, proxy))->field;
}

/// Calls visit(std::type_identity<Item>{}).
template <class Visit>
void with_item_type(const Field& field, Visit visit) {
  with_type(field.type, [&]<class List>(std::type_identity<List>) {
    if constexpr (is_list<List>) visit(std::type_identity<typename List::value_type>());
  });
}

/// Pushes one value: the items, or else the owner. Returns the owner's data if the list lies there.
const void* push_home(lua_State* lua, int proxy) {
  if (lua_getiuservalue(lua, proxy, ListProxy::items) != LUA_TNIL) return nullptr;
  lua_pop(lua, 1);
  lua_getiuservalue(lua, proxy, ListProxy::owner);
  return live_data(lua, -1);
}

/// Calls visit(items) with whatever has their size() and [], or visit() if they are in the table on top of the stack.
template <class Visit>
void visit_items(lua_State* lua, int proxy, Visit visit) {
  const Field& field = field_of_list(lua, proxy);
  const void* live = push_home(lua, proxy);
  if (live == nullptr && lua_istable(lua, -1)) return visit();
  with_item_type(field, [&]<class Item>(std::type_identity<Item>) {
    if (live != nullptr) return visit(member<std::vector<Item>>(field, live));
    if constexpr (std::is_trivially_copyable_v<Item>) {
      visit(std::span(static_cast<const Item*>(lua_touserdata(lua, -1)), lua_rawlen(lua, -1) / sizeof(Item)));
    }
  });
}

/// An empty ref is nil to a script, and a table of items keeps its count at 0 for that reason.
lua_Integer count_in_table(lua_State* lua) {
  lua_rawgeti(lua, -1, 0);
  const lua_Integer count = lua_tointeger(lua, -1);
  lua_pop(lua, 1);
  return count;
}

void set_count(lua_State* lua, lua_Integer count) {
  lua_pushinteger(lua, count);
  lua_rawseti(lua, -2, 0);
}

template <class Items>
void push_table_of(lua_State* lua, const Items& items) {
  const Budget::Exemption exempt(Vm::of(lua).budget);
  lua_createtable(lua, static_cast<int>(items.size()), 1);
  set_count(lua, std::ssize(items));
  for (lua_Integer place = 0; const auto& item : items) {
    push_value(lua, item);
    lua_rawseti(lua, -2, ++place);
  }
}

/// Pushes a copy's items as a table, which can be changed.
void push_unpacked(lua_State* lua, int proxy) {
  visit_items(lua, proxy, [&](const auto&... packed) {
    if constexpr (sizeof...(packed) > 0) {
      push_table_of(lua, packed...);
      lua_pushvalue(lua, -1);
      lua_setiuservalue(lua, proxy, ListProxy::items);
    }
  });
}

int get_length(lua_State* lua) {
  lua_pushinteger(lua, list_length(lua, 1));
  return 1;
}

int get_item(lua_State* lua) {
  push_list_item(lua, 1, lua_type(lua, 2) == LUA_TNUMBER ? lua_tointeger(lua, 2) : 0);
  return 1;
}

/// Checks a change to a list, and then makes it with pop() or put(item).
template <class Item, class Pop, class Put>
void change_list(lua_State* lua, const std::string& name, Int at, Int length, Pop pop, Put put) {
  if (lua_isnil(lua, 3) && (at >= length || (at == 0 && length == 0))) {
    if (at == length && length > 0) pop();
    return;
  }
  const Limits& limits = Vm::of(lua).my_turn().store.limits();
  if (at < 1 || at > length + 1) fail("'{}' has {} items, so there is no place {}", name, length, at);
  if (at > limits.list_items) fail("'{}' is full; the limit (list_items) is {}", name, limits.list_items);
  Item item = read_value<Item>(lua, 3, name);
  if constexpr (std::is_same_v<Item, std::string>) check_field({name, FieldType::string, 0}, &item, limits);
  put(std::move(item));
}

template <class Item>
void change_vector(lua_State* lua, const std::string& name, Int at, std::vector<Item>& list) {
  const auto put = [&](Item item) {
    at > std::ssize(list) ? list.push_back(std::move(item)) : void(list[std::size_t(at - 1)] = std::move(item));
  };
  change_list<Item>(
      lua, name, at, std::ssize(list), [&] { list.pop_back(); }, put);
}

template <class Item>
void change_table(lua_State* lua, const std::string& name, Int at) {
  push_unpacked(lua, 1);
  const Int length = count_in_table(lua);
  const auto pop = [&] {
    lua_pushnil(lua);
    lua_rawseti(lua, -2, length);
    set_count(lua, length - 1);
  };
  const auto put = [&](const Item& item) {
    const Budget::Exemption exempt(Vm::of(lua).budget);
    push_value(lua, item);
    lua_rawseti(lua, -2, at);
    set_count(lua, std::max(length, at));
  };
  change_list<Item>(lua, name, at, length, pop, put);
}

int set_item(lua_State* lua) {
  const Field& field = field_of_list(lua, 1);
  const Int at = read_value<Int>(lua, 2, "the index");
  Vm::of(lua).my_turn();
  void* live = lua_getiuservalue(lua, 1, ListProxy::owner) == LUA_TNIL ? nullptr : edit_live_data(lua, -1);
  with_item_type(field, [&]<class Item>(std::type_identity<Item>) {
    if (live == nullptr) return change_table<Item>(lua, field.name, at);
    change_vector(lua, field.name, at, member<std::vector<Item>>(field, live));
  });
  return 0;
}

int next_item(lua_State* lua) {
  if (held_at<ListProxy>(lua, 1) == nullptr) return luaL_typeerror(lua, 1, "list");
  const lua_Integer at = lua_tointeger(lua, 2);
  if (at >= list_length(lua, 1)) return 0;
  lua_pushinteger(lua, at + 1);
  push_list_item(lua, 1, at + 1);
  return 2;
}

int list_pairs(lua_State* lua) {
  lua_pushcfunction(lua, guarded<next_item>);
  lua_pushvalue(lua, 1);
  return 2;
}

void push_new_proxy(lua_State* lua, int owner, const Field& field) {
  push_held<ListProxy>(lua, 2).field = &field;
  set_metatable(lua, Kept::list_metatable);
  lua_pushvalue(lua, owner);
  lua_setiuservalue(lua, -2, ListProxy::owner);
}

bool is_copy(lua_State* lua, int owner) {
  const auto* record = held_at<RecordProxy>(lua, owner);
  return record != nullptr && record->is_copy();
}

}  // namespace

void push_list(lua_State* lua, int owner, const Field& field) {
  if (is_copy(lua, owner)) {
    push_new_proxy(lua, owner, field);
    lua_insert(lua, -2);
    lua_setiuservalue(lua, -2, ListProxy::items);
    return;
  }
  // The instance remembers the proxies of its own lists, by field.
  Vm::of(lua).instance->push(lua);
  if (lua_rawgetp(lua, -1, &field) == LUA_TNIL) {
    lua_pop(lua, 1);
    push_new_proxy(lua, owner, field);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, -3, &field);
  }
  lua_replace(lua, -2);
}

void push_items(lua_State* lua, const Field& field, const void* record) {
  with_item_type(field, [&]<class Item>(std::type_identity<Item>) {
    const auto& items = member<std::vector<Item>>(field, record);
    if constexpr (std::is_trivially_copyable_v<Item>) {
      std::uninitialized_copy(items.begin(), items.end(),
                              static_cast<Item*>(lua_newuserdatauv(lua, items.size() * sizeof(Item), 0)));
    } else {
      push_table_of(lua, items);
    }
  });
}

lua_Integer list_length(lua_State* lua, int index) {
  lua_Integer length = 0;
  visit_items(lua, index, [&](const auto&... items) {
    length = sizeof...(items) > 0 ? (0 + ... + std::ssize(items)) : count_in_table(lua);
  });
  lua_pop(lua, 1);
  return length;
}

void push_list_item(lua_State* lua, int index, lua_Integer place) {
  visit_items(lua, index, [&](const auto&... items) {
    if constexpr (sizeof...(items) > 0) {
      ((place >= 1 && place <= std::ssize(items) ? push_value(lua, items[std::size_t(place - 1)]) : lua_pushnil(lua)),
       ...);
    } else if (lua_rawgeti(lua, -1, place == 0 ? -1 : place) == LUA_TSTRING) {
      Vm::of(lua).budget.note_string(lua_rawlen(lua, -1));
    }
  });
  lua_replace(lua, -2);
}

Value list_value(lua_State* lua, int index) {
  Value value;
  with_item_type(field_of_list(lua, index), [&]<class Item>(std::type_identity<Item>) {
    auto& list = value.emplace<std::vector<Item>>();
    visit_items(lua, index, [&]<class... Items>(const Items&... items) {
      if constexpr (sizeof...(items) == 0) {
        for (lua_Integer place = 1, count = count_in_table(lua); place <= count; ++place, lua_pop(lua, 1)) {
          lua_rawgeti(lua, -1, place);
          if constexpr (std::is_same_v<Item, std::string>) list.emplace_back(text_at(lua, -1));
          if constexpr (!std::is_same_v<Item, std::string>) list.push_back(read_value<Item>(lua, lua_gettop(lua), ""));
        }
      } else if constexpr ((std::is_same_v<typename Items::value_type, Item> && ...)) {
        (list.assign(items.begin(), items.end()), ...);
      }
    });
  });
  lua_pop(lua, 1);
  return value;
}

void detach_list(lua_State* lua, int owner, const Field& field) {
  if (is_copy(lua, owner)) return;
  Vm& vm = Vm::of(lua);
  vm.instance->push(lua);
  if (lua_rawgetp(lua, -1, &field) != LUA_TNIL) {
    const auto* record = held_at<RecordProxy>(lua, owner);
    const RecordView whole(record != nullptr ? *record->type : vm.turn->object().data.type(), live_data(lua, owner));
    vm.budget.note_copy(footprint(whole));
    const Budget::Exemption exempt(vm.budget);
    push_items(lua, field, whole.data);
    lua_setiuservalue(lua, -2, ListProxy::items);
    lua_pushnil(lua);
    lua_setiuservalue(lua, -2, ListProxy::owner);
    lua_pushnil(lua);
    lua_rawsetp(lua, -3, &field);
  }
  lua_pop(lua, 2);
}

void open_lists(lua_State* lua) {
  push_locked_metatable(lua, "list",
                        {{"__index", guarded<get_item>},
                         {"__newindex", guarded<set_item>},
                         {"__len", guarded<get_length>},
                         {"__pairs", list_pairs}});
  Vm::of(lua).keep(lua, Kept::list_metatable);
}

}  // namespace troupe::detail::script
