// Finds the functions that a file has defined, and those that it has only nearly defined.
#include <cctype>

#include "script/loading/loader.hpp"
#include "script/values/values.hpp"

namespace troupe::detail::script {
namespace {

/// How often the word stands in the code, leaving out line comments.
int count_mentions(std::string_view text, std::string_view word) {
  const auto in_word = [&](std::size_t at) {
    return std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_';
  };
  int count = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    while (at < text.size() && in_word(at)) ++at;
    if (at > start) {
      count += text.substr(start, at - start) == word ? 1 : 0;
    } else {
      at = text.substr(at).starts_with("--") ? text.find('\n', at) : at + 1;
    }
  }
  return count;
}

/// Of the function on top of the stack.
lua_Debug definition_of(lua_State* lua) {
  lua_Debug definition;
  lua_pushvalue(lua, -1);
  lua_getinfo(lua, ">Su", &definition);
  return definition;
}

/// Where the value on top of the stack was defined, as near as can be told.
Location place_of_definition(lua_State* lua, const Location& otherwise) {
  if (!lua_isfunction(lua, -1)) return otherwise;
  const lua_Debug definition = definition_of(lua);
  const ScriptFile* file = Vm::of(lua).scripts->find_label(definition.source + 1);
  return file == nullptr ? otherwise : Location{file->path, definition.linedefined};
}

/// Calls visit(name, where) with each value that has a name on top of the stack, and reports what it throws.
template <class Visit>
void each_definition(lua_State* lua, const Location& otherwise, Problems& problems, Visit visit) {
  const int table = lua_gettop(lua);
  std::vector<std::string> names;
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) == LUA_TSTRING) names.emplace_back(text_at(lua, -2));
  }
  std::ranges::sort(names);
  for (const std::string& name : names) {
    push_text(lua, name);
    lua_rawget(lua, table);
    const Location where = place_of_definition(lua, otherwise);
    problems.attempt(where, [&] { visit(name, where); });
    lua_settop(lua, table);
  }
}

void require_function(lua_State* lua, const std::string& name) {
  if (!lua_isfunction(lua, -1)) fail("'{}' must be a function, not {}", name, describe_value(lua, -1));
}

void read_handlers(lua_State* lua, KindDeclaration& kind, Problems& problems) {
  if (!lua_istable(lua, -1)) fail("'on' must stay the table of handlers, as in: function on.shot(shot, from)");
  each_definition(lua, kind.where, problems, [&](const std::string& message, const Location& where) {
    require_function(lua, "on." + message);
    if (const char* first = lua_getlocal(lua, nullptr, 1); first != nullptr && std::string_view(first) == "self") {
      fail("a handler takes no self: write 'function on.{0}(message, from)', with a dot", message);
    }
    const lua_Debug definition = definition_of(lua);
    const bool takes_sender = definition.nparams > 1 || definition.isvararg != 0;
    kind.handlers.push_back({message, takes_sender ? call_handler_with_sender : call_handler, where});
  });
}

/// A helper may well be called `kick` or `step`. What gives a slip away is that nothing calls it.
void refuse_near_miss(const std::string& name, const ScriptFile& file) {
  std::string meant = nearest(name, {"start", "tick", "run", "stop"});
  if (name == "update") meant = "tick";
  if (name == "init") meant = "start";
  if (name.starts_with("on_")) meant = "on." + name.substr(3);
  if (meant.empty() || count_mentions(file.text, name) != 1) return;
  fail("nothing calls the function '{}'; did you mean '{}'?", name, meant);
}

void refuse_local_hooks(const ScriptFile& file) {
  for (const char* hook : {"start", "tick", "run", "stop"}) {
    const std::size_t before = ('\n' + file.text).find(fmt::format("\nlocal function {}(", hook));
    if (before == std::string::npos || count_mentions(file.text, hook) != 1) continue;
    const auto line = 1 + std::count(file.text.begin(), file.text.begin() + std::ptrdiff_t(before), '\n');
    fail_at({file.path, int(line)}, "nothing calls the function '{}'; for Troupe to call it, leave out 'local'", hook);
  }
}

}  // namespace

void read_functions(lua_State* lua, const ScriptFile& file, KindDeclaration& kind, Problems& problems) {
  problems.attempt(kind.where, [&] { refuse_local_hooks(file); });
  each_definition(lua, kind.where, problems, [&](const std::string& name, const Location& /*where*/) {
    if (name == "on") return read_handlers(lua, kind, problems);
    if (name == "start") {
      kind.start = call_start;
    } else if (name == "tick") {
      kind.tick = call_tick;
    } else if (name == "stop") {
      kind.stop = call_stop;
    } else if (name == "run") {
      kind.run = call_run;
    } else {
      if (lua_isfunction(lua, -1)) refuse_near_miss(name, file);
      return;
    }
    require_function(lua, name);
  });
}

}  // namespace troupe::detail::script
