#include "records/schema.hpp"

#include "base/fail.hpp"
#include "records/fields.hpp"

namespace troupe::detail {

Schema::Schema(Catalog catalog, Model model, Problems& problems) : catalog_(std::move(catalog)), model_(model) {
  index_records();
  for (const KindDeclaration& declared : declared().kinds) {
    if (!declared.mod.empty() && scope_of(declared.mod) == 0) scopes_.push_back({declared.mod});
  }
  for (const KindDeclaration& declared : declared().kinds) {
    problems.attempt(declared.where, [&] {
      Kind& kind = kinds_.emplace(declared.name, compose(declared, *this, problems)).first->second;
      kind.number = kinds_by_number_.size();
      kinds_by_number_.push_back(&kind);
      kinds_by_key_.emplace(declared.key, &kind);
    });
  }
}

void Schema::index_records() {
  for (const auto& record : declared().records) records_.emplace(record.type->name(), &record);
  type_count_ = static_cast<std::uint32_t>(native_records().size());
  for (const auto& record : declared().records) type_count_ = std::max(type_count_, record.type->id() + 1);
  types_.resize(type_count_);
  for (const auto& type : native_records()) {
    if (!records_.contains(type->name())) types_[type->id()] = type.get();
  }
  for (const auto& record : declared().records) types_[record.type->id()] = record.type;
}

const Kind* Schema::find_kind(std::string_view name) const {
  const auto found = kinds_.find(name);
  return found == kinds_.end() ? nullptr : &found->second;
}

std::uint16_t Schema::scope_of(std::string_view mod) const {
  const auto found = std::ranges::find(scopes_, mod, &Scope::mod);
  return static_cast<std::uint16_t>(found == scopes_.end() ? 0 : found - scopes_.begin());
}

std::string_view Schema::record_name(std::string_view name, const Scope& scope) const {
  const DeclaredRecord* record = scope.find(name, [&](std::string_view exact) { return find_record(exact); });
  return record != nullptr ? std::string_view(record->type->name()) : name;
}

bool Schema::is_contested(std::string_view record) const {
  return std::ranges::any_of(scopes_, [&](const Scope& scope) { return record_name(record, scope) != record; });
}

const Kind& Schema::kind(const KindChoice& choice, const Scope& scope) const {
  if (choice.key != nullptr) {
    const auto found = kinds_by_key_.find(choice.key);
    if (found == kinds_by_key_.end()) fail("the struct that was spawned is no kind: add it with Catalog::kind");
    return *found->second;
  }
  if (const Kind* found = scope.find(choice.name, [&](std::string_view name) { return find_kind(name); }))
    return *found;
  fail("{}", unknown("kind", choice.name, catalog_.kind_names()));
}

const DeclaredRecord* Schema::find_record(std::string_view name) const {
  const auto found = records_.find(name);
  return found == records_.end() ? nullptr : found->second;
}

const RecordType* Schema::find_component(std::string_view name) const {
  const auto* record = find_record(name);
  return record != nullptr && record->is_component ? record->type : nullptr;
}

std::vector<std::string> Schema::component_names() const {
  std::vector<std::string> names;
  for (const auto& [name, record] : records_) {
    if (record->is_component) names.emplace_back(name);
  }
  return names;
}

const RecordType& Schema::message(std::string_view name) const {
  return record_in_role(name, "message type", &DeclaredRecord::is_message);
}

const RecordType& Schema::component(std::string_view name) const {
  return record_in_role(name, "component", &DeclaredRecord::is_component);
}

const RecordType& Schema::record(std::string_view name) const { return record_in_role(name, "record", nullptr); }

const RecordType& Schema::record_in_role(std::string_view name, std::string_view role,
                                         bool DeclaredRecord::*plays) const {
  const auto fits = [&](const auto* record) { return plays == nullptr || record->*plays; };
  if (const auto* record = find_record(name)) {
    if (fits(record)) return *record->type;
    fail("'{}' is a {}, not a {}", name, record->is_message ? "message type" : "component", role);
  }
  std::vector<std::string> candidates;
  for (const auto& [candidate, record] : records_) {
    if (fits(record)) candidates.emplace_back(candidate);
  }
  fail("{}", unknown(role, name, candidates));
}

void Schema::refuse(const RecordType& type) {
  fail(
      "this C++ record '{0}' is not in the catalog, which has another '{0}'; list it with Catalog::messages or "
      "Catalog::components",
      type.name());
}

std::vector<std::string> settable_keys(const Schema& schema, const Kind& kind, const std::vector<std::string>& others) {
  std::vector<std::string> keys = names_of(kind.data->fields(), &Field::name);
  for (std::string& component : schema.component_names()) keys.push_back(std::move(component));
  keys.insert(keys.end(), others.begin(), others.end());
  return keys;
}

const std::vector<std::string>& reserved_keys() {
  static const std::vector<std::string> keys{"name",  "kind", "ref",     "parent", "age",
                                             "alive", "tags", "replace", "linked", "count"};
  return keys;
}

void refuse_reserved(std::string_view name, std::string_view what, const Location& where) {
  if (std::ranges::find(reserved_keys(), name) != reserved_keys().end()) {
    fail_at(where, "'{}' is reserved, so no {} can have that name", name, what);
  }
}

}  // namespace troupe::detail
