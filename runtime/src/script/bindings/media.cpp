// The global `sound`, and the modules `music`, `text`, `map` and `window`.
#include "data/formats.hpp"
#include "script/bindings/modules.hpp"
#include "turn/showing.hpp"

namespace troupe::detail::script {
namespace {

int music_play(lua_State* lua) {
  Vm::of(lua).me().play_music(read_text(lua, 1, "the name"), options_at<audio::Playing>(lua, 2));
  return 0;
}

int music_stop(lua_State* lua) {
  const bool is_number = lua_type(lua, 1) == LUA_TNUMBER;
  Vm::of(lua).me().stop_music(is_number ? read_value<Int>(lua, 1, "the fade")
                                        : options_at<audio::Playing>(lua, 1).fade);
  return 0;
}

int text_measure(lua_State* lua) {
  const Self me = Vm::of(lua).me();
  Vec size;
  Int letters = 0;
  {
    const bool is_bare = lua_type(lua, 1) == LUA_TSTRING;
    auto text = options_at<draw::Text>(lua, is_bare ? 2 : 1);
    if (is_bare) text.text = text_at(lua, 1);
    letters = std::ssize(text.text);
    size = me.measure(text);
  }
  charge(lua, 10 + letters);
  push_value(lua, Int(size.x));
  push_value(lua, Int(size.y));
  return 2;
}

const Assets::Map& map_named(lua_State* lua) {
  const Turn& turn = Vm::of(lua).my_turn();
  const Assets& assets = turn.store.schema().assets();
  return assets.maps[assets.map_index(asset_name(turn, assets.maps, read_text(lua, 1, "the map's name")))];
}

int push_facts(lua_State* lua, const Datum& facts) {
  Vm::of(lua).budget.charge_bytes(std::size_t(4 * bytes_of(facts)));
  const Budget::Shelter sheltered(Vm::of(lua).budget);
  push_fresh_copy(lua, facts);
  return 1;
}

int map_read(lua_State* lua) { return push_facts(lua, map_named(lua).facts); }

int map_solid(lua_State* lua) {
  const Assets::Map& map = map_named(lua);
  charge(lua, 5 + std::ssize(map.layers));
  push_value(lua, map.is_solid_at(read_value<Vec>(lua, 2, "the point")));
  return 1;
}

int map_tile(lua_State* lua) {
  const Assets::Map& map = map_named(lua);
  const tiles::Tile* tile =
      map.tile_at(map.layer(read_text(lua, 2, "the layer")), read_value<Vec>(lua, 3, "the point"));
  if (tile != nullptr) return push_facts(lua, tile->facts);
  lua_pushnil(lua);
  return 1;
}

int window_rebind(lua_State* lua) {
  const std::string_view object = read_text(lua, 1, "the object");
  const std::string_view command = read_text(lua, 2, "the command");
  Vm::of(lua).me().ask_window(window_request::Rebind{std::string(object), std::string(command)});
  return 0;
}

int window_press(lua_State* lua) {
  Vm::of(lua).me().ask_window(window_request::Press{std::string(read_text(lua, 1, "the command"))});
  return 0;
}

int window_pace(lua_State* lua) {
  Vm::of(lua).me().ask_window(window_request::Pace{read_value<Int>(lua, 1, "the percentage")});
  return 0;
}

int window_freeze(lua_State* lua) {
  Vm::of(lua).me().ask_window(window_request::Freeze{read_value<Int>(lua, 1, "the time")});
  return 0;
}

}  // namespace

int play_sound(lua_State* lua) {
  const Self me = Vm::of(lua).me();
  const bool has_manner = lua_istable(lua, 2) && Vm::of(lua).model.has_media();
  me.sound(read_text(lua, 1, "the name"), has_manner ? options_at<audio::Manner>(lua, 2) : audio::Manner());
  return 0;
}

void open_music(lua_State* lua) { set_functions(lua, {{"play", guarded<music_play>}, {"stop", guarded<music_stop>}}); }
void open_text(lua_State* lua) { set_functions(lua, {{"measure", guarded<text_measure>}}); }
void open_window(lua_State* lua) {
  set_functions(lua, {{"rebind", guarded<window_rebind>},
                      {"press", guarded<window_press>},
                      {"pace", guarded<window_pace>},
                      {"freeze", guarded<window_freeze>}});
}

void open_map(lua_State* lua) {
  set_functions(lua, {{"read", guarded<map_read>}, {"solid", guarded<map_solid>}, {"tile", guarded<map_tile>}});
}

}  // namespace troupe::detail::script
