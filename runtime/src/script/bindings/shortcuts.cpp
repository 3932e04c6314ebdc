// The intrinsics that source/shortcuts.hpp asks for. Each is a closure over a Site.
#include "script/bindings/api.hpp"

namespace troupe::detail::script {
namespace {

using How = Shortcut::Form;

struct Site {
  const Shortcut* shortcut;
  // One module may serve many kinds, each with its var in a place of its own. This is of the last that came here.
  const RecordType* vars = nullptr;
  const Field* var = nullptr;
  std::size_t hook = 0;
};

Site& site_of(lua_State* lua) { return *static_cast<Site*>(lua_touserdata(lua, lua_upvalueindex(1))); }

[[gnu::noinline]] void find_var(Site& site, Turn& turn) {
  const RecordType& vars = turn.object().data.type();
  const Field* var = vars.find(site.shortcut->var);
  if (var == nullptr) fail_self_key(turn, site.shortcut->var);
  static_cast<Vm&>(*turn.vm).kept_types.insert(turn.kind().data);
  site.vars = &vars;
  site.var = var;
}

inline const Field& var_of(Site& site, Turn& turn) {
  if (site.vars != &turn.object().data.type()) find_var(site, turn);
  return *site.var;
}

[[noreturn, gnu::noinline]] void fail_nil(std::string_view origin) {
  fail("attempt to index a nil value ({})", origin);
}
[[noreturn, gnu::noinline]] void fail_nil_field(std::string_view name) { fail_nil(fmt::format("field '{}'", name)); }

/// The local that the path starts from, which is the first argument, must not be nil.
void check_local(lua_State* lua, const Shortcut& path) {
  if (lua_isnil(lua, 1)) fail_nil(path.origin);
}

[[noreturn, gnu::noinline]] void fail_unpublished(const Turn& turn, const Address& who, const Shortcut& path) {
  if (path.form == How::of_name && turn.store.population.find(who) == no_slot) fail("attempt to index a nil value");
  fail_nil_field(path.record->name());
}

const void* published_row(const Turn& turn, const Address& who, const Shortcut& path) {
  const void* row = turn.store.find(who, *path.record, Version::published);
  if (row == nullptr) fail_unpublished(turn, who, path);
  return row;
}

template <How Path>
inline const void* row_at(lua_State* lua, Site& site, Turn& turn) {
  const Shortcut& path = *site.shortcut;
  if constexpr (Path == How::var) {
    return turn.object().data.data();
  } else if constexpr (Path == How::own) {
    const void* row = turn.find(*path.record);
    if (row == nullptr) fail_nil_field(path.record->name());
    return row;
  } else if constexpr (Path == How::own_local) {
    check_local(lua, path);
    return turn.read(*path.record);
  } else if constexpr (Path == How::of_var) {
    const Ref ref = member<Ref>(var_of(site, turn), turn.object().data.data());
    if (!ref) fail_nil_field(path.var);
    return published_row(turn, ref, path);
  } else {
    if (Path == How::of_ref) check_local(lua, path);
    return published_row(turn, read_address(lua, 1), path);
  }
}

/// T is the field's type, if that is one of the two kinds of number, which most are.
template <How Path, class T>
int read_path(lua_State* lua) {
  Site& site = site_of(lua);
  Turn& turn = Vm::of(lua).my_turn();
  const Field& field = Path == How::var ? var_of(site, turn) : *site.shortcut->fields.front();
  const void* record = row_at<Path>(lua, site, turn);
  if constexpr (std::is_void_v<T>) {
    push_scalar(lua, field, record);
  } else {
    push_value(lua, member<T>(field, record));
  }
  return 1;
}

template <How Path, class T>
int write_path(lua_State* lua) {
  Site& site = site_of(lua);
  Turn& turn = Vm::of(lua).my_turn();
  const Shortcut& path = *site.shortcut;
  const Field& field = Path == How::var ? var_of(site, turn) : *path.fields.front();
  constexpr int value = Path == How::own_local ? 2 : 1;
  const auto place = [&] { return Path == How::var ? turn.object().data.data() : turn.edit(*path.record); };
  if constexpr (Path == How::own) row_at<Path>(lua, site, turn);
  if constexpr (Path == How::own_local) check_local(lua, path);
  if constexpr (std::is_void_v<T>) {
    assign_scalar(lua, field, value, place);
  } else {
    const T given = read_value<T>(lua, value, field.name);
    member<T>(field, place()) = given;
  }
  return 0;
}

AnyRecord listed_record(lua_State* lua, int first) {
  const Shortcut& call = *site_of(lua).shortcut;
  AnyRecord record(*call.record);
  read_listed_fields(lua, first, call.fields, record);
  return record;
}

int post_listed(lua_State* lua) {
  return post_message(lua, site_of(lua).shortcut->form, [lua] { return listed_record(lua, 2); });
}

int draw_listed(lua_State* lua) {
  const Self me = Vm::of(lua).me();
  draw_figure(me, listed_record(lua, 1));
  return 0;
}

int spawn_listed(lua_State* lua) {
  const Shortcut& call = *site_of(lua).shortcut;
  Blueprint blueprint = read_blueprint(lua);
  const int arguments = lua_gettop(lua);
  for (const auto& [key, argument, component, fields] : call.entries) {
    if (component != nullptr) {
      read_listed_fields(lua, argument, fields, blueprint.component(*component));
    } else if (!lua_isnoneornil(lua, argument)) {
      push_text(lua, key);
      lua_pushvalue(lua, argument);
      read_spawn_value(lua, key, blueprint);
      lua_settop(lua, arguments);
    }
  }
  const Ref child = Vm::of(lua).my_turn().spawn(std::move(blueprint));
  if (!call.result_is_used) return 0;
  push_value(lua, child);
  return 1;
}

/// Among the VM's, from 1.
std::size_t hook_number(lua_State* lua) {
  Site& site = site_of(lua);
  if (site.hook == 0) {
    Vm::of(lua).hooks.push_back({site.shortcut});
    site.hook = Vm::of(lua).hooks.size();
  }
  return site.hook;
}

int wait_listed(lua_State* lua) { return wait_in_loop(lua, hook_number(lua)); }

/// Of the function on top of the stack. Lua makes no upvalue for a `<const>` whose value it can work out.
bool has_upvalues_of(lua_State* lua, const Kernel& kernel) {
  const int function = lua_gettop(lua);
  for (int number = 0; const auto& upvalue : kernel.outer) {
    const char* name = lua_getupvalue(lua, function, ++number);
    lua_settop(lua, function);
    if (name == nullptr || name != upvalue.name) return false;
  }
  return true;
}

/// Given the table in which the hook has just been defined. With a __newindex, that could have gone anywhere.
int mark_hook(lua_State* lua) {
  if (!lua_istable(lua, 1) || luaL_getmetafield(lua, 1, "__newindex") != LUA_TNIL) return 0;
  const Shortcut* shortcut = site_of(lua).shortcut;
  const std::size_t number = hook_number(lua);
  const Budget::Exemption exempt(Vm::of(lua).budget);
  lua_pushstring(lua, shortcut->key.c_str());
  if (lua_rawget(lua, 1) == LUA_TFUNCTION && has_upvalues_of(lua, shortcut->kernel))
    stamp_at(lua, -1).note = number & Stamp::largest_note;
  return 0;
}

template <How Path, class T>
lua_CFunction accessor(const Shortcut& path) {
  if constexpr (Path <= How::own_local) {
    if (path.writes) return guarded<write_path<Path, T>>;
  }
  return guarded<read_path<Path, T>>;
}

template <How Path>
lua_CFunction accessor(const Shortcut& path) {
  if (path.type() == FieldType::integer) return accessor<Path, Int>(path);
  return path.type() == FieldType::number ? accessor<Path, Number>(path) : accessor<Path, void>(path);
}

lua_CFunction function_for(const Shortcut& shortcut) {
  switch (shortcut.form) {
    case How::var: return accessor<How::var>(shortcut);
    case How::own: return accessor<How::own>(shortcut);
    case How::own_local: return accessor<How::own_local>(shortcut);
    case How::of_var: return accessor<How::of_var>(shortcut);
    case How::of_ref: return accessor<How::of_ref>(shortcut);
    case How::of_name: return accessor<How::of_name>(shortcut);
    case How::draw: return guarded<draw_listed>;
    case How::spawn: return guarded<spawn_listed>;
    case How::loop: return guarded<wait_listed>;
    case How::hook: return guarded<mark_hook>;
    default: return guarded<post_listed>;
  }
}

}  // namespace

void open_shortcuts(lua_State* lua) {
  for (std::size_t number = 0; const Shortcut& shortcut : *Vm::of(lua).scripts->shortcuts) {
    new (lua_newuserdatauv(lua, sizeof(Site), 0)) Site{&shortcut};
    lua_pushcclosure(lua, function_for(shortcut), 1);
    lua_setfield(lua, -2, shortcut_name(number++).c_str());
  }
}

}  // namespace troupe::detail::script
