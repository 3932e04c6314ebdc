#include "script/source/arguments.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace troupe::detail::script {
namespace {

using Form = Expression::Form;

/// Left out are the calls that take any number, such as fork and switch, and those that refuse extras by themselves.
constexpr auto signatures = std::to_array<std::string_view>({"after(n, type, fields)",
                                                             "ask(to, type, fields, timeout)",
                                                             "broadcast(tag, type, fields)",
                                                             "cancel(timer)",
                                                             "component(name, fields)",
                                                             "die()",
                                                             "draw.camera(fields)",
                                                             "draw.circle(fields)",
                                                             "draw.line(fields)",
                                                             "draw.map(fields)",
                                                             "draw.particles(fields)",
                                                             "draw.rectangle(fields)",
                                                             "draw.sprite(fields)",
                                                             "draw.text(fields)",
                                                             "every(n, type, fields)",
                                                             "expect_mail(filter)",
                                                             "hold(who, command)",
                                                             "join(fork)",
                                                             "kill(who)",
                                                             "kind(fields)",
                                                             "mail(filter)",
                                                             "message(name, fields)",
                                                             "pause(tag)",
                                                             "press(who, command)",
                                                             "quit()",
                                                             "receive(type, timeout)",
                                                             "release(who, command)",
                                                             "reply(type, fields)",
                                                             "require(name)",
                                                             "resume(tag)",
                                                             "send(to, type, fields)",
                                                             "sound(name, manner)",
                                                             "spawn(kind, values)",
                                                             "test(name, options, fn)",
                                                             "vec(x, y)",
                                                             "wait(n)",
                                                             "wait_until(test, timeout)",
                                                             "watch(who)",
                                                             "world.get(name)",
                                                             "world.near(x, y, radius)",
                                                             "world.tagged(tag)"});

/// "wait" or "draw.text", even by way of `local text = draw.text`. Empty for what is no global, nor a field of one.
std::string global_path(const Expression& expression, const Syntax& syntax, int hops_left = 4) {
  if (expression.global) return std::string(syntax.mark(expression));
  if (hops_left == 0) return "";
  if (expression.form == Form::field) {
    const std::string table = global_path(*expression.parts.front(), syntax, hops_left - 1);
    return table.empty() ? "" : fmt::format("{}.{}", table, syntax.mark(expression));
  }
  const Local* alias = expression.local;
  if (alias == nullptr || alias->reassigned || alias->first_value == nullptr) return "";
  return global_path(*alias->first_value, syntax, hops_left - 1);
}

/// Empty if the call is not the API's. Two calls have a shorter form, which their first argument may give away.
std::string_view signature_of(const std::string& path, const Expression& first, const Syntax& syntax) {
  if (path == "receive" && first.form == Form::table) return "receive(options)";
  if (path == "world.near" && first.form == Form::call && global_path(*first.parts.front(), syntax) == "vec") {
    return "world.near(centre, radius)";
  }
  const auto* found =
      std::ranges::find(signatures, path, [](std::string_view each) { return each.substr(0, each.find('(')); });
  return found == signatures.end() ? "" : *found;
}

}  // namespace

std::vector<OverfullCall> overfull_calls_in(const Syntax& syntax) {
  std::vector<OverfullCall> found;
  for (const Expression& call : syntax.expressions) {
    if (call.form != Form::call || call.parts.size() < 2) continue;
    const std::string path = global_path(*call.parts.front(), syntax);
    const std::string_view signature = signature_of(path, *call.parts[1], syntax);
    if (signature.empty()) continue;
    const auto taken = signature.ends_with("()") ? 0 : 1 + std::ranges::count(signature, ',');
    // A `...` at the end may well be empty.
    const auto given = std::ssize(call.parts) - (call.parts.back()->form == Form::varargs ? 2 : 1);
    if (given <= taken) continue;
    const auto line = 1 + std::count(syntax.source.data(), syntax.tokens[call.first].data(), '\n');
    found.push_back({path.substr(0, path.find('.')), static_cast<int>(line),
                     fmt::format("{} takes {} argument{}, but is given {}; the rest are dropped", signature, taken,
                                 taken == 1 ? "" : "s", given)});
  }
  std::ranges::stable_sort(found, {}, &OverfullCall::line);
  return found;
}

}  // namespace troupe::detail::script
