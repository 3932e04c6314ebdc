#include "script/vm/compiler.hpp"

#include <memory>

#include <fmt/format.h>
#include <lua.hpp>

namespace troupe::detail::script {
namespace {

int append_bytes(lua_State* /*lua*/, const void* bytes, std::size_t size, void* string) {
  static_cast<std::string*>(string)->append(static_cast<const char*>(bytes), size);
  return 0;
}

/// To word an error, Lua 5.4.4 recurses along the whole of a chain such as a.b.c, and a long one overflows the stack.
std::string refusal_of_endless_chains(std::string_view text, const std::string& name) {
  constexpr int most_links = 30'000;
  int links = 0;
  int line = 1;
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    const char next = text[at + 1];
    line += text[at] == '\n' ? 1 : 0;
    if ((text[at] == '[' || (text[at] == '.' && (next < '0' || next > '9'))) && ++links > most_links) {
      return fmt::format("{}:{}: this file has over {} dots and brackets; split it into modules",
                         name.starts_with('=') ? name.substr(1, LUA_IDSIZE - 1) : "[string]", line, most_links);
    }
  }
  return "";
}

}  // namespace

Compiled compile(std::string_view text, const std::string& name, const std::function<void(Rewrite&)>& change) {
  Compiled compiled{.error = refusal_of_endless_chains(text, name)};
  const std::unique_ptr<lua_State, decltype(&lua_close)> state(luaL_newstate(), lua_close);
  if (!state) throw std::bad_alloc();
  lua_State* lua = state.get();
  const auto parses = [&](std::string_view chunk) {
    if (luaL_loadbufferx(lua, chunk.data(), chunk.size(), name.c_str(), "t") == LUA_OK) return true;
    compiled.error = lua_tostring(lua, -1);
    return false;
  };
  // It must parse alone first, or it could close the function that it is put in, and run outside it.
  if (!compiled.error.empty() || !parses(text)) return compiled;
  const Syntax syntax(text);
  Rewrite rewrite(syntax);
  change(rewrite);
  if (!parses(rewrite.chunk())) return compiled;
  lua_call(lua, 0, 1);
  lua_dump(lua, append_bytes, &compiled.bytecode, 0);
  return compiled;
}

}  // namespace troupe::detail::script
