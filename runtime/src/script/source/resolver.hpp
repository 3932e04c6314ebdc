// What the names in a script's text can be known to mean, as the scene loads. Plain values: any thread.
#pragma once

#include <optional>

#include "script/source/shortcuts.hpp"

namespace troupe::detail::script {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words);

class Resolver {
 public:
  Resolver(const Syntax& syntax, const SceneFacts& facts) : syntax_(syntax), facts_(facts) {}

 protected:
  std::string_view mark(const Expression& expression) const { return syntax_.mark(expression); }

  /// It is that global, which no script can have replaced.
  bool is_fixed(const Expression& expression, std::string_view name) const {
    return syntax_.is_global(expression, name) && facts_.fixed_globals.contains(name);
  }
  bool is_key_of(std::string_view global, const Expression& expression) const {
    return expression.form == Expression::Form::field && is_fixed(*expression.parts[0], global);
  }
  bool is_query(const Expression& call, std::initializer_list<std::string_view> names) const {
    return call.form == Expression::Form::call && is_key_of("world", *call.parts[0]) &&
           is_among(mark(*call.parts[0]), names);
  }

  /// Of any kind.
  bool is_var(std::string_view name) const;
  /// With mods, one name may be the records of two, or a record of one and a var of another.
  bool is_contested(std::string_view name) const;
  /// These give null unless the name can mean only one record.
  const RecordType* message_named(std::string_view name) const {
    return record_named(name, &DeclaredRecord::is_message);
  }
  const RecordType* component_named(std::string_view name) const {
    return record_named(name, &DeclaredRecord::is_component);
  }
  const RecordType* component_in(const Expression& field) const {
    return field.form == Expression::Form::field ? component_named(mark(field)) : nullptr;
  }

  /// The fields that a table sets, in its order. None unless each of its entries names another field of the record.
  std::optional<std::vector<const Field*>> fields_in(const Expression& table, const RecordType& record) const;

  /// A send, a broadcast, a timer or a draw, with the fields that its table sets. It is none
  /// unless the record is known, and any table is written out in the call.
  std::optional<Shortcut> call_with_fields(const Expression& call) const;

  const Syntax& syntax_;
  const SceneFacts& facts_;

 private:
  const RecordType* record_named(std::string_view name, bool DeclaredRecord::*role) const;
};

}  // namespace troupe::detail::script
