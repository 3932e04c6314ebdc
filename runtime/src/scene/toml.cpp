// Turns TOML text into Nodes, and drafts into text. This is the only file that includes toml++.
#include <toml++/toml.h>

#include <sstream>

#include <troupe/document.hpp>
#include <troupe/files.hpp>

#include "base/lines.hpp"

namespace troupe {

struct NodeBuilder {
  Node build(const toml::node& source, std::string key, int line) const {
    Node node;
    node.key_ = std::move(key);
    node.where_ = {file, line};
    node.excerpt_ = lines.excerpt(line);
    if (const auto* table = source.as_table()) {
      add_entries(node, *table);
    } else if (const auto* array = source.as_array()) {
      node.form_ = Node::Form::list;
      for (const toml::node& item : *array) node.children_.push_back(build(item, node.key_, line_of(item.source())));
    } else {
      set_value(node, source);
    }
    return node;
  }

  void add_entries(Node& node, const toml::table& table) const {
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [key, value] : table) entries.emplace_back(&key, &value);
    std::ranges::stable_sort(
        entries, [](const auto& a, const auto& b) { return a.first->source().begin < b.first->source().begin; });
    for (const auto& [key, value] : entries) {
      node.children_.push_back(build(*value, std::string(key->str()), line_of(key->source())));
    }
  }

  static void set_value(Node& node, const toml::node& source) {
    node.form_ = Node::Form::value;
    if (const auto* integer = source.as_integer()) {
      node.value_ = integer->get();
    } else if (const auto* number = source.as_floating_point()) {
      node.value_ = number->get();
    } else if (const auto* boolean = source.as_boolean()) {
      node.value_ = boolean->get();
    } else if (const auto* text = source.as_string()) {
      node.value_ = text->get();
    } else {
      std::ostringstream date;
      date << toml::node_view(source);
      node.form_ = Node::Form::date;
      node.value_ = date.str();
    }
  }

  static int line_of(const toml::source_region& region) { return static_cast<int>(region.begin.line); }

  const std::string& file;
  detail::Lines lines;
};

namespace {

std::size_t end_of_text_or_comment(std::string_view text, std::size_t start) {
  const char opener = text[start];
  if (opener == '#') return std::min(text.find('\n', start), text.size());
  const bool tripled = text.substr(start, 3) == std::string(3, opener);
  const std::string quote(tripled ? 3 : 1, opener);
  std::size_t at = start + quote.size();
  while (at < text.size() && !text.substr(at).starts_with(quote)) at += opener == '"' && text[at] == '\\' ? 2 : 1;
  if (at >= text.size()) return text.size();
  return tripled ? std::min(text.find_first_not_of(opener, at), text.size()) : at + 1;
}

/// toml++ limits the nesting of values, but not that of dotted keys, with which it overflows the stack.
void refuse_deep_keys(std::string_view text, const std::string& file_name) {
  constexpr int most_dots = 32;
  int line = 1;
  int dots = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"' || letter == '\'' || letter == '#') {
      const std::size_t end = end_of_text_or_comment(text, at);
      line += static_cast<int>(std::count(text.begin() + at, text.begin() + end, '\n'));
      at = end - 1;
    }
    if (letter == '\n') ++line;
    if (letter == '\n' || letter == '=' || letter == ',') dots = 0;
    if (letter == '.' && ++dots > most_dots) {
      throw Error("this key is nested too deeply; the limit is " + std::to_string(most_dots), {file_name, line});
    }
  }
}

template <class T>
void insert_entry(toml::table& table, const std::string& key, const T& value) {
  table.insert(key, value);
}

void insert_entry(toml::table& table, const std::string& key, const std::vector<std::string>& list) {
  toml::array array;
  for (const std::string& item : list) array.push_back(item);
  table.insert(key, std::move(array));
}

toml::table toml_table_of(const DocumentDraft::Entries& entries) {
  toml::table table;
  for (const auto& entry : entries) {
    std::visit([&](const auto& value) { insert_entry(table, entry.first, value); }, entry.second);
  }
  return table;
}

}  // namespace

Node parse_document(std::string_view text, const std::string& file_name) {
  refuse_deep_keys(text, file_name);
  const NodeBuilder builder{file_name, detail::Lines(text)};
  try {
    return builder.build(toml::parse(text), "", 0);
  } catch (const toml::parse_error& error) {
    const int line = NodeBuilder::line_of(error.source());
    throw Error({Problem{{file_name, line}, std::string(error.description()), builder.lines.excerpt(line)}});
  }
}

Node read_document(Files& files, const std::filesystem::path& file, const Location& named_at) {
  return parse_document(files.text(file, named_at), file.lexically_normal().generic_string());
}

detail::Datum detail::datum_of(const Node& node) {
  if (!node.is_table() && !node.is_list()) {
    const auto scalar = []<class T>(const T& value) {
      if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) return Datum{value};
      return Datum();
    };
    return std::visit(scalar, node.value_);
  }
  Datum::Table table;
  for (const Node& child : node.children_) {
    table.emplace(node.is_list() ? Datum::Key(std::ssize(table) + 1) : child.key(), datum_of(child));
  }
  return Datum::of(std::move(table));
}

std::string format_document(const DocumentDraft& draft) {
  toml::table top = toml_table_of(draft.entries);
  for (const auto& [name, entries] : draft.tables) top.insert(name, toml_table_of(entries));
  std::ostringstream text;
  text << top << '\n';
  return text.str();
}

}  // namespace troupe
