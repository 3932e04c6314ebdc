// Compiles one file, and words its syntax error.
#include <charconv>

#include "base/lines.hpp"
#include "script/loading/loader.hpp"
#include "script/source/tokens.hpp"
#include "script/vm/compiler.hpp"

namespace troupe::detail::script {
namespace {

struct Lookalike {
  std::string_view bytes;
  std::string_view name;
  std::string_view plain;
};

constexpr std::string_view a_space = "an ordinary space";
constexpr std::array<Lookalike, 17> lookalikes{{{"\u00a0", "a no-break space (U+00A0)", a_space},
                                                {"\u202f", "a narrow no-break space (U+202F)", a_space},
                                                {"\u2002", "an en space (U+2002)", a_space},
                                                {"\u2003", "an em space (U+2003)", a_space},
                                                {"\u2009", "a thin space (U+2009)", a_space},
                                                {"\u3000", "an ideographic space (U+3000)", a_space},
                                                {"\u200b", "a zero-width space (U+200B)", "nothing"},
                                                {"\ufeff", "a zero-width no-break space (U+FEFF)", "nothing"},
                                                {"\u201c", "a curly quote (U+201C)", "\""},
                                                {"\u201d", "a curly quote (U+201D)", "\""},
                                                {"\u201e", "a curly quote (U+201E)", "\""},
                                                {"\u2018", "a curly quote (U+2018)", "'"},
                                                {"\u2019", "a curly quote (U+2019)", "'"},
                                                {"\u2013", "an en dash (U+2013)", "- or --"},
                                                {"\u2014", "an em dash (U+2014)", "- or --"},
                                                {"\u2212", "a minus sign (U+2212)", "-"},
                                                {"\u2026", "an ellipsis (U+2026)", "..."}}};

/// Web pages and word processors put these in the place of what Lua expects, and they are hard or impossible to see.
std::string pasted_character(std::string_view source, int error_line, std::string_view message) {
  const auto told = [](const Lookalike& found) {
    return fmt::format("this line has {}, as text that is pasted often does; type {} in its place", found.name,
                       found.plain);
  };
  int line = 1;
  const char* counted = source.data();
  for (const std::string_view piece : pieces_of(source)) {
    line += static_cast<int>(std::count(std::exchange(counted, piece.data()), piece.data(), '\n'));
    if (line != error_line) continue;
    const std::string_view rest = source.substr(static_cast<std::size_t>(piece.data() - source.data()));
    // A string that opens with a straight quote and closes with a curly one runs on to the end of its line.
    const bool unfinished = message.starts_with("unfinished string") && (piece[0] == '"' || piece[0] == '\'');
    for (const Lookalike& each : lookalikes) {
      const bool closes = unfinished && each.plain == piece.substr(0, 1) && rest.find(each.bytes) < rest.find('\n');
      if (closes || rest.starts_with(each.bytes)) return told(each);
    }
  }
  return "";
}

Problem syntax_problem(const ScriptFile& file, std::string_view source, std::string_view message) {
  int line = 0;
  message.remove_prefix(std::min(message.size(), std::min<std::size_t>(file.label.size(), LUA_IDSIZE - 1) + 1));
  const char* end = std::from_chars(message.data(), message.data() + message.size(), line).ptr;
  if (line > 0) message.remove_prefix(static_cast<std::size_t>(end - message.data()) + 2);
  const std::string pasted = pasted_character(source, line, message);
  return {{file.path, line}, pasted.empty() ? std::string(message) : pasted, Lines(file.text).excerpt(line)};
}

}  // namespace

void compile_file(ScriptFile& file, Model model, const SceneFacts* facts) {
  const std::string source = (file.text.starts_with('#') ? "--" : "") + file.text;
  if (source.starts_with(LUA_SIGNATURE[0])) {
    file.syntax_error = {{file.path}, "this is a binary chunk; scripts must be Lua source"};
    return;
  }
  Compiled compiled = compile(source, '=' + file.label, [&](Rewrite& rewrite) {
    file.survey = Survey(rewrite.syntax);
    if (facts != nullptr) return rewrite_with_shortcuts(rewrite, *facts, file.label);
    file.overfull_calls = overfull_calls_in(rewrite.syntax);
    if (model.has_ordinary_lua()) make_all_repeatable(rewrite);
  });
  // Shortcuts can take a function past one of Lua's limits, and then the file does without them.
  if (compiled.error.empty()) file.bytecode = std::move(compiled.bytecode);
  if (file.bytecode.empty()) file.syntax_error = syntax_problem(file, source, compiled.error);
}

}  // namespace troupe::detail::script
