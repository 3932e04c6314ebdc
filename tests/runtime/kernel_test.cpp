// What becomes a kernel. script/kernels_test.py checks what kernels do.
#include "runtime/puppet.hpp"
#include "script/source/kernel_compiler.hpp"

namespace troupe::testing {
namespace {

enum class Cover : std::uint8_t { none, some_paths, all_paths };

Cover cover_of(const std::string& body) {
  using namespace detail::script;
  detail::Declarations declared;
  declared.add(type_of<Note>(), detail::Role::message, {});
  declared.add(type_of<Score>(), detail::Role::component, {});
  std::vector<Shortcut> shortcuts;
  const SceneFacts facts{
      declared, {"self", "world", "math", "vec", "send", "after", "draw", "die", "wait"}, shortcuts, true};
  const std::string source =
      "local PACE, kept = 2, nil\n"
      "local function clamp(n, most) return n > most and most or n end\n"
      "local function again(n) return again(n) end\n"
      "function on.note(note, from) " +
      body + " end";
  const Syntax syntax(source);
  const bool waits = body.find("wait") != std::string::npos;
  const Kernel kernel = waits ? compile_kernel(syntax, facts, syntax.loops.back())
                              : compile_kernel(syntax, facts, *syntax.definitions.front().function, &type_of<Note>());
  if (kernel.code.empty()) return Cover::none;
  return std::ranges::count(kernel.code, Op::bail_out, &Instruction::op) > 0 ? Cover::some_paths : Cover::all_paths;
}

}  // namespace

TEST_CASE("arithmetic on fields, with sends, timers and draws, needs no Lua") {
  const std::string body = GENERATE(
      "", "self.score.n = clamp(self.score.n + note.n * PACE, 100)", "note.n = 0 return true",
      "local score = from.score if score and score.n > 0 then kept = score.n elseif self.age > 9 then die() end",
      "send('peer' .. note.n % 4, 'note', { n = world.get('boss').score.n })", "kept = after(math.random(3), 'note')",
      "local way = vec(1, 2) * PACE draw.circle { at = way / way:length(), radius = math.max(way.x, 1.5) }");
  CAPTURE(body);
  CHECK(cover_of(body) == Cover::all_paths);
}

TEST_CASE("a kernel leaves the rest to Lua, path by path") {
  const std::string rest = GENERATE("for n = 1, 2 do end", "kept = {}", "print(note)", "again(1)", "total = 1",
                                    "self.score.m = 1", "local done <close> = nil");
  CAPTURE(rest);
  CHECK(cover_of(rest) == Cover::none);
  CHECK(cover_of("if note.n > 0 then " + rest + " end") == Cover::some_paths);
}

TEST_CASE("a loop has a kernel if it ends in a wait, and only it can change its locals") {
  for (const std::string loop :
       {"while self.age < 9 do self.score.n = clamp(self.age, PACE) wait(1) end",
        "local score, sum = self.score, 0 for n = 1, PACE do sum = sum + score.n wait(n) end"}) {
    CAPTURE(loop);
    CHECK(cover_of(loop) == Cover::some_paths);  // Lua ends the loop.
  }
  for (const std::string loop : {"while true do wait(1) self.score.n = 1 end", "while true do kept = 1 wait(1) end",
                                 "for n = 1, self.age do wait(1) end", "for n = 1, 9 do n = 2 wait(1) end"}) {
    CAPTURE(loop);
    CHECK(cover_of(loop) == Cover::none);
  }
}

TEST_CASE("a hook that is long enough for Lua to count its steps has no kernel") {
  std::string body;
  for (int line = 0; line < 100; ++line) body += "kept = note.n ";
  CHECK(cover_of(body) == Cover::all_paths);
  CHECK(cover_of(body + body + body + body) == Cover::none);
}

}  // namespace troupe::testing
