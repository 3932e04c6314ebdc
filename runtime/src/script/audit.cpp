// Adds up what one object's script can reach. The prices go by what a value holds, never by how Lua happens to have
// stored it, so the sum is the same in every run.
#include <unordered_set>

#include "script/values.hpp"

namespace troupe::detail::script {
namespace {

constexpr Int header_price = 48;
constexpr Int slot_price = 16;
constexpr Int frame_price = 32;
/// Finding a frame takes time in proportion to its depth, so only the innermost ones are searched.
constexpr int frames_searched = 256;

class Audit {
 public:
  explicit Audit(lua_State* lua) : lua_(lua) {
    lua_checkstack(lua, LUA_MINSTACK);
    Machine::of(lua).push(lua, Kept::environment_metatable);
    seen_.insert(lua_topointer(lua, -1));
    lua_newtable(lua);
    waiting_ = lua_gettop(lua);
  }

  Int run(Int enough) {
    Machine::of(lua_).instance->push(lua_);
    note();
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
    note();
    while (waiting_count_ > 0 && bytes_ <= enough) {
      lua_rawgeti(lua_, waiting_, waiting_count_--);
      look_inside(lua_gettop(lua_));
      lua_settop(lua_, waiting_);
    }
    lua_pop(lua_, 2);
    return bytes_;
  }

 private:
  /// Pops a value, and prices it if it is new.
  void note() {
    const int type = lua_type(lua_, -1);
    if (type < LUA_TSTRING || !seen_.insert(lua_topointer(lua_, -1)).second) return lua_pop(lua_, 1);
    bytes_ += header_price;
    if (type != LUA_TSTRING) return lua_rawseti(lua_, waiting_, ++waiting_count_);
    bytes_ += static_cast<Int>(lua_rawlen(lua_, -1));
    lua_pop(lua_, 1);
  }

  void look_inside(int value) {
    if (lua_istable(lua_, value)) return look_inside_table(value);
    if (lua_isthread(lua_, value)) return look_inside_thread(lua_tothread(lua_, value));
    if (lua_isfunction(lua_, value)) {
      for (int upvalue = 1; lua_getupvalue(lua_, value, upvalue) != nullptr; ++upvalue) {
        bytes_ += slot_price;
        note();
      }
      return;
    }
    if (const auto* record = held_at<RecordProxy>(lua_, value); record != nullptr && record->owns_data()) {
      bytes_ += footprint({*record->type, record->own_data()});
    }
    lua_getiuservalue(lua_, value, 1);
    note();
  }

  void look_inside_table(int table) {
    if (is_read_only(lua_, table)) return;
    if (lua_getmetatable(lua_, table) != 0) note();
    for (lua_pushnil(lua_); lua_next(lua_, table) != 0;) {
      bytes_ += lua_isinteger(lua_, -2) != 0 ? slot_price : 2 * slot_price;
      note();
      lua_pushvalue(lua_, -1);
      note();
    }
  }

  void look_inside_thread(lua_State* thread) {
    lua_checkstack(thread, 2);
    lua_Debug frame;
    int level = 0;
    for (; level < frames_searched && lua_getstack(thread, level, &frame) != 0; ++level)
      look_inside_frame(thread, frame);
    int depth = std::max(level, 1);
    while (lua_getstack(thread, depth, &frame) != 0) depth *= 2;
    bytes_ += depth * frame_price;
    // A thread that has yet to start holds its function and arguments.
    for (int index = 1; level == 0 && thread != Machine::of(lua_).main && index <= lua_gettop(thread); ++index) {
      lua_pushvalue(thread, index);
      note_from(thread);
    }
  }

  void look_inside_frame(lua_State* thread, lua_Debug& frame) {
    lua_getinfo(thread, "f", &frame);
    note_from(thread);
    for (const int direction : {1, -1}) {
      for (int local = direction; const char* name = lua_getlocal(thread, &frame, local); local += direction) {
        // Temporaries may be left over from another object's call.
        if (std::string_view(name).ends_with("temporary)")) {
          lua_pop(thread, 1);
          break;
        }
        bytes_ += slot_price;
        note_from(thread);
      }
    }
  }

  void note_from(lua_State* thread) {
    lua_xmove(thread, lua_, 1);
    note();
  }

  lua_State* lua_;
  int waiting_ = 0;
  lua_Integer waiting_count_ = 0;
  std::unordered_set<const void*> seen_;
  Int bytes_ = 0;
};

}  // namespace

Int reachable_bytes(lua_State* lua, Int enough) { return Audit(lua).run(enough); }

}  // namespace troupe::detail::script
