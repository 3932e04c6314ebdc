#include "script/source/shortcuts.hpp"

#include <fmt/format.h>

#include "records/fields.hpp"
#include "script/source/kernel_compiler.hpp"
#include "script/source/resolver.hpp"
#include "script/source/survey.hpp"

namespace troupe::detail::script {
namespace {

using Form = Expression::Form;
using Use = Expression::Use;

class ShortcutFinder : Resolver {
 public:
  ShortcutFinder(Rewrite& rewrite, const SceneFacts& facts) : Resolver(rewrite.syntax, facts), rewrite_(rewrite) {}

  void visit(const Expression& each) {
    if (each.form == Form::name) name_directly(each);
    if (each.form == Form::field && each.use != Use::target) read(each);
    if (each.form == Form::assignment) write(each);
    if (each.form == Form::binary && mark(each) == "..") number_name(each);
    if (each.form == Form::call) is_fixed(*each.parts[0], "spawn") ? pass_entries(each) : pass_fields(each);
    if (each.form == Form::call && each.use == Use::top_statement) skip_declaration(each);
  }

  void visit(const Definition& definition, const std::string& file_label) {
    const Expression& target = *definition.target;
    const Function& function = *definition.function;
    const bool is_handler = target.form == Form::field && syntax_.is_global(*target.parts[0], "on");
    Shortcut hook{.form = Shortcut::Form::hook,
                  .record = is_handler ? message_named(mark(target)) : nullptr,
                  .file_label = file_label,
                  .key = std::string(mark(target))};
    if (hook.record == nullptr && !syntax_.is_global(target, "tick")) return;
    hook.borrows = is_handler && find_borrowed_fields(function, hook);
    if (function.is_outermost && facts_.has_ordinary_lua)
      hook.kernel = compile_kernel(syntax_, facts_, function, hook.record);
    if (!hook.borrows && hook.kernel.code.empty()) return;
    // Upvalues are numbered as they are first named.
    std::string naming;
    for (const Kernel::Outer& upvalue : hook.kernel.outer) naming += fmt::format("do local _ = {} end ", upvalue.name);
    if (!naming.empty()) rewrite_.replace(function.first, ") if false then " + naming + "end");
    rewrite_.replace(function.last, "end " + call_of(hook) + (is_handler ? "on);" : "_ENV);"));
  }

  /// wait(1) becomes `a = SHORTCUT(1, a, b)`. A `for` then passes over the rounds that the kernel has made.
  void visit(const Loop& loop, const std::string& file_label) {
    if (!facts_.has_ordinary_lua) return;
    const Shortcut shortcut{
        .form = Shortcut::Form::loop, .file_label = file_label, .kernel = compile_kernel(syntax_, facts_, loop)};
    if (shortcut.kernel.code.empty()) return;
    const std::string& rounds = rewrite_.spare_name();
    std::string arguments;
    std::string targets;
    for (const Kernel::Outer& local : shortcut.kernel.outer) {
      const std::string& name = local.name.empty() ? rounds : local.name;
      arguments += ", " + name;
      if (local.assigned) targets += (targets.empty() ? "" : ", ") + name;
    }
    const Expression& wait = *loop.body.back().values.front();
    rewrite_.replace(wait.first, (targets.empty() ? "" : targets + " = ") + name_of(shortcut));
    rewrite_.replace(wait.last, arguments + ')');
    if (loop.counter == nullptr) return;
    rewrite_.replace(loop.first, fmt::format("do local {} = 0 for", rounds));
    rewrite_.replace(loop.opening, fmt::format("do if {0} > 0 then {0} = {0} - 1 else", rounds));
    rewrite_.replace(loop.last, "end end end");
  }

 private:
  /// A path, and the part of it that is still worked out as written, if any is.
  struct Path {
    Shortcut shortcut;
    const Expression* argument = nullptr;
  };

  /// Of `self.VAR`, if all the kinds that have such a var agree on it.
  std::optional<FieldType> var_type(const Expression& field) const {
    if (!is_key_of("self", field)) return std::nullopt;
    std::optional<FieldType> type;
    for (const KindDeclaration& kind : facts_.declared.kinds) {
      for (const auto& [name, value] : kind.vars) {
        if (name != mark(field)) continue;
        if (type && type != field_type_of(value)) return std::nullopt;
        type = field_type_of(value);
      }
    }
    return type && !is_contested(mark(field)) ? type : std::nullopt;
  }

  static const Local* constant_local(const Expression& name) {
    return name.local != nullptr && !name.local->reassigned ? name.local : nullptr;
  }

  bool holds_ref(const Expression& name) const {
    const Local* local = constant_local(name);
    if (local == nullptr) return false;
    if (const Expression* loop = local->item_of) {
      return loop->form == Form::call && loop->parts.size() == 2 && is_fixed(*loop->parts[0], "ipairs") &&
             is_query(*loop->parts[1], {"tagged", "with", "near"});
    }
    const Expression* value = local->first_value;
    return value != nullptr && (is_query(*value, {"get"}) || var_type(*value) == FieldType::ref);
  }

  /// The path to the record that this expression gives.
  std::optional<Path> path_to_record(const Expression& record) const {
    using enum Shortcut::Form;
    const Local* local = constant_local(record);
    if (local != nullptr && local->first_value != nullptr && is_key_of("self", *local->first_value)) {
      return Path{{.form = own_local, .record = component_in(*local->first_value)}, &record};
    }
    const RecordType* type = component_in(record);
    if (type == nullptr) return std::nullopt;
    const Expression& owner = *record.parts[0];
    if (is_fixed(owner, "self")) return Path{{.form = own, .record = type}};
    if (var_type(owner) == FieldType::ref)
      return Path{{.form = of_var, .var = std::string(mark(owner)), .record = type}};
    if (holds_ref(owner)) return Path{{.form = of_ref, .record = type}, &owner};
    if (is_query(owner, {"get"}) && owner.parts.size() == 2)
      return Path{{.form = of_name, .record = type}, owner.parts[1]};
    return std::nullopt;
  }

  std::optional<Path> path_to(const Expression& field) const {
    if (field.form != Form::field) return std::nullopt;
    std::optional<Path> path;
    if (const std::optional<FieldType> type = var_type(field)) {
      path = Path{{.form = Shortcut::Form::var, .var = std::string(mark(field)), .var_type = *type}};
    } else if ((path = path_to_record(*field.parts[0]))) {
      const Field* found = path->shortcut.record == nullptr ? nullptr : path->shortcut.record->find(mark(field));
      if (found == nullptr) return std::nullopt;
      path->shortcut.fields = {found};
      if (path->argument != nullptr && path->shortcut.form != Shortcut::Form::of_name) {
        path->shortcut.origin = describe_origin(syntax_, *path->argument);
      }
    }
    return path && !holds_list(path->shortcut.type()) ? path : std::nullopt;
  }

  /// Lua's errors name a field, but not the result of a call. So a path is left as it is wherever a value of its type
  /// could be the cause of one.
  bool suits_its_place(const Expression& value, FieldType type) const {
    const Expression* user = value.parent;
    if (user == nullptr) return true;
    const bool numeric = type == FieldType::integer || type == FieldType::number;
    if (user->form == Form::unary || user->form == Form::binary) {
      if (is_among(mark(*user), {"and", "or"})) return user->parts.front()->form != Form::literal;  // Lua drops that.
      if (is_among(mark(*user), {"not", "#", "==", "~=", "<", ">", "<=", ">="})) return true;
      if (is_among(mark(*user), {"&", "|", "~", "<<", ">>"})) return type == FieldType::integer;
      if (mark(*user) == "..") return numeric || type == FieldType::string;
      return is_among(mark(*user), {"+", "-", "*", "/"}) && type == FieldType::vec ? true : numeric;
    }
    if (user->parts.front() != &value || user->form >= Form::table) return true;
    return user->form != Form::call && user->form != Form::parentheses &&
           (type == FieldType::vec || type == FieldType::string);
  }

  std::string call_of(const Shortcut& shortcut) { return name_of(shortcut) + '('; }
  std::string name_of(const Shortcut& shortcut) {
    auto found = std::ranges::find(facts_.shortcuts, shortcut);
    if (found == facts_.shortcuts.end()) found = facts_.shortcuts.insert(found, shortcut);
    return rewrite_.intrinsic(shortcut_name(std::size_t(found - facts_.shortcuts.begin())));
  }

  /// Leaves the call open after the path's argument.
  void open_call(const Expression& field, const Path& path) {
    const Expression* kept = path.argument;
    if (kept == nullptr || kept->first > field.first)
      rewrite_.erase(field.first, kept == nullptr ? field.last : kept->first - 1);
    if (kept != nullptr) rewrite_.erase(kept->last + 1, field.last);
    rewrite_.wrap(field, call_of(path.shortcut), "");
  }

  void read(const Expression& field) {
    const std::optional<Path> path = path_to(field);
    if (!path || !suits_its_place(field, path->shortcut.type())) return;
    open_call(field, *path);
    rewrite_.wrap(field, "", ")");
  }

  void write(const Expression& assignment) {
    std::optional<Path> path = path_to(*assignment.parts[0]);
    if (!path || path->shortcut.form > Shortcut::Form::own_local) return;
    path->shortcut.writes = true;
    open_call(*assignment.parts[0], *path);
    rewrite_.replace(assignment.mark, path->argument == nullptr ? "" : ",");
    rewrite_.wrap(assignment, "", ")");
  }

  /// "north" .. n + 1 is how one of a crowd is named. Within a longer chain, Lua joins all the parts at once.
  void number_name(const Expression& joined) {
    const std::string_view stem = syntax_.plain_text(*joined.parts[0]);
    const Expression* number = joined.parts[1];
    while (number->form == Form::parentheses) number = number->parts.front();
    if (stem.empty() || stem.size() > longest_stem || (joined.parent != nullptr && mark(*joined.parent) == ".."))
      return;
    if (number->form != Form::binary || !is_among(mark(*number), {"+", "-", "*", "%", "//"})) return;
    rewrite_.replace(joined.mark, ",");
    rewrite_.wrap(joined, rewrite_.intrinsic("numbered") + '(', ")");
  }

  /// A shared global is found only after a miss in the object's own, and a library's function after one more.
  void name_directly(const Expression& name) {
    const Expression* user = name.parent;
    if (!is_fixed(name, mark(name)) || user == nullptr || user->parts.front() != &name) return;
    const bool read_from = user->form == Form::field && (user->use != Use::target || mark(name) == "self");
    if (user->form == Form::call || read_from) rewrite_.replace(name.first, rewrite_.intrinsic(mark(name)));
  }

  /// Replaces the call by one of the shortcut, with just these of the values in it.
  void pass_only(const std::vector<const Expression*>& values, const Expression& call, const Shortcut& shortcut) {
    constexpr std::size_t most_arguments = 32;
    if (values.size() > most_arguments) return;
    std::size_t next = call.first;
    for (const Expression* value : values) {
      rewrite_.erase(next, value->first - 1);
      if (value != values.front()) rewrite_.replace(next, ",");
      next = value->last + 1;
    }
    rewrite_.erase(next, call.last);
    rewrite_.wrap(call, call_of(shortcut), ")");
  }

  static void add_values(const Expression& table, std::vector<const Expression*>& values) {
    for (const Expression* entry : table.parts) values.push_back(entry->parts.front());
  }

  /// send(to, "hit", { damage = 2 }) becomes SHORTCUT(to, 2).
  void pass_fields(const Expression& call) {
    const std::optional<Shortcut> shortcut = call_with_fields(call);
    if (!shortcut || shortcut->fields.empty()) return;
    std::vector<const Expression*> values;
    if (shortcut->form != Shortcut::Form::draw) values.push_back(call.parts[1]);
    add_values(*call.parts.back(), values);
    pass_only(values, call, *shortcut);
  }

  /// spawn("imp", { rage = 2, post = { x = 3, y = 4 } }) becomes SHORTCUT("imp", 2, 3, 4).
  void pass_entries(const Expression& call) {
    if (call.parts.size() != 3 || call.parts[2]->form != Form::table) return;
    Shortcut spawn{.form = Shortcut::Form::spawn, .result_is_used = call.use != Use::statement};
    std::vector<const Expression*> values{call.parts[1]};
    for (const Expression* written : call.parts[2]->parts) {
      if (written->form != Form::named_entry || mark(*written).size() > longest_short_string) return;
      if (std::ranges::count(spawn.entries, mark(*written), &Shortcut::Entry::key) > 0) return;
      const Expression& value = *written->parts.front();
      const RecordType* component = value.form == Form::table ? component_named(mark(*written)) : nullptr;
      const auto fields = component == nullptr ? std::nullopt : fields_in(value, *component);
      Shortcut::Entry entry{std::string(mark(*written)), int(values.size()) + 1};
      if (fields) entry = {entry.key, entry.argument, component, *fields};
      fields ? add_values(value, values) : values.push_back(&value);
      spawn.entries.insert(std::ranges::lower_bound(spawn.entries, entry.key, {}, &Shortcut::Entry::key), entry);
    }
    pass_only(values, call, spawn);
  }

  /// The number or boolean that is read from this local, in its own function; or null, if anything else is done.
  const Field* plain_field_read(const Expression& local, const RecordType& record) const {
    const Expression* user = local.parent;
    if (local.upvalue || user == nullptr || user->form != Form::field || user->use == Use::target) return nullptr;
    const Field* field = record.find(mark(*user));
    return field != nullptr && field->type <= FieldType::boolean ? field : nullptr;
  }

  /// Returns false if the handler does anything else with its message.
  bool find_borrowed_fields(const Function& handler, Shortcut& hook) const {
    if (handler.parameters.empty()) return true;
    const Local* message = handler.parameters.front();
    if (is_among(message->name, {"...", "_ENV"})) return false;
    for (const Expression& use : syntax_.expressions) {
      if (use.local != message) continue;
      const Field* field = plain_field_read(use, *hook.record);
      if (field == nullptr) return false;
      if (std::ranges::count(hook.fields, field) == 0) hook.fields.push_back(field);
    }
    return true;
  }

  bool is_constant(const Expression& value) const {
    const auto all_constant = [&](std::size_t first) {
      return std::all_of(value.parts.begin() + std::ptrdiff_t(first), value.parts.end(),
                         [&](const Expression* part) { return is_constant(*part); });
    };
    if (value.form == Form::call) {
      const Expression& callee = *value.parts[0];
      return (is_fixed(callee, "vec") || is_fixed(callee, "ref") || is_fixed(callee, "list")) && all_constant(1);
    }
    const bool inert = value.form == Form::literal || value.form == Form::text || value.form == Form::unary ||
                       value.form == Form::table || value.form == Form::named_entry;
    return inert && all_constant(0);
  }

  /// A declaration has done its work by the time that any object runs it, so its tables need not be made again.
  void skip_declaration(const Expression& call) {
    const Expression& callee = *call.parts[0];
    if (!is_fixed(callee, "kind") && !is_fixed(callee, "message") && !is_fixed(callee, "component")) return;
    if (!std::all_of(call.parts.begin() + 1, call.parts.end(), [&](auto* part) { return is_constant(*part); })) return;
    rewrite_.erase(call.mark, call.last);
    rewrite_.replace(call.first, rewrite_.intrinsic(mark(callee)) + "()");
  }

  Rewrite& rewrite_;
};

}  // namespace

void rewrite_with_shortcuts(Rewrite& rewrite, const SceneFacts& facts, const std::string& file_label) {
  ShortcutFinder finder(rewrite, facts);
  for (const Expression& expression : rewrite.syntax.expressions) {
    finder.visit(expression);
    make_repeatable(rewrite, expression);
  }
  for (const Definition& definition : rewrite.syntax.definitions) finder.visit(definition, file_label);
  for (const Loop& loop : rewrite.syntax.loops) finder.visit(loop, file_label);
}

}  // namespace troupe::detail::script
