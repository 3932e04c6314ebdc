#include <troupe/document.hpp>

#include "base/fail.hpp"
#include "records/fields.hpp"

namespace troupe {

const std::vector<Node>& Node::entries() const {
  if (!is_table()) fail_expecting("a table");
  return children_;
}

const Node* Node::find(std::string_view key) const {
  const auto found = std::ranges::find(entries(), key, &Node::key);
  return found == children_.end() ? nullptr : &*found;
}

const Node& Node::at(std::string_view key) const {
  if (const Node* found = find(key)) return *found;
  if (const Node* misspelt = find(nearest(key, detail::names_of(children_, &Node::key)))) {
    misspelt->fail(unknown("key", misspelt->key_, {std::string(key)}));
  }
  fail(fmt::format("'{}' is missing{}", key, key_.empty() ? "" : " from this " + key_));
}

void Node::allow_only(const std::vector<std::string>& keys) const {
  for (const Node& entry : entries()) {
    if (std::ranges::find(keys, entry.key_) == keys.end()) entry.fail(unknown("key", entry.key_, keys));
  }
}

const std::vector<Node>& Node::items() const {
  if (!is_list()) fail_expecting(is_table() ? fmt::format("a list (write [[{}]] above each item)", key_) : "a list");
  return children_;
}

Int Node::integer(Int low, Int high) const {
  std::optional<Int> given;
  if (form_ == Form::value && std::holds_alternative<Int>(value_)) given = std::get<Int>(value_);
  if (form_ == Form::value && std::holds_alternative<Number>(value_)) given = detail::whole(std::get<Number>(value_));
  if (is_text() && text().starts_with('#')) fail_expecting("an integer (a colour is written 0xRRGGBB)");
  if (!given) fail_expecting("an integer");
  if (*given < low || *given > high) {
    const std::string range =
        high == forever ? fmt::format("at least {}", low) : fmt::format("from {} to {}", low, high);
    fail(fmt::format("'{}' must be {}, not {}", key_, range, *given));
  }
  return *given;
}

Number Node::number() const {
  if (form_ == Form::value && std::holds_alternative<Int>(value_)) return static_cast<Number>(std::get<Int>(value_));
  if (form_ != Form::value || !std::holds_alternative<Number>(value_)) fail_expecting("a number");
  if (std::isnan(std::get<Number>(value_))) fail(fmt::format("'{}' cannot be NaN", key_));
  return std::get<Number>(value_);
}

bool Node::boolean() const {
  if (form_ != Form::value || !std::holds_alternative<bool>(value_)) fail_expecting("true or false");
  return std::get<bool>(value_);
}

const std::string& Node::text() const {
  if (!is_text()) fail_expecting("a string");
  return std::get<std::string>(value_);
}

const std::string& Node::one_of(const std::vector<std::string>& choices) const {
  if (std::ranges::find(choices, text()) == choices.end()) fail(unknown(key_, text(), choices));
  return text();
}

Vec Node::vec() const {
  if (is_list() && children_.size() == 2) return {children_[0].number(), children_[1].number()};
  if (!is_table()) fail_expecting("a vec, such as [1, 2]");
  allow_only({"x", "y"});
  return {at("x").number(), at("y").number()};
}

Value Node::value(FieldType type, const RefByName& ref_by_name) const {
  switch (type) {
    case FieldType::integer: return integer();
    case FieldType::number: return number();
    case FieldType::boolean: return boolean();
    case FieldType::string: return text();
    case FieldType::vec: return vec();
    case FieldType::ref:
      if (!ref_by_name) fail(fmt::format("'{}' is a ref, which this file cannot set", key_));
      return ref_by_name(*this);
    default: break;
  }
  return detail::with_type(type, [&]<class List>(std::type_identity<List>) -> Value {
    List list{};
    if constexpr (detail::is_list<List>) {
      for (const Node& item : items()) {
        list.push_back(std::get<typename List::value_type>(item.value(detail::item_type(type), ref_by_name)));
      }
    }
    return list;
  });
}

void Node::fill(const RecordType& type, void* record, const RefByName& ref_by_name) const {
  for (const Node& entry : entries()) {
    const Field* field = type.find(entry.key_);
    if (field == nullptr) {
      entry.fail(unknown(type.name() + " field", entry.key_, detail::names_of(type.fields(), &Field::name)));
    }
    field->set(record, entry.value(field->type, ref_by_name));
  }
  try {
    type.check(record);
  } catch (const Error& error) {
    fail(error.problems().front().message);
  }
}

void Node::fail(const std::string& message) const { throw Error({Problem{where_, message, excerpt_}}); }

void Node::fail_expecting(std::string_view expected) const {
  constexpr std::array<std::string_view, 4> forms{"a table", "a list", "", "a date or time"};
  const auto given = form_ == Form::value ? describe(field_type_of(value_)) : forms.at(std::size_t(form_));
  fail(fmt::format("'{}' must be {}, not {}", key_, expected, given));
}

}  // namespace troupe
