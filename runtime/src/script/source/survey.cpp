#include "script/source/survey.hpp"

namespace troupe::detail::script {

namespace {

/// Null unless the function is called, and with one.
const Expression* first_argument_of(const Expression& function) {
  const Expression* call = function.parent;
  const bool called = call != nullptr && call->form == Expression::Form::call && call->parts.front() == &function;
  return called && call->parts.size() > 1 ? call->parts[1] : nullptr;
}

/// Empty unless the function is called, with a plain string and no more.
std::string_view lone_text_given(const Syntax& syntax, const Expression& function) {
  const Expression* first = first_argument_of(function);
  return first != nullptr && function.parent->parts.size() == 2 ? syntax.plain_text(*first) : "";
}

}  // namespace

Survey::Survey(const Syntax& syntax) {
  using Form = Expression::Form;
  bool spells_self = false;
  for (const Expression& each : syntax.expressions) {
    spells_self = spells_self || syntax.plain_text(each) == "self";
    if (syntax.mark(each).size() > longest_short_string) bytes_of_long_strings += syntax.mark(each).size();
    if (each.form == Form::field && syntax.mark(each) == "read") {
      const std::string_view file = lone_text_given(syntax, each);
      file.empty() ? void(may_read_any = true) : void(files_read.emplace(file));
    }
    if (each.form != Form::name || each.local != nullptr) continue;
    const std::string_view name = syntax.mark(each);
    const Expression* parent = each.parent;
    names_kind = names_kind || name == "kind";
    names_loadstring = names_loadstring || name == "loadstring";
    note_global(syntax, each);
    if (name != "_G" && name != "_ENV") continue;
    const bool by_field = parent != nullptr && parent->form == Form::field && syntax.mark(*parent) != "_G";
    if (by_field) note_global(syntax, *parent);
    may_assign_any = may_assign_any || !by_field;
  }
  // Any name could be among those that a library exports, but nobody rebinds this one without spelling it.
  if ((may_assign_any && spells_self) || globals_assigned.contains("_ENV")) globals_assigned.emplace("self");
}

void Survey::note_global(const Syntax& syntax, const Expression& global) {
  const std::string_view name = syntax.mark(global);
  if (global.use == Expression::Use::target) globals_assigned.emplace(name);
  if (name == "load") {
    may_assign_any = may_assign_any || global.use != Expression::Use::target;
  } else if (name == "receive") {
    const Expression* first = first_argument_of(global);
    looks_back = looks_back || first == nullptr || first->form != Expression::Form::text;
  } else if (name == "require") {
    const std::string_view module = lone_text_given(syntax, global);
    module.empty() ? void(may_require_any = true) : void(modules_required.emplace(module));
    looks_back = looks_back || module.empty() || module == "troupe:globals";
  }
}

}  // namespace troupe::detail::script
