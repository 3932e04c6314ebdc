#include "script/failure.hpp"

#include <charconv>

#include "script/library/library.hpp"
#include "script/values.hpp"

namespace troupe::detail::script {
namespace {

constexpr int deepest_level_traced = 12;
constexpr std::size_t longest_message = 4000;

const ScriptFile* file_of(lua_State* thread, const lua_Debug& frame) {
  return Machine::of(thread).scripts.find_label(frame.source + 1);
}

/// Lua's own traceback hunts through tables for names, in an order that differs between runs.
std::string describe_frame(const ScriptFile& file, const lua_Debug& frame) {
  const std::string place = fmt::format("at {}:{}", file.path, frame.currentline);
  return frame.name == nullptr ? place : fmt::format("{}, in {}", place, frame.name);
}

bool is_own(const Location& place, const Scripts& scripts) {
  return std::ranges::any_of(scripts.files,
                             [&](const ScriptFile& file) { return file.own && file.path == place.file; });
}

/// Moves a leading "label:line: " out of the message, since that is where the script itself put the blame.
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
    return scripts.quote(problem);
  }
}

void add_string_keys(lua_State* lua, int table, std::vector<std::string>& names) {
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) == LUA_TSTRING) names.emplace_back(text_at(lua, -2));
  }
}

/// The globals of the library and the API, and those of the failing object.
std::vector<std::string> global_names(lua_State* lua) {
  const Machine& machine = Machine::of(lua);
  std::vector<std::string> names;
  machine.push(lua, Kept::globals);
  add_string_keys(lua, lua_gettop(lua), names);
  machine.instance->push(lua);
  if (lua_rawgeti(lua, -1, machine.environment_key()) == LUA_TTABLE) add_string_keys(lua, lua_gettop(lua), names);
  lua_pop(lua, 3);
  return names;
}

std::vector<std::string> library_names(lua_State* lua) {
  std::vector<std::string> names;
  Machine::of(lua).push(lua, Kept::read_only);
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

}  // namespace

const ScriptFile* calling_file(lua_State* thread) {
  lua_Debug frame;
  for (int level = 0; level < deepest_level_traced && lua_getstack(thread, level, &frame) != 0; ++level) {
    lua_getinfo(thread, "S", &frame);
    if (const ScriptFile* file = file_of(thread, frame)) return file;
  }
  return nullptr;
}

Problem problem_at(lua_State* thread, std::string message) {
  Problem problem{.message = std::move(message)};
  bool own_seen = false;
  lua_Debug frame;
  for (int level = 0; lua_getstack(thread, level, &frame) != 0; ++level) {
    if (level == deepest_level_traced) {
      problem.traceback.emplace_back("...");
      break;
    }
    lua_getinfo(thread, "Sln", &frame);
    const ScriptFile* file = file_of(thread, frame);
    if (file == nullptr) continue;
    // A package's module most likely fails because of what the scene's own script gave it.
    const bool nearer_the_cause = file->own && !std::exchange(own_seen, true);
    if (problem.traceback.empty() || nearer_the_cause) problem.where = {file->path, frame.currentline};
    problem.traceback.push_back(describe_frame(*file, frame));
  }
  Machine::of(thread).scripts.quote(problem);
  return problem;
}

Problem problem_from_error(lua_State* thread) {
  Machine& machine = Machine::of(thread);
  const Budget::Exemption exempt(machine.budget);
  if (lua_checkstack(thread, LUA_MINSTACK) == 0) return problem_at(thread, "stack overflow (endless recursion?)");
  const bool is_text = lua_type(thread, -1) == LUA_TSTRING;
  const std::string message =
      is_text ? std::string(text_at(thread, -1).substr(0, longest_message)) : "error: " + describe_value(thread, -1);
  Problem problem = problem_at(thread, message);
  take_place_from_message(problem, machine.scripts);
  problem.message += spelling_hint(thread, problem.message);
  return problem;
}

}  // namespace troupe::detail::script
