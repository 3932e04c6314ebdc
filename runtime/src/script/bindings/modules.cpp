// message(), component(), kind {} and require(). The first three count when the scene loads; when the top of a file
// runs again, for an object, they do nothing.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "script/bindings/modules.hpp"

namespace troupe::detail::script {
namespace {

struct BuiltInModule {
  const char* name;
  void (*open)(lua_State*);
};

constexpr auto built_in_modules = std::to_array<BuiltInModule>({{"store", open_store},
                                                                {"data", open_data},
                                                                {"map", open_map},
                                                                {"troupe:map", open_map},
                                                                {"music", open_music},
                                                                {"troupe:physics", open_physics},
                                                                {"text", open_text},
                                                                {"window", open_window}});

/// Null if the declaration is to be passed over.
Declarer* declarer_for(lua_State* lua, const char* call) {
  const Vm& vm = Vm::of(lua);
  if (vm.files_running.empty()) fail("{} belongs at the top of a file, outside any function", call);
  return vm.declarer;
}

template <Role Played>
int record_declaration(lua_State* lua) {
  if (Declarer* declarer = declarer_for(lua, "a declaration")) declarer->declare_record(lua, Played);
  return 0;
}

int kind_declaration(lua_State* lua) {
  Declarer* declarer = declarer_for(lua, "kind {}");
  if (Vm::of(lua).files_running.size() > 1) {
    fail("this file is a kind, so it cannot be required; name it in `uses` instead");
  }
  if (declarer != nullptr) declarer->declare_kind(lua);
  return 0;
}

const std::string& usual_name(const ScriptFile& file) { return file.module_names.front(); }

/// Null for a built-in module, which it pushes.
const ScriptFile* module_named(lua_State* lua, std::string_view name) {
  const Vm& vm = Vm::of(lua);
  const ScriptFile* asker = calling_file(lua);
  const ScriptFile* file =
      vm.declarer != nullptr ? vm.declarer->find_module(name, asker) : vm.scripts->find_module(name, asker);
  if (file == nullptr) {
    vm.push(lua, Kept::built_in_modules);
    lua_pushvalue(lua, 1);
    if (lua_rawget(lua, -2) != LUA_TNIL) return nullptr;
    std::vector<std::string> names = names_of(vm.scripts->files, usual_name);
    if (vm.model.has_conversations())
      names.insert(names.end(), {"data", "map", "music", "store", "text", "tween", "window"});
    fail("{}", unknown("module", name, names));
  }
  if (file->bytecode.empty()) {
    // While the scene loads, the syntax error is told by itself.
    if (vm.declarer != nullptr || !file->syntax_error) fail("the module '{}' does not load", name);
    fail("the module '{}' does not load: {}:{}: {}", name, file->label, file->syntax_error->where.line,
         file->syntax_error->message);
  }
  return file;
}

void refuse_cycle(const std::vector<const ScriptFile*>& running, const ScriptFile& file) {
  const auto again = std::ranges::find(running, &file);
  if (again == running.end()) return;
  const auto circle =
      names_of(std::span(again, running.end()), [](const ScriptFile* each) { return usual_name(*each); });
  fail("`require` goes round in a cycle: {} requires {}", fmt::join(circle, " requires "), usual_name(file));
}

/// Gives what the module has returned to this behaviour, running it first if it has yet to.
int require_module(lua_State* lua) {
  Vm& vm = Vm::of(lua);
  const ScriptFile* found = module_named(lua, read_text(lua, 1, "the module's name"));
  if (found == nullptr) return 1;
  const ScriptFile& file = *found;
  lua_settop(lua, 1);
  constexpr int instance = 2;
  constexpr int modules = 3;
  vm.instance->push(lua);
  if (lua_rawgeti(lua, instance, vm.environment_key + 1) == LUA_TNIL) {
    lua_newtable(lua);
    lua_copy(lua, -1, modules);
    lua_rawseti(lua, instance, vm.environment_key + 1);
  }
  if (lua_rawgetp(lua, modules, vm.key_of(file)) != LUA_TNIL) return 1;
  refuse_cycle(vm.files_running, file);

  lua_rawgeti(lua, instance, vm.environment_key);
  push_environment_metatable(lua, lua_gettop(lua), file);
  lua_setmetatable(lua, -2);
  vm.bind_file(lua, file);
  lua_pushvalue(lua, 1);
  vm.files_running.push_back(&file);
  lua_call(lua, 1, 1);
  vm.files_running.pop_back();
  if (lua_isnil(lua, -1)) lua_pushboolean(lua, 1);
  lua_pushvalue(lua, -1);
  lua_rawsetp(lua, modules, vm.key_of(file));
  return 1;
}

}  // namespace

void open_built_in_modules(lua_State* lua) {
  const Vm& vm = Vm::of(lua);
  if (!vm.model.has_conversations()) return;
  vm.push(lua, Kept::built_in_modules);
  for (const auto& [name, open] : built_in_modules) {
    lua_newtable(lua);
    open(lua);
    publish_read_only(lua, name);
  }
  vm.push(lua, Kept::globals);
  publish_read_only(lua, "troupe:globals");
  lua_pop(lua, 1);
}

void open_declarations(lua_State* lua) {
  set_functions(lua, {{"message", guarded<record_declaration<Role::message>>},
                      {"component", guarded<record_declaration<Role::component>>},
                      {"kind", guarded<kind_declaration>},
                      {"require", guarded<require_module>}});
}

}  // namespace troupe::detail::script
