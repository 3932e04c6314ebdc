// The calls that a script makes on the world: mail, spawns, commands, timers and output.
#include "script/api.hpp"

#include "script/library/library.hpp"
#include "script/names.hpp"
#include "script/values.hpp"

namespace troupe::detail::script {
namespace {

Self me_in(lua_State* lua) { return Machine::of(lua).me(); }

/// The message whose type and fields are the second and third arguments.
AnyRecord message_argument(lua_State* lua) {
  AnyRecord message(message_named(lua, 2));
  read_fields(lua, 3, message);
  return message;
}

int send_message(lua_State* lua) {
  const Self me = me_in(lua);
  const Address to = read_address(lua, 1);
  me.send(to, message_argument(lua));
  return 0;
}

int broadcast_message(lua_State* lua) {
  const Self me = me_in(lua);
  const std::string_view tag = read_text(lua, 1, "the tag");
  me.broadcast(tag, message_argument(lua));
  return 0;
}

template <Timer (Self::*Set)(Tick, RecordView) const>
int start_timer(lua_State* lua) {
  const Self me = me_in(lua);
  const Tick ticks = read_value<Int>(lua, 1, "the number of ticks");
  push_value(lua, (me.*Set)(ticks, message_argument(lua)));
  return 1;
}

int cancel_timer(lua_State* lua) {
  const Self me = me_in(lua);
  if (!lua_isnil(lua, 1)) me.cancel(read_value<Int>(lua, 1, "the timer"));
  return 0;
}

void read_spawn_value(lua_State* lua, std::string_view key, const Schema& schema, Blueprint& blueprint) {
  const int value = lua_gettop(lua);
  if (const Field* var = blueprint.data.type().find(key)) {
    read_field(lua, value, *var, blueprint.data.data());
  } else if (key == "name") {
    blueprint.name = read_value<std::string>(lua, value, key);
  } else if (key == "tags") {
    blueprint.tags = read_value<std::vector<std::string>>(lua, value, key);
  } else if (key == "replace" || key == "linked") {
    (key == "replace" ? blueprint.replace : blueprint.linked) = read_value<bool>(lua, value, key);
  } else if (const RecordType* component = schema.find_component(key)) {
    read_fields(lua, value, blueprint.component(*component));
  } else {
    fail("{}", unknown("var or component", key,
                       settable_keys(schema, *blueprint.kind, {"name", "tags", "replace", "linked"})));
  }
}

int spawn_object(lua_State* lua) {
  Turn& turn = Machine::of(lua).my_turn();
  const Schema& schema = turn.store.schema();
  Blueprint blueprint(schema.kind(read_text(lua, 1, "the kind")));
  if (!lua_isnoneornil(lua, 2)) {
    each_named_entry(lua, 2, "the values of a spawn",
                     [&](std::string_view key) { read_spawn_value(lua, key, schema, blueprint); });
  }
  push_value(lua, turn.spawn(std::move(blueprint)));
  return 1;
}

template <void (Self::*Command)() const>
int plain_command(lua_State* lua) {
  (me_in(lua).*Command)();
  return 0;
}

template <void (Self::*Command)(const Address&) const>
int address_command(lua_State* lua) {
  (me_in(lua).*Command)(read_address(lua, 1));
  return 0;
}

template <void (Self::*Command)(std::string_view) const>
int name_command(lua_State* lua) {
  (me_in(lua).*Command)(read_text(lua, 1, "the name"));
  return 0;
}

template <class Draw>
int draw_figure(lua_State* lua) {
  const Self me = me_in(lua);
  AnyRecord figure(type_of<Draw>());
  read_fields(lua, 1, figure);
  me.draw(*figure.as<Draw>());
  return 0;
}

int print_line(lua_State* lua) {
  const Self me = me_in(lua);
  const Int limit = turn_of(me).store.limits().print_bytes;
  std::string line;
  for (int index = 1, count = lua_gettop(lua); index <= count && std::ssize(line) <= limit; ++index) {
    push_as_text(lua, index);
    line.append(index > 1 ? "\t" : "").append(text_at(lua, -1));
    lua_pop(lua, 1);
  }
  me.print(line);
  return 0;
}

void open_draw(lua_State* lua) {
  lua_newtable(lua);
  set_functions(lua, {{"sprite", guarded<draw_figure<draw::Sprite>>},
                      {"text", guarded<draw_figure<draw::Text>>},
                      {"rectangle", guarded<draw_figure<draw::Rectangle>>},
                      {"circle", guarded<draw_figure<draw::Circle>>},
                      {"line", guarded<draw_figure<draw::Line>>},
                      {"camera", guarded<draw_figure<draw::Camera>>}});
  publish_read_only(lua, "draw");
}

}  // namespace

void open_api(lua_State* lua) {
  open_values(lua);
  open_records(lua);
  open_lists(lua);
  open_declarations(lua);
  open_self(lua);
  open_world(lua);
  open_sequences(lua);
  open_draw(lua);
  if (Machine::of(lua).scripts.bench) open_testing(lua);
  set_functions(lua, {{"send", guarded<send_message>},
                      {"broadcast", guarded<broadcast_message>},
                      {"after", guarded<start_timer<&Self::after>>},
                      {"every", guarded<start_timer<&Self::every>>},
                      {"cancel", guarded<cancel_timer>},
                      {"spawn", guarded<spawn_object>},
                      {"die", guarded<plain_command<&Self::die>>},
                      {"quit", guarded<plain_command<&Self::quit>>},
                      {"kill", guarded<address_command<&Self::kill>>},
                      {"watch", guarded<address_command<&Self::watch>>},
                      {"pause", guarded<name_command<&Self::pause>>},
                      {"resume", guarded<name_command<&Self::resume>>},
                      {"sound", guarded<name_command<&Self::sound>>},
                      {"print", guarded<print_line>}});
}

}  // namespace troupe::detail::script
