#include "script/source/rewriting.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "script/source/tolls.hpp"

namespace troupe::detail::script {
namespace {

using Form = Expression::Form;
using Use = Expression::Use;

std::string unused_name(const std::string& stem, const std::set<std::string_view>& used) {
  for (std::size_t number = 0;; ++number) {
    if (std::string name = stem + std::to_string(number); !used.contains(name)) return name;
  }
}

std::string quoted_origin(const Syntax& syntax, const Expression& expression) {
  const std::string origin = describe_origin(syntax, expression);
  return origin.empty() ? "nil" : '"' + origin + '"';
}

/// A constructor's items give the table its first length, nils and all, as they do in Lua.
void note_first_length(Rewrite& rewrite, const Expression& table) {
  const auto is_item = [](const Expression* part) {
    return part->form != Form::named_entry && part->form != Form::keyed_entry;
  };
  const auto items = std::ranges::count_if(table.parts, is_item);
  if (items == 0 || (items == 1 && !table.parts.back()->is_multiple())) return;
  const Expression* call = table.parent;
  const bool bare_argument = call != nullptr && call->is_multiple() && call->mark == table.first;
  rewrite.wrap(table, (bare_argument ? "(" : "") + rewrite.intrinsic("sized"), bare_argument ? ")" : "");
}

/// True if nothing is asked of the value but whether it is nil, or whether it is true.
bool is_only_tested(const Syntax& syntax, const Expression* value) {
  for (; value->parent != nullptr; value = value->parent) {
    const Expression& parent = *value->parent;
    const std::string_view mark = syntax.mark(parent);
    if (parent.form == Form::unary) return mark == "not";
    if (parent.form != Form::binary && parent.form != Form::parentheses) return false;
    if (mark == "==" || mark == "~=") {
      return parent.parts[1]->form == Form::literal && syntax.mark(*parent.parts[1]) == "nil";
    }
    if (mark == "and" && parent.parts[0] == value) return true;
    if (mark != "and" && mark != "or" && mark != "(") return false;
  }
  return value->use == Use::condition;
}

void rewrite_call(Rewrite& rewrite, const Expression& call) {
  const Syntax& syntax = rewrite.syntax;
  const Expression& callee = *call.parts.front();
  const std::string_view name = callee.form == Form::name ? syntax.mark(callee) : "";
  if (call.use == Use::iterator && name != "ipairs") rewrite.wrap(call, rewrite.intrinsic("traversal") + '(', ")");
  // To find the first key in order takes a look at them all, but to find whether there is any does not.
  if (name == "next" && call.parts.size() == 2 && syntax.mark(call) == "(" && is_only_tested(syntax, &call)) {
    rewrite.wrap(callee, rewrite.intrinsic("any_key") + '(', "");
    rewrite.replace(call.mark, ",");
  }
}

}  // namespace

Rewrite::Rewrite(const Syntax& of) : syntax(of) {
  const std::set<std::string_view> used(syntax.tokens.begin(), syntax.tokens.end());
  left_ = unused_name("left", used);
  refill_ = unused_name("refill", used);
  intrinsics_ = unused_name("intrinsics", used);
  spare_ = unused_name("spare", used);
  for (const std::string_view token : syntax.tokens) edits_.push_back({.text = std::string(token)});
  // The statement before may come to end in a call, of which this would be the arguments.
  for (const std::size_t token : syntax.opening_parentheses) edits_[token].before = ";";
}

void Rewrite::wrap(const Expression& expression, std::string_view before, std::string_view after) {
  std::string& opening = edits_[expression.first].before;
  opening.insert(opening.starts_with(';') ? 1 : 0, before);
  edits_[expression.last].after += after;
}

void Rewrite::erase(std::size_t first, std::size_t last) {
  for (std::size_t token = first; token <= last; ++token) {
    edits_[token] = {.text = std::string(std::ranges::count(syntax.tokens[token], '\n'), '\n')};
  }
}

std::string Rewrite::chunk() const {
  // Upvalues are numbered as they are first named.
  std::string chunk = fmt::format("local {0}, {1}, {2} return function(_ENV) do local _, _, _ = {0}, {1}, {2} end ",
                                  left_, refill_, intrinsics_) +
                      "return function(...)";
  const std::vector<Toll> tolls = tolls_of(syntax.source);
  auto toll = tolls.begin();
  const char* copied = syntax.source.data();
  const auto copy_up_to = [&](const char* place) {
    for (; toll != tolls.end() && toll->place <= place; ++toll) {
      chunk.append(std::exchange(copied, toll->place), toll->place);
      chunk += fmt::format(" {0} = {0} - {2} if {0} < 0 then {0} = {1}({0}) end ", left_, refill_, toll->steps());
    }
    chunk.append(copied, place);
  };
  for (std::size_t index = 0; index < edits_.size(); ++index) {
    const std::string_view token = syntax.tokens[index];
    copy_up_to(token.data());
    chunk += fmt::format(" {} {} {}", edits_[index].before, edits_[index].text, edits_[index].after);
    copied = token.data() + token.size();
  }
  copy_up_to(syntax.source.data() + syntax.source.size());
  return chunk + "\nend end";
}

void make_repeatable(Rewrite& rewrite, const Expression& expression) {
  const Syntax& syntax = rewrite.syntax;
  const std::string_view mark = syntax.mark(expression);
  const auto& parts = expression.parts;
  if (expression.form == Form::unary && mark == "#") {
    rewrite.replace(expression.mark, rewrite.intrinsic("length") + '(');
    rewrite.wrap(expression, "", ", " + quoted_origin(syntax, *parts[0]) + ')');
  } else if (expression.form == Form::binary && mark == "^") {
    if (parts[1]->form == Form::literal && syntax.mark(*parts[1]) == "2") return;  // Lua multiplies for that.
    rewrite.replace(expression.mark, ",");
    rewrite.wrap(expression, rewrite.intrinsic("power") + '(',
                 fmt::format(", {}, {})", quoted_origin(syntax, *parts[0]), quoted_origin(syntax, *parts[1])));
  } else if (expression.form == Form::table) {
    note_first_length(rewrite, expression);
  } else if (expression.form == Form::call) {
    rewrite_call(rewrite, expression);
  }
}

std::string describe_origin(const Syntax& syntax, const Expression& expression) {
  const Expression* inner = &expression;
  while (inner->form == Form::parentheses) inner = inner->parts.front();
  if (inner->form == Form::index) return "field '?'";
  if (inner->form == Form::field) return fmt::format("field '{}'", syntax.mark(*inner));
  if (inner->form != Form::name) return "";
  return fmt::format("{} '{}'",
                     inner->local == nullptr ? "global"
                     : inner->upvalue        ? "upvalue"
                                             : "local",
                     syntax.mark(*inner));
}

}  // namespace troupe::detail::script
