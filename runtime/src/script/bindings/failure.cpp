
// Turns a script's error into a Problem: file, line, source, traceback and the nearest match.
#include <charconv>

#include "script/bindings/api.hpp"
#include "script/sandbox/library.hpp"
#include "script/values/values.hpp"

namespace troupe::detail::script {
namespace {

constexpr std::size_t longest_message = 4000;

bool is_own(const Location& place, const Scripts& scripts) {
  return std::ranges::any_of(scripts.files,
                             [&](const ScriptFile& file) { return file.own && file.path == place.file; });
}

/// Moves a leading "label:line: " out of the message, since that is where the script itself put the blame. An error
/// that has come out of wrapped coroutines has several, of which the last is the first cause.
void take_place_from_message(Problem& problem, const Scripts& scripts) {
  for (const ScriptFile& file : scripts.files) {
    const std::string prefix = file.label.substr(0, LUA_IDSIZE - 1) + ':';
    const std::string& message = problem.message;
    if (!message.starts_with(prefix)) continue;
    int line = 0;
    const char* end = std::from_chars(message.data() + prefix.size(), message.data() + message.size(), line).ptr;
    if (line == 0 || *end != ':') continue;
    if (file.own || !is_own(problem.where, scripts)) problem.where = {file.path, line};
    problem.message.erase(0, static_cast<std::size_t>(end - message.data()) + 2);
    scripts.quote(problem);
    return take_place_from_message(problem, scripts);
  }
}

void add_string_keys(lua_State* lua, int table, std::vector<std::string>& names) {
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) == LUA_TSTRING) names.emplace_back(text_at(lua, -2));
  }
}

/// The globals of the library and the API, and those of the failing object.
std::vector<std::string> global_names(lua_State* lua) {
  const Vm& vm = Vm::of(lua);
  std::vector<std::string> names;
  vm.push(lua, Kept::globals);
  add_string_keys(lua, lua_gettop(lua), names);
  vm.instance->push(lua);
  if (lua_rawgeti(lua, -1, vm.environment_key) == LUA_TTABLE) add_string_keys(lua, lua_gettop(lua), names);
  lua_pop(lua, 3);
  return names;
}

std::vector<std::string> library_names(lua_State* lua) {
  std::vector<std::string> names;
  Vm::of(lua).push(lua, Kept::read_only);
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) add_string_keys(lua, lua_gettop(lua), names);
  lua_pop(lua, 1);
  return names;
}

/// For "attempt to call a nil value (global 'sned')" and its like.
std::string spelling_hint(lua_State* lua, std::string_view message) {
  const std::size_t opening = message.rfind(" '");
  if (message.find("a nil value (") == std::string_view::npos || opening == std::string_view::npos) return "";
  const std::string_view word = message.substr(opening + 2, message.size() - opening - 4);
  const bool global = message.substr(0, opening).ends_with("(global");
  if (global && is_withheld(word)) return fmt::format("; scripts have no '{}'", word);
  if (!global && message.find("to call") == std::string_view::npos) return "";
  std::vector<std::string> names = global ? global_names(lua) : library_names(lua);
  std::ranges::sort(names);
  const std::string match = nearest(word, names);
  return match.empty() || match == word ? "" : fmt::format("; did you mean '{}'?", match);
}

int call_tostring(lua_State* lua) { return luaL_callmeta(lua, 1, "__tostring"); }

/// As the `lua` program words the error value on top of the stack, and then what a table holds.
std::string wording_of_error(lua_State* thread) {
  if (lua_isstring(thread, -1) != 0) return std::string(text_at(thread, -1).substr(0, longest_message));
  const bool has_contents = lua_istable(thread, -1) || lua_isuserdata(thread, -1) != 0 || lua_isboolean(thread, -1);
  std::string wording = fmt::format("(error object is a {} value)", luaL_typename(thread, -1));
  try {
    if (has_contents) wording += ' ' + describe_value(thread, -1);
  } catch (const Error&) {
    // A view of a component that has been removed has nothing to show.
  }
  return wording;
}

}  // namespace

void let_error_speak(lua_State* thread) {
  Vm& vm = Vm::of(thread);
  if (!lua_istable(thread, -1) || vm.budget.overrun() || lua_checkstack(thread, 2) == 0 ||
      lua_checkstack(vm.main, 2) == 0)
    return;
  lua_pushcfunction(thread, call_tostring);
  lua_pushvalue(thread, -2);
  lua_xmove(thread, vm.main, 2);
  const bool spoke = lua_pcall(vm.main, 1, 1, 0) == LUA_OK && lua_type(vm.main, -1) == LUA_TSTRING;
  if (!spoke) return lua_pop(vm.main, 1);
  lua_xmove(vm.main, thread, 1);
}

Problem problem_from_error(lua_State* thread) {
  Vm& vm = Vm::of(thread);
  const Budget::Exemption exempt(vm.budget);
  if (lua_checkstack(thread, LUA_MINSTACK) == 0) return problem_at(thread, "stack overflow (endless recursion?)");
  Problem problem = problem_at(thread, wording_of_error(thread));
  take_place_from_message(problem, *vm.scripts);
  problem.message += spelling_hint(thread, problem.message);
  return problem;
}

}  // namespace troupe::detail::script
