// Random numbers from the object's own stream, and functions that are the same on every machine.
#include <troupe/trig.hpp>

#include "base/exponential.hpp"
#include "script/sandbox/library.hpp"

namespace troupe::detail::script {
namespace {

int random_number(lua_State* lua) {
  Random& random = Vm::of(lua).me().random();
  const int arguments = lua_gettop(lua);
  if (arguments > 2) fail("math.random() takes at most two numbers");
  if (arguments == 0) {
    lua_pushnumber(lua, random.fraction());
    return 1;
  }
  const Int low = arguments == 1 ? 1 : luaL_checkinteger(lua, 1);
  const Int high = luaL_checkinteger(lua, arguments);
  lua_pushinteger(lua, arguments == 1 && high == 0 ? static_cast<Int>(random.bits()) : random.between(low, high));
  return 1;
}

int seed_random(lua_State* lua) {
  Random& random = Vm::of(lua).me().random();
  if (lua_gettop(lua) > 0) random = Random(static_cast<std::uint64_t>(luaL_checkinteger(lua, 1)));
  return 0;
}

Number tangent(Number angle) { return trig::sin(angle) / trig::cos(angle); }
Number other_leg(Number leg) { return std::sqrt((1 - leg) * (1 + leg)); }
Number arcsine(Number sine) { return trig::atan2(sine, other_leg(sine)); }
Number arccosine(Number cosine) { return trig::atan2(other_leg(cosine), cosine); }

template <Number (*Function)(Number)>
int of_one_number(lua_State* lua) {
  lua_pushnumber(lua, Function(luaL_checknumber(lua, 1)));
  return 1;
}

int arctangent(lua_State* lua) {
  lua_pushnumber(lua, trig::atan2(luaL_checknumber(lua, 1), luaL_optnumber(lua, 2, 1)));
  return 1;
}

int logarithm(lua_State* lua) {
  const Number x = luaL_checknumber(lua, 1);
  const bool natural = lua_isnoneornil(lua, 2);
  const Number base = natural ? 0 : luaL_checknumber(lua, 2);
  lua_pushnumber(lua, natural      ? exponential::log(x)
                      : base == 2  ? exponential::log2(x)
                      : base == 10 ? exponential::log10(x)
                                   : exponential::log(x) / exponential::log(base));
  return 1;
}

int power(lua_State* lua) {
  const Number base = luaL_checknumber(lua, 1);
  lua_pushnumber(lua, exponential::pow(base, luaL_checknumber(lua, 2)));
  return 1;
}

int split_float(lua_State* lua) {
  int twos = 0;
  lua_pushnumber(lua, std::frexp(luaL_checknumber(lua, 1), &twos));
  lua_pushinteger(lua, twos);
  return 2;
}

int scale_float(lua_State* lua) {
  const Number fraction = luaL_checknumber(lua, 1);
  lua_pushnumber(lua, std::ldexp(fraction, static_cast<int>(luaL_checkinteger(lua, 2))));
  return 1;
}

}  // namespace

void mend_math(lua_State* lua) {
  set_functions(lua, {{"random", guarded<random_number>},
                      {"randomseed", guarded<seed_random>},
                      {"sin", of_one_number<trig::sin>},
                      {"cos", of_one_number<trig::cos>},
                      {"tan", of_one_number<tangent>},
                      {"asin", of_one_number<arcsine>},
                      {"acos", of_one_number<arccosine>},
                      {"atan", arctangent}});
  wrap(lua, "tointeger", metered);
  if (!has_ordinary_lua(lua)) return;
  set_functions(lua, {{"exp", of_one_number<exponential::exp>}, {"log", logarithm}});
  // Lua 5.3's leftovers, which only some builds of 5.4 have.
  set_functions(
      lua, {{"atan2", [](lua_State* thread) { return arctangent(thread); }},  // Errors name a function by its address.
            {"pow", power},
            {"log10", of_one_number<exponential::log10>},
            {"sinh", of_one_number<exponential::sinh>},
            {"cosh", of_one_number<exponential::cosh>},
            {"tanh", of_one_number<exponential::tanh>},
            {"frexp", split_float},
            {"ldexp", scale_float}});
}

}  // namespace troupe::detail::script
