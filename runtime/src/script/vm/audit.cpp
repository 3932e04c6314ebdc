// Adds up what one object's script can reach. The prices go by what a value holds, never by how Lua happens to have
// stored it, so the sum is the same in every run.
#include <unordered_set>

#include "script/vm/vm.hpp"

namespace troupe::detail::script {
namespace {

constexpr Int slot_price = 16;

struct Prices {
  Int header;
  Int keyed_slot;  ///< A table's, whose key is no integer.
  Int local;       ///< Or an upvalue.
  Int frame;
  bool counts_shared;  ///< Short strings, refs, views and C functions, which are one value for all who hold them.
};

constexpr Prices full_prices{48, 2 * slot_price, slot_price, 32, true};
constexpr Prices least_prices{24, slot_price, 8, 0, false};

/// Finding a frame takes time in proportion to its depth, so only the innermost ones are searched.
constexpr int frames_searched = 256;

class Audit {
 public:
  Audit(lua_State* lua, const Prices& prices) : lua_(lua), prices_(prices) {
    lua_checkstack(lua, LUA_MINSTACK);
    for (const Kept shared : {Kept::intrinsics, Kept::lent_message}) {
      Vm::of(lua).push(lua, shared);
      seen_.insert(lua_topointer(lua, -1));
    }
    Vm::of(lua).push(lua, Kept::environment_metatables);
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) seen_.insert(lua_topointer(lua, -1));
    lua_pop(lua, 3);
    lua_newtable(lua);
    waiting_ = lua_gettop(lua);
  }

  Int run(Int enough) {
    Vm::of(lua_).instance->push(lua_);
    note();
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
    note();
    while (waiting_count_ > 0 && bytes_ <= enough) {
      lua_rawgeti(lua_, waiting_, waiting_count_--);
      look_inside(lua_gettop(lua_));
      lua_settop(lua_, waiting_);
    }
    lua_pop(lua_, 1);
    return bytes_;
  }

 private:
  /// Pops a value, and prices it if it is new.
  void note() {
    const int type = lua_type(lua_, -1);
    if (type < LUA_TSTRING || !seen_.insert(lua_topointer(lua_, -1)).second) return lua_pop(lua_, 1);
    if (!prices_.counts_shared && may_be_shared(type)) return lua_pop(lua_, 1);
    bytes_ += prices_.header;
    if (type != LUA_TSTRING) return lua_rawseti(lua_, waiting_, ++waiting_count_);
    bytes_ += static_cast<Int>(lua_rawlen(lua_, -1));
    lua_pop(lua_, 1);
  }

  bool may_be_shared(int type) {
    if (type == LUA_TSTRING) return lua_rawlen(lua_, -1) <= longest_short_string;
    if (type == LUA_TTABLE) return is_read_only(lua_, lua_gettop(lua_));
    if (type == LUA_TTHREAD) return lua_tothread(lua_, -1) == Vm::of(lua_).main;
    if (type == LUA_TFUNCTION) {
      // The library's wrappers have a function as their one upvalue, and the others have none.
      if (lua_iscfunction(lua_, -1) == 0) return false;
      if (lua_getupvalue(lua_, -1, 1) == nullptr) return true;
      const bool wrapper = lua_isfunction(lua_, -1) || held_at<RefValue>(lua_, -1) != nullptr;
      lua_pop(lua_, 1);
      return wrapper;
    }
    const auto* record = held_at<RecordProxy>(lua_, -1);
    const Held held = head_at(lua_, -1)->held();
    return held == Held::ref || held == Held::self || held == Held::world || (record != nullptr && !record->is_copy());
  }

  void look_inside(int value) {
    if (lua_istable(lua_, value)) return look_inside_table(value);
    if (lua_isthread(lua_, value)) return look_inside_thread(lua_tothread(lua_, value));
    if (lua_isfunction(lua_, value)) {
      for (int upvalue = 1; lua_getupvalue(lua_, value, upvalue) != nullptr; ++upvalue) {
        bytes_ += prices_.local;
        note();
      }
      return;
    }
    if (const auto* record = held_at<RecordProxy>(lua_, value); record != nullptr && record->is_copy()) {
      look_inside_copy(value, *record);
    } else if (held_at<ForkValue>(lua_, value) != nullptr) {
      lua_getiuservalue(lua_, value, 1);
      note();
    } else if (held_at<ListProxy>(lua_, value) != nullptr) {
      lua_getiuservalue(lua_, value, ListProxy::owner);
      note();
      lua_getiuservalue(lua_, value, ListProxy::items);
      note_contents();
    }
  }

  void look_inside_copy(int copy, const RecordProxy& record) {
    bytes_ += static_cast<Int>(record.type->size());
    for (int field = 1; lua_getiuservalue(lua_, copy, field) != LUA_TNONE; ++field) {
      // Packed items begin with no head, but only a proxy has a metatable.
      const bool proxy = lua_isuserdata(lua_, -1) != 0 && lua_getmetatable(lua_, -1) != 0;
      if (proxy) lua_pop(lua_, 1);
      proxy ? note() : note_contents();
    }
    lua_pop(lua_, 1);
  }

  /// Pops a copy's string, or the items of its list. Whether another copy shares them is chance, so each pays.
  void note_contents() {
    const auto priced_length = [&] {
      const std::size_t length = lua_rawlen(lua_, -1);
      return prices_.counts_shared || length > longest_short_string ? static_cast<Int>(length) : 0;
    };
    if (!lua_istable(lua_, -1)) bytes_ += priced_length();
    for (lua_Integer item = 1; lua_istable(lua_, -1); ++item) {
      const int type = lua_rawgeti(lua_, -1, item);
      if (type != LUA_TNIL) bytes_ += type == LUA_TSTRING ? prices_.keyed_slot + priced_length() : slot_price;
      lua_pop(lua_, 1);
      if (type == LUA_TNIL) break;
    }
    lua_pop(lua_, 1);
  }

  void look_inside_table(int table) {
    if (is_read_only(lua_, table)) return;
    if (lua_getmetatable(lua_, table) != 0) note();
    for (lua_pushnil(lua_); lua_next(lua_, table) != 0;) {
      bytes_ += lua_isinteger(lua_, -2) != 0 ? slot_price : prices_.keyed_slot;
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
    bytes_ += depth * prices_.frame;
    // A thread that has yet to start holds its function and arguments.
    for (int index = 1; level == 0 && thread != Vm::of(lua_).main && index <= lua_gettop(thread); ++index) {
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
        bytes_ += prices_.local;
        note_from(thread);
      }
    }
  }

  void note_from(lua_State* thread) {
    lua_xmove(thread, lua_, 1);
    note();
  }

  lua_State* lua_;
  const Prices& prices_;
  int waiting_ = 0;
  lua_Integer waiting_count_ = 0;
  std::unordered_set<const void*> seen_;
  Int bytes_ = 0;
};

}  // namespace

Int reachable_bytes(lua_State* lua, Int enough) { return Audit(lua, full_prices).run(enough); }
Int own_bytes(lua_State* lua) { return Audit(lua, least_prices).run(forever); }

}  // namespace troupe::detail::script
