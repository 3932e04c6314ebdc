#include "script/values/names.hpp"

#include "script/values/values.hpp"

namespace troupe::detail::script {
namespace {

constexpr char scope_of_refs = 0;
constexpr char scope_of_messages = 0;

const Schema& schema_in(lua_State* lua) { return Vm::of(lua).my_turn().store.schema(); }

std::string_view record_name(lua_State* lua, std::string_view name) {
  return schema_in(lua).record_name(name, Vm::of(lua).my_turn().scope());
}

template <class WorkOut>
[[gnu::noinline]] Meaning learn(lua_State* lua, const void* scope, int index, const char* what, WorkOut work_out) {
  const std::string_view text = read_text(lua, index, what);
  const Meaning meaning = work_out(text);
  const bool means_something = meaning.field != nullptr || meaning.record != nullptr || meaning.key != Key::none;
  if (!means_something || text.size() > longest_short_string) return meaning;
  if (meaning.record != nullptr && schema_in(lua).is_contested(text)) return meaning;
  Vm& vm = Vm::of(lua);
  // Which object is the first of its host to use a word is chance, so it must not pay for this.
  const Budget::Exemption exempt(vm.budget);
  vm.push(lua, Kept::words);
  lua_pushvalue(lua, index);
  lua_pushboolean(lua, 1);
  lua_rawset(lua, -3);
  lua_pop(lua, 1);
  vm.keys.add(scope, lua_topointer(lua, index), meaning);
  return meaning;
}

template <class WorkOut>
Meaning look_up(lua_State* lua, const void* scope, int index, const char* what, WorkOut work_out) {
  const Meaning* known = Vm::of(lua).keys.find(scope, lua_topointer(lua, index));
  return known != nullptr ? *known : learn(lua, scope, index, what, work_out);
}

Meaning key_or_component(lua_State* lua, std::string_view text) {
  constexpr std::array<std::string_view, 6> keys{"name", "kind", "ref", "parent", "age", "alive"};
  const auto* key = std::ranges::find(keys, text);
  if (key != keys.end()) return {.key = static_cast<Key>(key - keys.begin() + 1)};
  return {.record = schema_in(lua).find_component(record_name(lua, text))};
}

}  // namespace

Meaning meaning_in_self(lua_State* lua, const RecordType& vars, int index) {
  return look_up(lua, &vars, index, "the key", [lua, &vars](std::string_view text) {
    const Field* var = vars.find(text);
    return var != nullptr ? Meaning{.field = var} : key_or_component(lua, text);
  });
}

Meaning meaning_in_ref(lua_State* lua, int index) {
  return look_up(lua, &scope_of_refs, index, "the key",
                 [lua](std::string_view text) { return key_or_component(lua, text); });
}

const Field& field_named(lua_State* lua, const RecordType& type, int index) {
  const auto work_out = [&type](std::string_view text) { return Meaning{.field = &type.field(text)}; };
  return *look_up(lua, &type, index, "the field", work_out).field;
}

const RecordType& message_named(lua_State* lua, int index) {
  const auto work_out = [lua](std::string_view text) {
    return Meaning{.record = &schema_in(lua).message(record_name(lua, text))};
  };
  return *look_up(lua, &scope_of_messages, index, "the message type", work_out).record;
}

const RecordType& component_named(lua_State* lua, int index) {
  return schema_in(lua).component(record_name(lua, read_text(lua, index, "the component")));
}

}  // namespace troupe::detail::script
