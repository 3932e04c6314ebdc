// Reads what message(), component(), kind {} and test() declare as a scene loads.
#include "script/loading/loader.hpp"
#include "script/values/values.hpp"

namespace troupe::detail::script {
namespace {

Location calling_line(lua_State* lua) { return problem_at(lua, "").where; }

std::string read_name(lua_State* lua, int index, std::string_view what) {
  auto name = read_value<std::string>(lua, index, what);
  if (name.empty()) fail("{} cannot be empty", what);
  return name;
}

Settings read_defaults(lua_State* lua, int table, std::string_view what) {
  Settings settings;
  each_named_entry(lua, table, what, [&](std::string_view name) {
    settings.emplace_back(name, read_default(lua, lua_gettop(lua), name));
  });
  return settings;
}

/// The components' types may be declared in a later file, so for now each value stands for itself.
void read_has(lua_State* lua, int table, KindDeclaration& kind) {
  each_named_entry(lua, table, "has", [&](std::string_view component) {
    Settings& fields = kind.has.emplace_back(KindDeclaration::Component{std::string(component)}).fields;
    if (const auto* place = held_at<VecValue>(lua, -1); place != nullptr && component == "position") {
      fields = {{"x", place->vec.x}, {"y", place->vec.y}};
      return;
    }
    each_named_entry(lua, lua_gettop(lua), component, [&](std::string_view name) {
      const int value = lua_gettop(lua);
      see_through(lua, value);
      lua_pushnil(lua);
      const bool empty_list = lua_istable(lua, value) && lua_next(lua, value) == 0;
      fields.emplace_back(name, empty_list ? std::vector<Int>() : read_default(lua, value, name));
    });
  });
}

OnCrash read_on_crash(lua_State* lua, int index) {
  const std::vector<std::string> policies{"restart", "stop", "halt"};
  const std::string_view policy = read_text(lua, index, "on_crash");
  const auto found = std::ranges::find(policies, policy);
  if (found == policies.end()) fail("{}", unknown("on_crash", policy, policies));
  return static_cast<OnCrash>(found - policies.begin());
}

void read_kind_entry(lua_State* lua, std::string_view key, KindDeclaration& kind) {
  const int value = lua_gettop(lua);
  if (key == "name") {
    kind.name = read_name(lua, value, "the kind's name");
  } else if (key == "tags" || key == "uses") {
    (key == "tags" ? kind.tags : kind.uses) = read_value<std::vector<std::string>>(lua, value, key);
  } else if (key == "has") {
    read_has(lua, value, kind);
  } else if (key == "vars") {
    kind.vars = read_defaults(lua, value, key);
  } else if (key == "on_crash") {
    kind.on_crash = read_on_crash(lua, value);
  } else {
    fail("{}", unknown("key of a kind", key, {"name", "tags", "has", "vars", "uses", "on_crash"}));
  }
}

}  // namespace

void Loader::declare_record(lua_State* lua, Role role) {
  const Problem here = problem_at(lua, "");
  // A bad declaration does not stop the file, so that one run reports them all.
  problems_.attempt(here.where, [&] {
    const std::string name = read_name(lua, 1, "the record's name");
    const Settings fields = lua_isnoneornil(lua, 2) ? Settings() : read_defaults(lua, 2, "the fields of " + name);
    const ScriptFile* file = calling_file(lua);
    declared_.add(name, fields, role, here.where, file != nullptr && file->own ? std::optional(mod_) : std::nullopt);
  });
}

void Loader::declare_kind(lua_State* lua) {
  if (kind_) fail("one file is one kind, and this one has declared '{}' already", kind_->name);
  KindDeclaration kind{.where = calling_line(lua)};
  each_named_entry(lua, 1, "a kind", [&](std::string_view key) {
    problems_.attempt(kind.where, [&] { read_kind_entry(lua, key, kind); });
  });
  if (kind.name.empty()) fail("a kind needs a name, as in kind {{ name = \"sentry\" }}");
  kind.mod = mod_;
  const auto holder = std::ranges::find(declared_.kinds, kind.name, &KindDeclaration::name);
  if (holder != declared_.kinds.end() && !mod_.empty() && holder->mod != mod_)
    kind.name = Scope{mod_}.qualified(kind.name);
  kind_ = std::move(kind);
}

void Loader::declare_test(lua_State* lua) {
  ScriptTest test{.name = read_name(lua, 1, "the test's name"), .where = calling_line(lua)};
  test.kind = "test: " + test.name;
  if (lua_gettop(lua) < 3) {
    scripts_->tests.push_back(std::move(test));
    return;
  }
  each_named_entry(lua, 2, "the options of a test", [&](std::string_view key) {
    if (key == "scene") {
      test.with_scene = read_value<bool>(lua, lua_gettop(lua), key);
    } else if (key == "timeout") {
      test.timeout = read_value<Int>(lua, lua_gettop(lua), key);
    } else {
      fail("{}", unknown("option of a test", key, {"scene", "timeout"}));
    }
  });
  scripts_->tests.push_back(std::move(test));
}

}  // namespace troupe::detail::script
