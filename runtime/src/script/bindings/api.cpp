// The calls that a script makes on the world: mail, spawns, commands, timers and output.
#include "script/bindings/api.hpp"

#include "script/bindings/modules.hpp"
#include "script/bindings/sequences.hpp"
#include "script/sandbox/library.hpp"
#include "script/values/names.hpp"
#include "script/values/values.hpp"

namespace troupe::detail::script {
namespace {

Self me_in(lua_State* lua) { return Vm::of(lua).me(); }

template <Shortcut::Form How>
int post(lua_State* lua) {
  return post_message(lua, How, [lua] {
    AnyRecord message(message_named(lua, 2));
    read_fields(lua, 3, message);
    return message;
  });
}

int cancel(lua_State* lua) {
  if (held_at<ForkValue>(lua, 1) != nullptr) return cancel_fork(lua);
  const Self me = me_in(lua);
  if (!lua_isnil(lua, 1)) me.cancel(read_value<Int>(lua, 1, "the timer"));
  return 0;
}

int spawn_object(lua_State* lua) {
  Blueprint blueprint = read_blueprint(lua);
  if (!lua_isnoneornil(lua, 2)) {
    each_named_entry(lua, 2, "the values of a spawn",
                     [&](std::string_view key) { read_spawn_value(lua, key, blueprint); });
  }
  push_value(lua, Vm::of(lua).my_turn().spawn(std::move(blueprint)));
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

int kill(lua_State* lua) {
  if (!lua_istable(lua, 1) || !Vm::of(lua).model.has_conversations()) return address_command<&Self::kill>(lua);
  const Self me = me_in(lua);
  bool has_tag = false;
  each_named_entry(lua, 1, "kill", [&](std::string_view key) {
    if (key != "tag") fail("{}", unknown("option of kill", key, {"tag"}));
    me.kill_tagged(read_text(lua, lua_gettop(lua), "the tag"));
    has_tag = true;
  });
  if (!has_tag) fail("kill takes a name, a ref, or {{ tag = \"TAG\" }}");
  return 0;
}

template <void (Self::*Command)(std::string_view) const>
int name_command(lua_State* lua) {
  (me_in(lua).*Command)(read_text(lua, 1, "the name"));
  return 0;
}

template <class Draw>
int draw_one(lua_State* lua) {
  const Self me = me_in(lua);
  AnyRecord figure(type_of<Draw>());
  read_fields(lua, 1, figure);
  draw_figure(me, figure);
  return 0;
}

int print_line(lua_State* lua) {
  const Self me = me_in(lua);
  const Int limit = turn_of(me).store.limits().print_bytes;
  // A __tostring may raise an error, so the line is put together only after they have all been called.
  int count = 0;
  for (Int bytes = 0; count < lua_gettop(lua) && bytes <= limit; lua_replace(lua, count)) {
    push_as_text(lua, ++count);
    bytes += Int(lua_rawlen(lua, -1)) + (count > 1 ? 1 : 0);
  }
  std::string line;
  for (int index = 1; index <= count; ++index) line.append(index > 1 ? "\t" : "").append(text_at(lua, index));
  me.print(line);
  return 0;
}

void open_draw(lua_State* lua) {
  lua_newtable(lua);
  set_functions(lua, {{"sprite", guarded<draw_one<draw::Sprite>>},
                      {"text", guarded<draw_one<draw::Text>>},
                      {"rectangle", guarded<draw_one<draw::Rectangle>>},
                      {"circle", guarded<draw_one<draw::Circle>>},
                      {"line", guarded<draw_one<draw::Line>>},
                      {"camera", guarded<draw_one<draw::Camera>>}});
  if (Vm::of(lua).model.has_media()) {
    set_functions(lua, {{"map", guarded<draw_one<draw::Map>>}, {"particles", guarded<draw_one<draw::Particles>>}});
  }
  publish_read_only(lua, "draw");
}

void open_api(lua_State* lua) {
  using enum Shortcut::Form;
  open_records(lua);
  open_values(lua);
  open_lists(lua);
  open_declarations(lua);
  open_self(lua);
  open_world(lua);
  open_sequences(lua);
  open_draw(lua);
  if (Vm::of(lua).scripts->has_test_file) open_testing(lua);
  set_functions(lua, {{"send", guarded<post<send>>},
                      {"broadcast", guarded<post<broadcast>>},
                      {"after", guarded<post<after>>},
                      {"every", guarded<post<every>>},
                      {"cancel", guarded<cancel>},
                      {"spawn", guarded<spawn_object>},
                      {"die", guarded<plain_command<&Self::die>>},
                      {"quit", guarded<plain_command<&Self::quit>>},
                      {"kill", guarded<kill>},
                      {"watch", guarded<address_command<&Self::watch>>},
                      {"pause", guarded<name_command<&Self::pause>>},
                      {"resume", guarded<name_command<&Self::resume>>},
                      {"sound", guarded<play_sound>},
                      {"print", guarded<print_line>}});
}

/// The globals are among them, each with no read-only view or proxy in front of it.
void open_intrinsics(lua_State* lua) {
  const Vm& vm = Vm::of(lua);
  vm.push(lua, Kept::globals);
  vm.push(lua, Kept::intrinsics);
  const int intrinsics = lua_gettop(lua);
  for (lua_pushnil(lua); lua_next(lua, intrinsics - 1) != 0; lua_settop(lua, intrinsics + 1)) {
    lua_pushvalue(lua, -2);
    const bool fronts_a_table = lua_type(lua, -2) != LUA_TSTRING && luaL_getmetafield(lua, -2, "__index") == LUA_TTABLE;
    if (!fronts_a_table) {
      lua_settop(lua, intrinsics + 3);
      lua_pushvalue(lua, -2);
    }
    lua_rawset(lua, intrinsics);
  }
  open_operators(lua);
  open_iteration_intrinsics(lua);
  open_shortcuts(lua);
  lua_pop(lua, 2);
}

/// A VM with the library and the whole API.
class FullVm final : public Vm {
 public:
  FullVm(const Scripts& loaded, const Limits& limits, Declarer* while_loading) : Vm(loaded, limits, while_loading) {
    push(main, Kept::globals);
    open_library(main);
    open_api(main);
    lua_pop(main, 1);
    open_built_in_modules(main);
    open_intrinsics(main);
    open_calls(main);
    adopt(loaded);
  }

  void reload(const KindDeclaration& any_script, const Limits& limits) override {
    budget.set_limits(limits);
    adopt(*static_cast<const ScriptKind*>(any_script.shared.get())->scripts);
    if (*scripts->shortcuts == *shortcuts.back()) return;
    // The code that goes on keeps the intrinsics that it has. They are listed as read-only, so that no audit counts
    // them.
    shortcuts.push_back(scripts->shortcuts);
    push(main, Kept::data_views);
    push(main, Kept::intrinsics);
    lua_pushboolean(main, 1);
    lua_rawset(main, -3);
    lua_pop(main, 1);
    lua_newtable(main);
    keep(main, Kept::intrinsics);
    open_intrinsics(main);
  }
};

}  // namespace

std::shared_ptr<Vm> make_vm(const Scripts& scripts, const Limits& limits, Declarer* declarer) {
  return std::make_shared<FullVm>(scripts, limits, declarer);
}

Blueprint read_blueprint(lua_State* lua) {
  const Turn& turn = Vm::of(lua).my_turn();
  return Blueprint(turn.store.schema().kind(read_text(lua, 1, "the kind"), turn.scope()));
}

void read_spawn_value(lua_State* lua, std::string_view key, Blueprint& blueprint) {
  const int value = lua_gettop(lua);
  const Meaning meaning = meaning_in_self(lua, blueprint.data.type(), value - 1);
  if (meaning.field != nullptr) {
    read_field(lua, value, *meaning.field, blueprint.data.data());
  } else if (key == "name") {
    blueprint.name = read_value<std::string>(lua, value, key);
  } else if (key == "tags") {
    blueprint.tags = read_value<std::vector<std::string>>(lua, value, key);
  } else if (key == "replace" || key == "linked") {
    (key == "replace" ? blueprint.replace : blueprint.linked) = read_value<bool>(lua, value, key);
  } else if (meaning.record != nullptr) {
    read_fields(lua, value, blueprint.component(*meaning.record));
  } else {
    const Schema& schema = Vm::of(lua).my_turn().store.schema();
    fail("{}", unknown("var or component", key,
                       settable_keys(schema, *blueprint.kind, {"name", "tags", "replace", "linked"})));
  }
}

void draw_figure(Self me, const AnyRecord& figure) {
  const auto draw_any = [&](const auto*... figures) { ((figures != nullptr ? me.draw(*figures) : void()), ...); };
  draw_any(figure.as<draw::Sprite>(), figure.as<draw::Text>(), figure.as<draw::Rectangle>(), figure.as<draw::Circle>(),
           figure.as<draw::Line>(), figure.as<draw::Camera>());
  if (const auto* map = figure.as<draw::Map>()) me.draw_map(*map);
  if (const auto* particles = figure.as<draw::Particles>()) me.emit(*particles);
}

}  // namespace troupe::detail::script
