// What a *_test.lua file can call.
#include <troupe/builtins.hpp>

#include "script/bindings/api.hpp"
#include "script/values/names.hpp"
#include "script/values/values.hpp"

namespace troupe::detail::script {
namespace {

constexpr int deepest_comparison = 50;
constexpr std::size_t most_mail_listed = 10;

const std::string& running_test(lua_State* lua) {
  static const std::string none;
  const Turn* turn = Vm::of(lua).turn;
  return turn == nullptr ? none : static_cast<const ScriptKind*>(turn->behaviour().shared)->test;
}

const TestBench& bench_of(lua_State* lua) {
  const std::optional<TestBench>& bench = Vm::of(lua).my_turn().store.test_bench;
  if (running_test(lua).empty() || !bench) fail("only a test can call this");
  return *bench;
}

int test_declaration(lua_State* lua) {
  const Vm& vm = Vm::of(lua);
  const ScriptFile* file = calling_file(lua);
  if (vm.files_running.empty() || file == nullptr || !is_test_file(file->path)) {
    fail("test() belongs at the top of a file whose name ends in _test.lua");
  }
  if (lua_gettop(lua) < 2 || !lua_isfunction(lua, -1)) fail("test() takes a name and a function");
  if (vm.declarer != nullptr) vm.declarer->declare_test(lua);
  if (read_text(lua, 1, "the test's name") != running_test(lua)) return 0;
  vm.instance->push(lua);
  lua_insert(lua, -2);
  lua_setfield(lua, -2, "test");
  return 0;
}

template <bool Down, bool Up>
int move_key(lua_State* lua) {
  bench_of(lua);
  const Address to = read_address(lua, 1);
  const Ref ref = to.by_name ? Vm::of(lua).me().world().get(to) : to.ref;
  if (!ref) fail("nobody is named '{}'; a newborn is there after wait(1)", to.name);
  const std::string name(read_text(lua, 2, "the command"));
  if (Down) Vm::of(lua).turn->log(KeyMoved{ref, {name, true}});
  if (Up) Vm::of(lua).turn->log(KeyMoved{ref, {name, false}});
  return 0;
}

bool is_container(lua_State* lua, int index) {
  return lua_istable(lua, index) || held_at<RecordProxy>(lua, index) != nullptr ||
         held_at<ListProxy>(lua, index) != nullptr;
}

/// Tables must be equal all through; of a record, only the fields that are expected count.
bool matches(lua_State* lua, int actual, int expected, int depth) {
  if (lua_compare(lua, actual, expected, LUA_OPEQ) != 0) return true;
  if (!lua_istable(lua, expected) || !is_container(lua, actual) || depth > deepest_comparison) return false;
  need_stack(lua);
  see_through(lua, actual);
  see_through(lua, expected);
  const int top = lua_gettop(lua);
  lua_Integer unmatched = held_at<ListProxy>(lua, actual) != nullptr ? list_length(lua, actual) : 0;
  for (lua_pushnil(lua); lua_istable(lua, actual) && lua_next(lua, actual) != 0; lua_pop(lua, 1)) ++unmatched;
  lua_settop(lua, top);
  bool same = true;
  for (lua_pushnil(lua); same && lua_next(lua, expected) != 0; lua_pop(lua, 2), --unmatched) {
    Vm::of(lua).budget.charge(1);
    lua_pushvalue(lua, top + 1);
    lua_gettable(lua, actual);
    same = matches(lua, top + 3, top + 2, depth + 1);
  }
  lua_settop(lua, top);
  return same && unmatched <= 0;
}

int expect_value(lua_State* lua) {
  bench_of(lua);
  if (lua_gettop(lua) != 2) fail("expect() takes the actual value, and the one that is expected");
  if (!matches(lua, 1, 2, 0))
    fail("expected {}, but the actual value is {}", describe_value(lua, 2), describe_value(lua, 1));
  return 0;
}

bool is_party(const Address& wanted, Ref ref, const std::string& name) {
  return wanted.by_name ? wanted.name == name : wanted.ref == ref;
}

/// The filter is the first argument. With `envelope_only`, its fields are passed over.
bool passes_filter(lua_State* lua, const SeenMail& mail, bool envelope_only) {
  bool passes = true;
  bool has_fields = false;
  each_named_entry(lua, 1, "the filter", [&](std::string_view key) {
    const int value = lua_gettop(lua);
    if (key == "type") {
      passes = &message_named(lua, value) == &mail.message.type() && passes;
    } else if (key == "to" || key == "from") {
      const bool to = key == "to";
      passes =
          is_party(read_address(lua, value), to ? mail.to : mail.from, to ? mail.to_name : mail.from_name) && passes;
    } else if (key == "fields") {
      has_fields = !envelope_only;
    } else {
      fail("{}", unknown("key of a filter", key, {"type", "to", "from", "fields"}));
    }
  });
  if (!passes || !has_fields) return passes;
  push_copy(lua, mail.message, RecordProxy::Place::snapshot);
  lua_getfield(lua, 1, "fields");
  passes = matches(lua, lua_gettop(lua) - 1, lua_gettop(lua), 0);
  lua_pop(lua, 2);
  return passes;
}

/// A misspelt filter must not pass for one that matches nothing.
void check_filter(lua_State* lua) {
  if (lua_isnoneornil(lua, 1)) {
    lua_settop(lua, 0);
    lua_newtable(lua);
  }
  passes_filter(lua, {.message = Command{}}, true);
  if (lua_getfield(lua, 1, "fields") == LUA_TNIL) return;
  if (lua_getfield(lua, 1, "type") == LUA_TNIL) fail("a filter with fields needs a type");
  AnyRecord sample(message_named(lua, lua_gettop(lua)));
  read_fields(lua, lua_gettop(lua) - 1, sample);
}

int list_mail(lua_State* lua) {
  const TestBench& bench = bench_of(lua);
  check_filter(lua);
  lua_newtable(lua);
  lua_Integer count = 0;
  const auto set = [&](const char* key, const auto& value) {
    push_value(lua, value);
    lua_setfield(lua, -2, key);
  };
  for (const SeenMail& mail : bench.mail) {
    if (!passes_filter(lua, mail, false)) continue;
    lua_newtable(lua);
    set("tick", mail.tick);
    set("type", mail.message.type().name());
    set("from", mail.from);
    set("to", mail.to);
    push_copy(lua, mail.message, RecordProxy::Place::snapshot);
    lua_setfield(lua, -2, "fields");
    lua_rawseti(lua, -2, ++count);
  }
  return 1;
}

int expect_mail(lua_State* lua) {
  const TestBench& bench = bench_of(lua);
  check_filter(lua);
  // Matching fields may call the script, so it comes before anything is owned.
  if (std::ranges::any_of(bench.mail, [&](const SeenMail& mail) { return passes_filter(lua, mail, false); })) return 0;
  std::vector<const SeenMail*> shown;
  for (const SeenMail& mail : bench.mail) {
    if (passes_filter(lua, mail, true)) shown.push_back(&mail);
  }
  for (std::size_t at = shown.empty() ? 0 : bench.mail.size(); at < bench.mail.size(); ++at)
    shown.push_back(&bench.mail[at]);
  std::string actual = shown.empty() ? " none" : "";
  for (const SeenMail* mail : std::span(shown).last(std::min(shown.size(), most_mail_listed))) {
    actual += fmt::format("\n  tick {}: {} from '{}' to '{}'", mail->tick, describe_record(lua, mail->message),
                          mail->from_name, mail->to_name);
  }
  fail("expected mail {}, but the actual mail is:{}", describe_value(lua, 1), actual);
}

}  // namespace

std::unique_ptr<Routine> call_test(Self me, void* kind) {
  const ScriptCall call(turn_of(me), *static_cast<ScriptKind*>(kind));
  push_environment(call.vm, *static_cast<ScriptKind*>(kind)->file);
  call.vm.instance->push(call.lua);
  lua_getfield(call.lua, -1, "test");
  return make_sequence(call.lua, 0);
}

void open_testing(lua_State* lua) {
  set_functions(lua, {{"test", guarded<test_declaration>},
                      {"press", guarded<move_key<true, true>>},
                      {"hold", guarded<move_key<true, false>>},
                      {"release", guarded<move_key<false, true>>},
                      {"expect", guarded<expect_value>},
                      {"mail", guarded<list_mail>},
                      {"expect_mail", guarded<expect_mail>}});
}

}  // namespace troupe::detail::script
