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
};

Site& site_of(lua_State* lua) { return *static_cast<Site*>(lua_touserdata(lua, lua_upvalueindex(1))); }

[[gnu::noinline]] void find_var(Site& site, Turn& turn) {
  const RecordType& vars = turn.object().data.type();
  const Field* var = vars.find(site.shortcut->var);
  if (var == nullptr) fail_self_key(turn, site.shortcut->var);
  site.vars = &vars;
  site.var = var;
}

const Field& var_of(Site& site, Turn& turn) {
  if (site.vars != &turn.object().data.type()) find_var(site, turn);
  return *site.var;
}

[[noreturn]] void fail_nil(std::string_view origin) { fail("attempt to index a nil value ({})", origin); }
[[noreturn]] void fail_nil_field(std::string_view name) { fail_nil(fmt::format("field '{}'", name)); }

/// The local that the path starts from, which is the first argument, must not be nil.
void check_local(lua_State* lua, const Shortcut& path) {
  if (lua_isnil(lua, 1)) fail_nil(path.origin);
}

const void* published_row(const Turn& turn, const Address& who, const Shortcut& path) {
  const void* row = turn.store.find(who, *path.record, Version::published);
  if (row != nullptr) return row;
  if (path.form == How::of_name && turn.store.population.find(who) == no_slot) fail("attempt to index a nil value");
  fail_nil_field(path.record->name());
}

template <How Path>
const void* row_at(lua_State* lua, Site& site, Turn& turn) {
  const Shortcut& path = *site.shortcut;
  if constexpr (Path == How::own) {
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

template <How Path>
[[gnu::flatten]] int read_path(lua_State* lua) {
  Turn& turn = Vm::of(lua).my_turn();
  Site& site = site_of(lua);
  if constexpr (Path == How::var) {
    push_scalar(lua, var_of(site, turn), turn.object().data.data());
  } else {
    push_scalar(lua, *site.shortcut->fields.front(), row_at<Path>(lua, site, turn));
  }
  return 1;
}

template <How Path>
[[gnu::flatten]] int write_path(lua_State* lua) {
  Turn& turn = Vm::of(lua).my_turn();
  Site& site = site_of(lua);
  const Shortcut& path = *site.shortcut;
  if constexpr (Path == How::var) {
    assign_scalar(lua, var_of(site, turn), 1, [&] { return turn.object().data.data(); });
  } else {
    Path == How::own ? void(row_at<Path>(lua, site, turn)) : check_local(lua, path);
    assign_scalar(lua, *path.fields.front(), Path == How::own ? 1 : 2, [&] { return turn.edit(*path.record); });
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

/// Given `on`, whose handler has just been defined. With a metatable, that could have gone anywhere.
int mark_borrower(lua_State* lua) {
  if (!lua_istable(lua, 1) || lua_getmetatable(lua, 1) != 0) return 0;
  const Shortcut* borrower = site_of(lua).shortcut;
  std::vector<const Shortcut*>& known = Vm::of(lua).borrowers;
  const auto number = std::ranges::find(known, borrower) - known.begin() + 1;
  if (number > std::ssize(known)) known.push_back(borrower);
  const Budget::Exemption exempt(Vm::of(lua).budget);
  if (lua_getfield(lua, 1, borrower->record->name().c_str()) == LUA_TFUNCTION)
    stamp_at(lua, -1).note = number & Stamp::largest_note;
  return 0;
}

template <How Path>
lua_CFunction reader_or_writer(const Shortcut& path) {
  return path.writes ? guarded<write_path<Path>> : guarded<read_path<Path>>;
}

lua_CFunction function_for(const Shortcut& shortcut) {
  switch (shortcut.form) {
    case How::var: return reader_or_writer<How::var>(shortcut);
    case How::own: return reader_or_writer<How::own>(shortcut);
    case How::own_local: return reader_or_writer<How::own_local>(shortcut);
    case How::of_var: return guarded<read_path<How::of_var>>;
    case How::of_ref: return guarded<read_path<How::of_ref>>;
    case How::of_name: return guarded<read_path<How::of_name>>;
    case How::draw: return guarded<draw_listed>;
    case How::borrower: return guarded<mark_borrower>;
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
