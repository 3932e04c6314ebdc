// The string and utf8 libraries, with every loop counted and no addresses shown.
#include <cstring>

#include "os/search.hpp"
#include "script/sandbox/pattern.hpp"

namespace troupe::detail::script {
namespace {

std::string_view string_argument(lua_State* lua, int index) {
  luaL_checkstring(lua, index);
  return text_at(lua, index);
}

/// From 0, where Lua counts from 1 and, for negative numbers, from the end.
std::size_t start_argument(lua_State* lua, int index, std::string_view subject) {
  const lua_Integer given = luaL_optinteger(lua, index, 1);
  if (given >= 0) return static_cast<std::size_t>(std::max<lua_Integer>(given, 1) - 1);
  return static_cast<std::size_t>(std::max<lua_Integer>(std::ssize(subject) + given, 0));
}

int push_span(lua_State* lua, std::size_t start, std::size_t end) {
  lua_pushinteger(lua, static_cast<lua_Integer>(start) + 1);
  lua_pushinteger(lua, static_cast<lua_Integer>(end));
  return 2;
}

int no_result(lua_State* lua) {
  lua_pushnil(lua);
  return 1;
}

int find_plain(lua_State* lua, std::string_view subject, std::string_view needle, std::size_t start) {
  const std::size_t found = os::find_bytes(subject, needle, start);
  const std::size_t at = std::min(found, subject.size());
  charge(lua, static_cast<Int>(at - start + needle.size()) / Budget::bytes_per_step);
  return found == std::string_view::npos ? no_result(lua) : push_span(lua, at, at + needle.size());
}

template <bool WantsPlace>
int search(lua_State* lua) {
  const std::string_view subject = string_argument(lua, 1);
  const std::string_view pattern = string_argument(lua, 2);
  std::size_t start = start_argument(lua, 3, subject);
  if (start > subject.size()) return no_result(lua);
  charge(lua, std::ssize(pattern) / Budget::bytes_per_step);
  if (WantsPlace && (lua_toboolean(lua, 4) != 0 || pattern.find_first_of("^$*+?.([%-") == std::string_view::npos)) {
    return find_plain(lua, subject, pattern, start);
  }
  Matcher matcher(lua, subject, pattern);
  for (const std::size_t last = matcher.take_anchor() ? start : subject.size(); start <= last; ++start) {
    const std::size_t end = matcher.match_at(start);
    if (end == Matcher::no_match) continue;
    if (!WantsPlace) return matcher.push_captures();
    push_span(lua, start, end);
    return 2 + (matcher.capture_count() > 0 ? matcher.push_captures() : 0);
  }
  return no_result(lua);
}

/// Its upvalues are the subject, the pattern, where to go on from, and where the last match ended.
int next_match(lua_State* lua) {
  const std::string_view subject = text_at(lua, lua_upvalueindex(1));
  const auto last_end = static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(4)));
  Matcher matcher(lua, subject, text_at(lua, lua_upvalueindex(2)));
  for (auto start = static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(3))); start <= subject.size();
       ++start) {
    const std::size_t end = matcher.match_at(start);
    if (end == Matcher::no_match || end == last_end) continue;
    lua_pushinteger(lua, static_cast<lua_Integer>(end));
    lua_copy(lua, -1, lua_upvalueindex(3));
    lua_replace(lua, lua_upvalueindex(4));
    return matcher.push_captures();
  }
  return 0;
}

int each_match(lua_State* lua) {
  const std::string_view subject = string_argument(lua, 1);
  string_argument(lua, 2);
  const std::size_t start = start_argument(lua, 3, subject);
  lua_settop(lua, 2);
  lua_pushinteger(lua, static_cast<lua_Integer>(start));
  lua_pushinteger(lua, -1);
  lua_pushcclosure(lua, guarded<next_match>, 4);
  return 1;
}

void add_template(lua_State* lua, const Matcher& matcher, luaL_Buffer& result) {
  const std::string_view form = text_at(lua, 3);
  charge(lua, std::ssize(form));
  for (std::size_t at = 0; at < form.size(); ++at) {
    const bool escaped = form[at] == '%';
    const char letter = escaped && ++at == form.size() ? ' ' : form[at];
    if (!escaped || letter == '%') {
      luaL_addchar(&result, letter);
    } else if (letter >= '0' && letter <= '9') {
      matcher.push_capture(static_cast<std::size_t>(letter - '0'));
      luaL_addvalue(&result);
    } else {
      fail("invalid use of '%' in replacement string");
    }
  }
}

void add_replacement(lua_State* lua, const Matcher& matcher, luaL_Buffer& result) {
  if (lua_isstring(lua, 3) != 0) return add_template(lua, matcher, result);
  if (lua_isfunction(lua, 3)) {
    lua_pushvalue(lua, 3);
    lua_call(lua, matcher.push_captures(), 1);
  } else {
    matcher.push_capture(1);
    lua_gettable(lua, 3);
  }
  if (lua_toboolean(lua, -1) == 0) {
    lua_pop(lua, 1);
    matcher.push_capture(0);
  }
  if (lua_isstring(lua, -1) == 0) fail("invalid replacement value (a {})", luaL_typename(lua, -1));
  luaL_addvalue(&result);
}

int substitute(lua_State* lua) {
  const std::string_view subject = string_argument(lua, 1);
  Matcher matcher(lua, subject, string_argument(lua, 2));
  luaL_argexpected(lua, lua_isstring(lua, 3) || lua_isfunction(lua, 3) || lua_istable(lua, 3), 3,
                   "string/function/table");
  const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
  const bool anchored = matcher.take_anchor();
  luaL_Buffer result;
  luaL_buffinit(lua, &result);
  lua_Integer count = 0;
  std::size_t at = 0;
  for (std::size_t last_end = Matcher::no_match; count < most;) {
    charge(lua, 1);
    const std::size_t end = matcher.match_at(at);
    if (end != Matcher::no_match && end != last_end) {
      ++count;
      add_replacement(lua, matcher, result);
      at = last_end = end;
    } else if (at < subject.size()) {
      luaL_addchar(&result, subject[at++]);
    } else {
      break;
    }
    if (anchored) break;
  }
  luaL_addlstring(&result, subject.data() + at, subject.size() - at);
  luaL_pushresult(&result);
  lua_pushinteger(lua, count);
  return 2;
}

/// A long result is paid for when it is allocated, but repeating nothing allocates nothing.
int repeat_string(lua_State* lua) {
  // Otherwise the result is charged for as it is made.
  if (string_argument(lua, 1).empty() && (lua_rawlen(lua, 3) == 0 || !has_ordinary_lua(lua))) {
    charge(lua, std::max<Int>(luaL_checkinteger(lua, 2), 0) / Budget::bytes_per_step);
  }
  return call_original(lua);
}

int format_text(lua_State* lua) {
  const std::string_view form = string_argument(lua, 1);
  int argument = 1;
  for (std::size_t at = form.find('%'); at != std::string_view::npos; at = form.find('%', at + 1)) {
    at = form.find_first_not_of("-+ #0123456789.", at + 1);
    if (at == std::string_view::npos) break;
    if (form[at] == 'p') fail("scripts cannot use '%p': addresses differ from run to run");
    if (form[at] == '%' || argument == lua_gettop(lua)) continue;
    const int type = lua_type(lua, ++argument);
    if (form[at] != 's' && type > LUA_TSTRING && type != LUA_TUSERDATA && has_ordinary_lua(lua)) {
      return form[at] == 'q' ? luaL_argerror(lua, argument, "value has no literal form")
                             : luaL_typeerror(lua, argument, "number");
    }
  }
  for (int index = 2; index <= lua_gettop(lua); ++index) {
    if (lua_type(lua, index) <= LUA_TSTRING) continue;
    push_as_text(lua, index);
    lua_replace(lua, index);
  }
  return metered_call(lua);
}

/// For `string.byte`, whose work goes by its results and not by the string.
int metered_by_results(lua_State* lua) {
  const int results = call_original(lua);
  charge(lua, results);
  return results;
}

}  // namespace

void mend_string(lua_State* lua) {
  set_functions(lua, {{"find", guarded<search<true>>},
                      {"match", guarded<search<false>>},
                      {"gmatch", each_match},
                      {"gsub", guarded<substitute>}});
  wrap(lua, "rep", guarded<repeat_string>);
  wrap(lua, "format", guarded<format_text>);
  wrap(lua, "byte", guarded<metered_by_results>);
  for (const char* name : {"pack", "packsize", "unpack"}) wrap(lua, name, metered);
  lua_pushnil(lua);
  lua_setfield(lua, -2, "dump");

  // The metatable of strings leads to the real table.
  lua_pushliteral(lua, "");
  lua_getmetatable(lua, -1);
  lua_pushliteral(lua, "string");
  lua_setfield(lua, -2, "__metatable");
  lua_pop(lua, 2);
}

void mend_utf8(lua_State* lua) {
  for (const char* name : {"len", "offset"}) wrap(lua, name, metered);
  wrap(lua, "codepoint", guarded<metered_by_results>);
}

}  // namespace troupe::detail::script
