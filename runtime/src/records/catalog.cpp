#include <troupe/catalog.hpp>

#include <troupe/builtins.hpp>

#include "base/fail.hpp"
#include "records/fields.hpp"
#include "records/schema.hpp"

namespace troupe {
namespace detail {
namespace {

/// How the fields differ from the record's, or "" if they agree.
std::string disagreement(const RecordType& type, const Settings& fields) {
  for (const auto& [name, value] : fields) {
    const Field* field = type.find(name);
    if (field == nullptr) return fmt::format("has no field '{}'", name);
    if (field->type != field_type_of(value)) return fmt::format("makes '{}' {}", name, describe(field->type));
    if (field->get(type.defaults()) != value) return fmt::format("gives '{}' another default", name);
  }
  for (const Field& field : type.fields()) {
    const auto same_name = [&](const auto& given) { return given.first == field.name; };
    if (!field.added && std::ranges::none_of(fields, same_name))
      return fmt::format("also has a field '{}'", field.name);
  }
  return "";
}

std::string place_of(const Location& where) {
  return where.file.empty() ? "the runtime" : fmt::format("{}:{}", where.file, where.line);
}

void take_role(DeclaredRecord& record, Role role) {
  const bool component = role == Role::component;
  if (component) refuse_reserved(record.type->name(), "component", record.where);
  (component ? record.is_component : record.is_message) = true;
}

DeclaredRecord* find_record(std::vector<DeclaredRecord>& records, std::string_view name) {
  const auto found = std::ranges::find_if(records, [&](const auto& record) { return record.type->name() == name; });
  return found == records.end() ? nullptr : &*found;
}

}  // namespace

KindDeclaration& Declarations::add(KindDeclaration kind) {
  const auto earlier = std::ranges::find(kinds, kind.name, &KindDeclaration::name);
  if (earlier != kinds.end()) {
    fail_at(kind.where, "the kind '{}' is already declared by {}", kind.name, place_of(earlier->where));
  }
  return kinds.emplace_back(std::move(kind));
}

void Declarations::add(const RecordType& type, Role role, const Location& where) {
  DeclaredRecord* record = find_record(records, type.name());
  if (record == nullptr) record = &records.emplace_back(DeclaredRecord{&type, where});
  if (record->type != &type) {
    fail_at(where, "another record named '{}' is already declared by {}", type.name(), place_of(record->where));
  }
  take_role(*record, role);
}

void Declarations::add(std::string name, const Settings& fields, Role role, const Location& where,
                       const std::optional<std::string>& by) {
  const Scope scope{by.value_or("")};
  const DeclaredRecord* holder = find_record(records, name);
  const bool is_anothers = holder != nullptr && holder->own && !scope.mod.empty() && holder->mod != scope.mod;
  if (is_anothers && !disagreement(*holder->type, fields).empty()) name = scope.qualified(name);
  if (DeclaredRecord* record = find_record(records, name)) {
    if (const std::string how = disagreement(*record->type, fields); !how.empty()) {
      fail_at(where, "'{}' is already declared by {}, which {}", name, place_of(record->where), how);
    }
    return take_role(*record, role);
  }
  const auto type = script_record(name, fields);
  DeclaredRecord record{.type = type.get(), .where = where, .owner = type, .own = by.has_value(), .mod = scope.mod};
  take_role(record, role);
  records.push_back(std::move(record));
}

Declarations& declarations_of(Catalog& catalog) { return catalog.declared_; }
const Declarations& declarations_of(const Catalog& catalog) { return catalog.declared_; }

}  // namespace detail

Catalog::Catalog() {
  messages<Down, SpawnFailed, Undelivered, Command, Pointer>({});
  components<Position, AttachedTo>({});
}

void Catalog::system(std::string name, System function, Location where) {
  declared_.systems.push_back({std::move(name), std::move(function), std::move(where)});
}

void Catalog::uncopyable(std::string kind_or_system, const Location& where) {
  std::vector<std::string> names = kind_names();
  for (const detail::DeclaredSystem& system : declared_.systems) names.push_back(system.name);
  if (std::ranges::count(names, kind_or_system) == 0)
    throw Error(unknown("kind or system", kind_or_system, names), where);
  declared_.uncopyable.push_back(std::move(kind_or_system));
}

void Catalog::assets(Assets assets) { declared_.assets = std::make_shared<Assets>(std::move(assets)); }

std::vector<std::string> Catalog::kind_names() const {
  return detail::names_of(declared_.kinds, &detail::KindDeclaration::name);
}

}  // namespace troupe
