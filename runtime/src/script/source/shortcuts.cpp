#include "script/source/shortcuts.hpp"

#include <map>

#include "records/fields.hpp"
#include "records/scope.hpp"

namespace troupe::detail::script {
namespace {

using Form = Expression::Form;
using Use = Expression::Use;

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

const RecordType* figure_named(std::string_view name) {
  for (const RecordType* figure : {&type_of<draw::Sprite>(), &type_of<draw::Text>(), &type_of<draw::Rectangle>(),
                                   &type_of<draw::Circle>(), &type_of<draw::Line>(), &type_of<draw::Camera>()}) {
    if (figure->name() == name) return figure;
  }
  return nullptr;
}

class ShortcutFinder {
 public:
  ShortcutFinder(Rewrite& rewrite, const SceneFacts& facts)
      : rewrite_(rewrite), syntax_(rewrite.syntax), facts_(facts) {}

  void visit(const Expression& each) {
    if (each.form == Form::name) name_directly(each);
    if (each.form == Form::field && each.use != Use::target) read(each);
    if (each.form == Form::assignment) write(each);
    if (each.form == Form::binary && mark(each) == "..") number_name(each);
    if (each.form == Form::call) pass_fields(each);
    if (each.form == Form::call && each.use == Use::top_statement) skip_declaration(each);
  }

  void visit(const Definition& definition) {
    const Expression& target = *definition.target;
    if (target.form != Form::field || !syntax_.is_global(*target.parts[0], "on")) return;
    Shortcut borrower{.form = Shortcut::Form::borrower,
                      .record = record_named(mark(target), &DeclaredRecord::is_message)};
    const Local* message = definition.first_parameter;
    if (borrower.record == nullptr || (message != nullptr && is_among(message->name, {"...", "_ENV"}))) return;
    for (const Expression& use : syntax_.expressions) {
      if (message == nullptr || use.local != message) continue;
      const Field* field = plain_field_read(use, *borrower.record);
      if (field == nullptr) return;
      if (std::ranges::count(borrower.fields, field) == 0) borrower.fields.push_back(field);
    }
    rewrite_.replace(definition.last, "end " + call_of(borrower) + "on);");
  }

 private:
  /// A path, and the part of it that is still worked out as written, if any is.
  struct Path {
    Shortcut shortcut;
    const Expression* argument = nullptr;
  };

  std::string_view mark(const Expression& expression) const { return syntax_.mark(expression); }

  bool is_fixed(const Expression& expression, std::string_view name) const {
    return syntax_.is_global(expression, name) && facts_.fixed_globals.contains(name);
  }
  bool is_key_of(std::string_view global, const Expression& expression) const {
    return expression.form == Form::field && is_fixed(*expression.parts[0], global);
  }
  bool is_query(const Expression& call, std::initializer_list<std::string_view> names) const {
    return call.form == Form::call && is_key_of("world", *call.parts[0]) && is_among(mark(*call.parts[0]), names);
  }

  /// With mods, one name may be the records of two, or a record of one and a var of another.
  bool is_contested(std::string_view name) const {
    const auto& records = facts_.declared.records;
    const auto is_named = [&](const DeclaredRecord& record) {
      return Scope{record.mod}.local_name(record.type->name()) == name;
    };
    const auto is_component = [&](const DeclaredRecord& record) { return record.is_component && is_named(record); };
    const auto has_var = [&](const KindDeclaration& kind) {
      return std::ranges::count(kind.vars, name, &Settings::value_type::first) > 0;
    };
    return std::ranges::count_if(records, is_named) > 1 ||
           (std::ranges::any_of(records, is_component) && std::ranges::any_of(facts_.declared.kinds, has_var));
  }

  const RecordType* record_named(std::string_view name, bool DeclaredRecord::*role) const {
    for (const DeclaredRecord& record : facts_.declared.records) {
      if (record.*role && record.type->name() == name) return is_contested(name) ? nullptr : record.type;
    }
    return nullptr;
  }
  const RecordType* component_in(const Expression& field) const {
    return field.form == Form::field ? record_named(mark(field), &DeclaredRecord::is_component) : nullptr;
  }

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
      if (is_among(mark(*user), {"not", "#", "^", "and", "or", "==", "~=", "<", ">", "<=", ">="})) return true;
      if (mark(*user) == "..") return numeric || type == FieldType::string;
      return is_among(mark(*user), {"+", "-", "*", "/"}) && type == FieldType::vec ? true : numeric;
    }
    if (user->parts.front() != &value || user->form >= Form::table) return true;
    return user->form != Form::call && user->form != Form::parentheses &&
           (type == FieldType::vec || type == FieldType::string);
  }

  std::string call_of(const Shortcut& shortcut) {
    auto found = std::ranges::find(facts_.shortcuts, shortcut);
    if (found == facts_.shortcuts.end()) found = facts_.shortcuts.insert(found, shortcut);
    return rewrite_.intrinsic(shortcut_name(std::size_t(found - facts_.shortcuts.begin()))) + '(';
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

  std::optional<Shortcut> call_with_fields(const Expression& call) const {
    using enum Shortcut::Form;
    static const std::map<std::string_view, Shortcut::Form> calls{
        {"send", send}, {"broadcast", broadcast}, {"after", after}, {"every", every}};
    const Expression& callee = *call.parts[0];
    if (call.parts.size() == 2 && is_key_of("draw", callee))
      return Shortcut{.form = draw, .record = figure_named(mark(callee))};
    if (call.parts.size() != 4 || !calls.contains(mark(callee)) || !is_fixed(callee, mark(callee))) return std::nullopt;
    return Shortcut{.form = calls.at(mark(callee)),
                    .record = record_named(syntax_.plain_text(*call.parts[2]), &DeclaredRecord::is_message)};
  }

  /// send(to, "hit", { damage = 2 }) becomes SHORTCUT(to, 2).
  void pass_fields(const Expression& call) {
    constexpr std::size_t most_fields = 32;
    const Expression& table = *call.parts.back();
    std::optional<Shortcut> shortcut = call_with_fields(call);
    if (!shortcut || shortcut->record == nullptr || table.form != Form::table) return;
    if (table.parts.empty() || table.parts.size() > most_fields) return;
    for (const Expression* entry : table.parts) {
      const Field* field = entry->form == Form::named_entry ? shortcut->record->find(mark(*entry)) : nullptr;
      if (field == nullptr || std::ranges::count(shortcut->fields, field) > 0) return;
      shortcut->fields.push_back(field);
    }
    const bool addressed = call.parts.size() > 2;
    rewrite_.erase(call.first, addressed ? call.mark : table.first);
    if (addressed) rewrite_.erase(call.parts[2]->first, table.first);
    for (const Expression* entry : table.parts) {
      rewrite_.erase(entry->first, entry->first + 1);
      entry == table.parts.back() ? rewrite_.erase(entry->last + 1, call.last) : rewrite_.replace(entry->last + 1, ",");
    }
    rewrite_.wrap(call, call_of(*shortcut), ")");
  }

  /// The number or boolean that is read from this local, in its own function; or null, if anything else is done.
  const Field* plain_field_read(const Expression& local, const RecordType& record) const {
    const Expression* user = local.parent;
    if (local.upvalue || user == nullptr || user->form != Form::field || user->use == Use::target) return nullptr;
    const Field* field = record.find(mark(*user));
    return field != nullptr && field->type <= FieldType::boolean ? field : nullptr;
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
  const Syntax& syntax_;
  const SceneFacts& facts_;
};

}  // namespace

void rewrite_with_shortcuts(Rewrite& rewrite, const SceneFacts& facts) {
  ShortcutFinder finder(rewrite, facts);
  for (const Expression& expression : rewrite.syntax.expressions) {
    finder.visit(expression);
    make_repeatable(rewrite, expression);
  }
  for (const Definition& definition : rewrite.syntax.definitions) finder.visit(definition);
}

}  // namespace troupe::detail::script
