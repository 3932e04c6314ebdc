// ask, reply, and the form of receive that takes a table.
#include "script/bindings/sequences.hpp"
#include "script/values/names.hpp"

namespace troupe::detail::script {
namespace {

AnyRecord message_from(lua_State* lua, int first) {
  AnyRecord message(message_named(lua, first));
  read_fields(lua, first + 1, message);
  return message;
}

int push_answer(lua_State* lua) {
  const Self::Answer<AnyRecord> answer = Vm::of(lua).turn->answer();
  answer ? void(push_copy(lua, answer.message, RecordProxy::Place::message)) : lua_pushnil(lua);
  answer ? push_value(lua, answer.from) : push_text(lua, answer.failure);
  return 2;
}

int ask(lua_State* lua) {
  Turn& turn = waiting_turn(lua, "ask");
  const Address to = read_address(lua, 1);
  const Tick timeout = timeout_at(lua, 4);
  turn.ask(to, message_from(lua, 2), timeout);
  return suspend(lua, continued<push_answer>);
}

int reply(lua_State* lua) {
  Turn& turn = Vm::of(lua).my_turn();
  turn.reply(message_from(lua, 1));
  return 0;
}

// While a `receive` waits, its stack holds these.
constexpr int filter_index = 1;
constexpr int where_index = 2;

void refuse_stray_keys(lua_State* lua, lua_Integer types) {
  const std::vector<std::string> options{"timeout", "from", "where"};
  std::set<std::string> strays;
  for (lua_pushnil(lua); lua_next(lua, filter_index) != 0; lua_pop(lua, 1)) {
    const bool is_name = lua_type(lua, -2) == LUA_TSTRING;
    const lua_Integer place = lua_isinteger(lua, -2) != 0 ? lua_tointeger(lua, -2) : 0;
    if (is_name ? std::ranges::count(options, text_at(lua, -2)) > 0 : place >= 1 && place <= types) continue;
    strays.insert(is_name ? std::string(text_at(lua, -2)) : describe_value(lua, -2));
  }
  if (!strays.empty()) fail("{}", unknown("option of receive", *strays.begin(), options));
}

int push_option(lua_State* lua, const char* name) {
  lua_pushstring(lua, name);
  return lua_rawget(lua, filter_index);
}

void begin_listening(lua_State* lua, Turn& turn) {
  if (!lua_isnoneornil(lua, 2)) fail("the timeout goes inside the table, as in receive {{ \"shot\", timeout = 60 }}");
  see_through(lua, filter_index);
  std::vector<const RecordType*> types;
  for (; lua_rawgeti(lua, filter_index, std::ssize(types) + 1) != LUA_TNIL; lua_pop(lua, 1)) {
    types.push_back(&message_named(lua, lua_gettop(lua)));
  }
  charge(lua, std::ssize(types));
  if (types.empty()) fail("receive needs at least one type of message, as in receive {{ \"shot\", timeout = 60 }}");
  refuse_stray_keys(lua, std::ssize(types));
  lua_settop(lua, filter_index);
  if (push_option(lua, "where") != LUA_TNIL && !lua_isfunction(lua, where_index)) {
    fail("'where' must be a function, not {}", describe_value(lua, where_index));
  }
  push_option(lua, "timeout");
  const Tick timeout = timeout_at(lua, where_index + 1);
  const bool from_one = push_option(lua, "from") != LUA_TNIL;
  turn.listen(std::move(types), from_one ? std::optional(read_address(lua, where_index + 2)) : std::nullopt, timeout);
}

/// Pushes the message, its sender and its type, and says whether they pass `where`.
bool push_and_test(lua_State* lua, const Heard& heard) {
  charge(lua, 10);
  lua_settop(lua, where_index);
  push_copy(lua, heard.message, RecordProxy::Place::message);
  push_value(lua, Vm::of(lua).turn->envelope_of(heard).from);
  push_text(lua, Vm::of(lua).turn->scope().local_name(heard.message.type().name()));
  if (lua_isnil(lua, where_index)) return true;
  for (int index = where_index; index <= where_index + 3; ++index) lua_pushvalue(lua, index);
  lua_call(lua, 3, 1);
  const bool passes = lua_toboolean(lua, -1) != 0;
  lua_pop(lua, 1);
  return passes;
}

int look_through_inbox(lua_State* lua) {
  Turn& turn = *Vm::of(lua).turn;
  Heard* heard = turn.consider();
  while (heard != nullptr && !push_and_test(lua, *heard)) heard = turn.consider();
  if (heard == nullptr && turn.sequence().due > turn.age()) return suspend(lua, continued<look_through_inbox>);
  turn.stop_listening(heard);
  if (heard != nullptr) return 3;
  lua_pushnil(lua);
  return 1;
}

}  // namespace

int receive_filtered(lua_State* lua) {
  begin_listening(lua, waiting_turn(lua, "receive"));
  return look_through_inbox(lua);
}

void open_conversations(lua_State* lua) { set_functions(lua, {{"ask", guarded<ask>}, {"reply", guarded<reply>}}); }

}  // namespace troupe::detail::script
