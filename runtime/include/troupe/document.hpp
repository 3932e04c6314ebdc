// TOML for scenes and config, read so that every mistake names its file and line. Plain values: any thread.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <troupe/detail/datum.hpp>
#include <troupe/error.hpp>
#include <troupe/record.hpp>

namespace troupe {

class Files;
class Node;

namespace detail {
/// A date or a time becomes text.
Datum datum_of(const Node& node);
}  // namespace detail

/// A table, list or value of a TOML file. Asking it for something that it is not throws an Error at its line.
///
///     const Node chips = read_document(files, "chips.toml");
///     chips.allow_only({"chip"});
///     for (const Node& chip : chips.at("chip").items()) add(chip.at("name").text(), chip.at("power").integer(0, 999));
class Node {
 public:
  /// Turns a name into a ref, where a file may set ref fields.
  using RefByName = std::function<Ref(const Node& name)>;

  const std::string& key() const { return key_; }
  const Location& where() const { return where_; }
  bool is_table() const { return form_ == Form::table; }
  bool is_list() const { return form_ == Form::list; }
  bool is_text() const { return form_ == Form::value && std::holds_alternative<std::string>(value_); }

  /// A table's entries, in the file's order.
  const std::vector<Node>& entries() const;
  const Node* find(std::string_view key) const;
  const Node& at(std::string_view key) const;
  /// Refuses any other key, naming the nearest match.
  void allow_only(const std::vector<std::string>& keys) const;
  const std::vector<Node>& items() const;

  Int integer(Int low = std::numeric_limits<Int>::min(), Int high = std::numeric_limits<Int>::max()) const;
  Number number() const;
  bool boolean() const;
  const std::string& text() const;
  /// The text, which must be one of the choices.
  const std::string& one_of(const std::vector<std::string>& choices) const;
  /// A vector is written [x, y] or { x = 1, y = 2 }.
  Value value(FieldType type, const RefByName& ref_by_name = {}) const;

  /// Lays this table's entries over the fields of a record.
  void fill(const RecordType& type, void* record, const RefByName& ref_by_name = {}) const;
  template <IsRecord T>
  T record(T defaults = {}) const {
    fill(type_of<T>(), &defaults);
    return defaults;
  }

  [[noreturn]] void fail(const std::string& message) const;

 private:
  friend struct NodeBuilder;
  friend detail::Datum detail::datum_of(const Node& node);
  enum class Form : std::uint8_t { table, list, value, date };

  [[noreturn]] void fail_expecting(std::string_view expected) const;
  Vec vec() const;

  Form form_ = Form::table;
  std::string key_;
  Location where_;
  std::string excerpt_;
  Value value_;
  std::vector<Node> children_;
};

/// Both throw Error if the text is not TOML.
Node read_document(Files& files, const std::filesystem::path& file, const Location& named_at = {});
Node parse_document(std::string_view text, const std::string& file_name);

/// What to write as TOML: the keys at the top of a file, and its tables.
struct DocumentDraft {
  using Entries = std::map<std::string, std::variant<Int, Number, bool, std::string, std::vector<std::string>>>;

  Entries entries;
  std::map<std::string, Entries> tables;
};

/// Keys come out sorted, and the text ends with a newline.
std::string format_document(const DocumentDraft& draft);

}  // namespace troupe
