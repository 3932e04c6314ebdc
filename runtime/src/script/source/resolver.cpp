#include "script/source/resolver.hpp"

#include <map>

#include "records/scope.hpp"

namespace troupe::detail::script {
namespace {

const RecordType* figure_named(std::string_view name) {
  for (const RecordType* figure : {&type_of<draw::Sprite>(), &type_of<draw::Text>(), &type_of<draw::Rectangle>(),
                                   &type_of<draw::Circle>(), &type_of<draw::Line>(), &type_of<draw::Camera>()}) {
    if (figure->name() == name) return figure;
  }
  return nullptr;
}

}  // namespace

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool Resolver::is_var(std::string_view name) const {
  return std::ranges::any_of(facts_.declared.kinds, [&](const KindDeclaration& kind) {
    return std::ranges::count(kind.vars, name, &Settings::value_type::first) > 0;
  });
}

bool Resolver::is_contested(std::string_view name) const {
  const auto& records = facts_.declared.records;
  const auto is_named = [&](const DeclaredRecord& record) {
    return Scope{record.mod}.local_name(record.type->name()) == name;
  };
  const auto is_component = [&](const DeclaredRecord& record) { return record.is_component && is_named(record); };
  return std::ranges::count_if(records, is_named) > 1 || (std::ranges::any_of(records, is_component) && is_var(name));
}

const RecordType* Resolver::record_named(std::string_view name, bool DeclaredRecord::*role) const {
  for (const DeclaredRecord& record : facts_.declared.records) {
    if (record.*role && record.type->name() == name) return is_contested(name) ? nullptr : record.type;
  }
  return nullptr;
}

std::optional<std::vector<const Field*>> Resolver::fields_in(const Expression& table, const RecordType& record) const {
  std::vector<const Field*> fields;
  for (const Expression* entry : table.parts) {
    const Field* field = entry->form == Expression::Form::named_entry ? record.find(mark(*entry)) : nullptr;
    if (field == nullptr || std::ranges::count(fields, field) > 0) return std::nullopt;
    fields.push_back(field);
  }
  return fields;
}

std::optional<Shortcut> Resolver::call_with_fields(const Expression& call) const {
  using enum Shortcut::Form;
  static const std::map<std::string_view, Shortcut::Form> posts{
      {"send", send}, {"broadcast", broadcast}, {"after", after}, {"every", every}};
  const Expression& callee = *call.parts[0];
  const Expression& table = *call.parts.back();
  const bool has_table = table.form == Expression::Form::table;
  const std::size_t other_arguments = call.parts.size() - (has_table ? 2 : 1);
  Shortcut found{.form = draw};
  if (has_table && other_arguments == 0 && is_key_of("draw", callee)) {
    found.record = figure_named(mark(callee));
  } else if (other_arguments == 2 && posts.contains(mark(callee)) && is_fixed(callee, mark(callee))) {
    found = {.form = posts.at(mark(callee)), .record = message_named(syntax_.plain_text(*call.parts[2]))};
  }
  const auto fields = found.record == nullptr ? std::nullopt : fields_in(table, *found.record);
  if (!fields) return std::nullopt;
  found.fields = *fields;
  return found;
}

}  // namespace troupe::detail::script
