// The module `data`. A VM makes the tables of a file when any of its objects first reads it, and they all share them.
#include "script/bindings/modules.hpp"

namespace troupe::detail::script {
namespace {

/// Of a view, which is empty itself.
int view_length(lua_State* lua) {
  see_through(lua, 1);
  lua_pushinteger(lua, border_of(lua, 1));
  return 1;
}

int refuse_change(lua_State* /*lua*/) { fail("data is read-only, as objects share it: make a copy to change"); }

/// When a table is made is chance, so its age is set by its place in the file.
void push_view(lua_State* lua, const Datum& datum, std::uint64_t& serial) {
  need_stack(lua);
  push_datum(lua, datum, [&](const Datum::Table& table) {
    const std::uint64_t own_serial = ++serial;
    push_table(lua, table, [&](lua_State*, const Datum& item) { push_view(lua, item, serial); });
    const auto beyond_list = table.lower_bound(std::string());
    note_length(lua, -1, beyond_list == table.begin() ? 0 : std::get<Int>(std::prev(beyond_list)->first));
    lua_newtable(lua);
    stamp_at(lua, -1).serial = own_serial;
    push_locked_metatable(lua, "data", {{"__newindex", guarded<refuse_change>}, {"__len", view_length}});
    lua_pushvalue(lua, -3);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    Vm::of(lua).push(lua, Kept::data_views);
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, -4);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
    lua_replace(lua, -2);
  });
}

const DataFile& data_named(lua_State* lua, std::string_view name) {
  const Vm& vm = Vm::of(lua);
  const ScriptFile* reader = calling_file(lua);
  const std::string mod = vm.turn != nullptr ? vm.turn->scope().mod : vm.declarer->mod();
  const std::string& owner = reader != nullptr && !reader->mod.empty() ? reader->mod : mod;
  const DataFile* file =
      vm.declarer != nullptr ? vm.declarer->read_data(owner, name) : vm.scripts->find_data(owner, name);
  if (file == nullptr) {
    std::vector<std::string> names;
    for (const DataFile& known : vm.scripts->data) {
      if (known.mod == owner) names.push_back(known.name);
    }
    fail("{}", unknown("data file", name, names));
  }
  if (const auto& problem = file->problem) {
    fail("{}:{} {}", file->name, problem->where.line > 0 ? fmt::format("{}:", problem->where.line) : "",
         problem->message);
  }
  return *file;
}

int data_read(lua_State* lua) {
  Vm& vm = Vm::of(lua);
  const DataFile& file = data_named(lua, read_text(lua, 1, "the file's name"));
  charge(lua, 20);
  vm.push(lua, Kept::data_files);
  if (lua_rawgetp(lua, -1, &file) != LUA_TNIL) return 1;
  const Budget::Exemption exempt(vm.budget);
  std::uint64_t serial = vm.first_data_serial + file.tables_before;
  push_view(lua, file.contents, serial);
  lua_pushvalue(lua, -1);
  lua_rawsetp(lua, -4, &file);
  return 1;
}

}  // namespace

void open_data(lua_State* lua) { set_functions(lua, {{"read", guarded<data_read>}}); }

}  // namespace troupe::detail::script
