// Refs and vecs. Both are immutable, so the objects of a VM can share them.
#include "script/values/values.hpp"

#include <troupe/builtins.hpp>

#include "script/values/names.hpp"

namespace troupe::detail::script {
namespace {

void push_new_ref(lua_State* lua, Ref ref) {
  push_held<RefValue>(lua).ref = ref;
  set_metatable(lua, Kept::ref_metatable);
}

void push_text_or_nil(lua_State* lua, std::string_view text) { text.empty() ? lua_pushnil(lua) : push_text(lua, text); }

int ref_index(lua_State* lua) {
  const Ref ref = held_at<RefValue>(lua, 1)->ref;
  const Self me = Vm::of(lua).me();
  const Snapshot world = me.world();
  const Meaning meaning = meaning_in_ref(lua, 2);
  if (meaning.record != nullptr) {
    push_published(lua, ref, *meaning.record);
  } else if (meaning.key == Key::alive) {
    push_value(lua, world.alive(ref));
  } else if (meaning.key == Key::name) {
    push_text_or_nil(lua, world.name(ref));
  } else if (meaning.key == Key::kind) {
    push_text_or_nil(lua, turn_of(me).scope().local_name(world.kind(ref)));
  } else {
    std::vector<std::string> keys = turn_of(me).store.schema().component_names();
    keys.insert(keys.begin(), {"alive", "name", "kind"});
    const std::string_view key = read_text(lua, 2, "the key");
    const Kind* kind = turn_of(me).store.schema().find_kind(world.kind(ref));
    if (kind != nullptr && kind->data->find(key) != nullptr) {
      fail("'{}' is a var, which is private; for others to read it, put it in a component", key);
    }
    fail("{}", unknown("component or key of a ref", key, keys));
  }
  return 1;
}

int ref_assign(lua_State* /*lua*/) { fail("a ref is read-only: send the object a message instead"); }

template <class Comparison>
int compare_refs(lua_State* lua) {
  const auto* left = held_at<RefValue>(lua, 1);
  const auto* right = held_at<RefValue>(lua, 2);
  if (left == nullptr || right == nullptr) {
    fail("attempt to compare {} with {}", left ? "ref" : luaL_typename(lua, 1), right ? "ref" : luaL_typename(lua, 2));
  }
  push_value(lua, Comparison()(left->ref, right->ref));
  return 1;
}

/// Arithmetic carries NaN along, as it does for numbers. It is refused only on its way into a record.
template <class T>
T operand(lua_State* lua, int index, std::string_view name) {
  if constexpr (std::is_same_v<T, Vec>) {
    if (const auto* held = held_at<VecValue>(lua, index)) return held->vec;
  } else {
    if (lua_type(lua, index) == LUA_TNUMBER) return lua_tonumber(lua, index);
  }
  return read_value<T>(lua, index, name);
}

int vec_length(lua_State* lua) {
  push_value(lua, operand<Vec>(lua, 1, "self").length());
  return 1;
}

int vec_dot(lua_State* lua) {
  push_value(lua, operand<Vec>(lua, 1, "self").dot(operand<Vec>(lua, 2, "other")));
  return 1;
}

int vec_index(lua_State* lua) {
  const Vec vec = held_at<VecValue>(lua, 1)->vec;
  const std::string_view key = read_text(lua, 2, "the key");
  if (key == "x" || key == "y") {
    push_value(lua, key == "x" ? vec.x : vec.y);
  } else if (key == "length" || key == "dot") {
    lua_pushcfunction(lua, key == "dot" ? guarded<vec_dot> : guarded<vec_length>);
  } else {
    fail("{}", unknown("key of a vec", key, {"x", "y", "length", "dot"}));
  }
  return 1;
}

int vec_assign(lua_State* /*lua*/) { fail("a vec cannot be changed: make a new one with vec(x, y)"); }

template <class Operation>
int vec_with_vec(lua_State* lua) {
  push_value(lua, Operation()(operand<Vec>(lua, 1, "the left side"), operand<Vec>(lua, 2, "the right side")));
  return 1;
}

std::optional<Vec> vec_or_position(lua_State* lua, int index) {
  if (const auto* held = held_at<VecValue>(lua, index)) return held->vec;
  if (held_at<RecordProxy>(lua, index) == nullptr || !Vm::of(lua).model.has_conversations()) return std::nullopt;
  const AnyRecord record = record_at(lua, index);
  const auto* position = record.as<Position>();
  return position != nullptr ? std::optional(position->vec()) : std::nullopt;
}

int vec_equals(lua_State* lua) {
  const std::optional<Vec> left = vec_or_position(lua, 1);
  push_value(lua, left && left == vec_or_position(lua, 2));
  return 1;
}

int vec_multiply(lua_State* lua) {
  const int vec = lua_type(lua, 1) == LUA_TNUMBER ? 2 : 1;
  push_value(lua, operand<Vec>(lua, vec, "one side") * operand<Number>(lua, 3 - vec, "the factor"));
  return 1;
}

int vec_divide(lua_State* lua) {
  push_value(lua, operand<Vec>(lua, 1, "the left side") / operand<Number>(lua, 2, "the divisor"));
  return 1;
}

int vec_negate(lua_State* lua) {
  push_value(lua, -held_at<VecValue>(lua, 1)->vec);
  return 1;
}

int make_vec(lua_State* lua) {
  if (lua_gettop(lua) == 1 && lua_isuserdata(lua, 1) != 0 && Vm::of(lua).model.has_conversations()) {
    push_value(lua, operand<Vec>(lua, 1, "a lone argument"));
    return 1;
  }
  push_value(lua, lua_gettop(lua) == 0 ? Vec() : Vec{operand<Number>(lua, 1, "x"), operand<Number>(lua, 2, "y")});
  return 1;
}

int make_ref(lua_State* lua) {
  if (lua_gettop(lua) > 0) fail("ref() takes nothing, and gives the empty ref; use world.get(name) to find an object");
  lua_pushvalue(lua, lua_upvalueindex(1));
  return 1;
}

int make_list(lua_State* lua) {
  if (lua_gettop(lua) != 1) fail("list() takes one sample of its items, such as list(0)");
  const FieldType item = field_type_of(read_default(lua, 1, "the sample"));
  if (holds_list(item)) fail("a list cannot hold lists");
  push_held<EmptyList>(lua).type = list_type(item);
  return 1;
}

}  // namespace

void push_value(lua_State* lua, Vec vec) {
  push_held<VecValue>(lua).vec = vec;
  set_metatable(lua, Kept::vec_metatable);
}

void push_value(lua_State* lua, Ref ref) {
  if (!ref) return lua_pushnil(lua);
  Vm::of(lua).push(lua, Kept::refs);
  // Two refs with one digest are all but impossible; should it happen, the later takes the next key.
  for (std::uint64_t key = RefCodec::digest(ref);; key = Random::mix(key)) {
    if (lua_rawgeti(lua, -1, static_cast<lua_Integer>(key)) == LUA_TNIL) {
      lua_pop(lua, 1);
      // Whether the ref is new to this VM is chance, as is what that does to the table.
      const Budget::Exemption exempt(Vm::of(lua).budget);
      push_new_ref(lua, ref);
      lua_pushvalue(lua, -1);
      lua_rawseti(lua, -3, static_cast<lua_Integer>(key));
      break;
    }
    if (held_at<RefValue>(lua, -1)->ref == ref) break;
    lua_pop(lua, 1);
  }
  lua_replace(lua, -2);
}

void push_refs(lua_State* lua, const std::vector<Ref>& refs) {
  Vm::of(lua).budget.charge_bytes(refs.size() * sizeof(RefValue) * 2);
  const Budget::Shelter sheltered(Vm::of(lua).budget);
  lua_createtable(lua, static_cast<int>(refs.size()), 0);
  note_length(lua, -1, std::ssize(refs));
  lua_Integer count = 0;
  for (const Ref ref : refs) {
    push_value(lua, ref);
    lua_rawseti(lua, -2, ++count);
  }
}

void open_values(lua_State* lua) {
  const Vm& vm = Vm::of(lua);
  push_locked_metatable(lua, "ref", {{"__index", guarded<ref_index>}, {"__newindex", guarded<ref_assign>}});
  if (vm.model.has_ordinary_lua()) {
    set_functions(lua,
                  {{"__lt", guarded<compare_refs<std::less<>>>}, {"__le", guarded<compare_refs<std::less_equal<>>>}});
  }
  vm.keep(lua, Kept::ref_metatable);
  push_locked_metatable(lua, "vec",
                        {{"__index", guarded<vec_index>},
                         {"__newindex", guarded<vec_assign>},
                         {"__add", guarded<vec_with_vec<std::plus<>>>},
                         {"__sub", guarded<vec_with_vec<std::minus<>>>},
                         {"__mul", guarded<vec_multiply>},
                         {"__div", guarded<vec_divide>},
                         {"__unm", guarded<vec_negate>},
                         {"__eq", guarded<vec_equals>}});
  vm.keep(lua, Kept::vec_metatable);
  if (vm.model.has_conversations()) {
    vm.push(lua, Kept::record_metatable);
    set_functions(lua, {{"__add", guarded<vec_with_vec<std::plus<>>>},
                        {"__sub", guarded<vec_with_vec<std::minus<>>>},
                        {"__mul", guarded<vec_multiply>},
                        {"__div", guarded<vec_divide>}});
    lua_pop(lua, 1);
  }

  set_functions(lua, {{"vec", guarded<make_vec>}, {"list", guarded<make_list>}});
  push_new_ref(lua, Ref());
  lua_pushcclosure(lua, guarded<make_ref>, 1);
  lua_setfield(lua, -2, "ref");
}

}  // namespace troupe::detail::script
