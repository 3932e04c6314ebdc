// Values and records in words, for people to read.
#include <fmt/format.h>

#include <troupe/tools/tracer.hpp>

namespace troupe::tools {
namespace {

constexpr std::size_t longest_string_shown = 200;
constexpr std::size_t most_items_shown = 32;

struct Wording {
  std::string operator()(Int value) const { return std::to_string(value); }
  std::string operator()(Number value) const { return fmt::format("{:.7g}", value); }
  std::string operator()(bool value) const { return value ? "true" : "false"; }
  std::string operator()(Vec value) const { return fmt::format("vec({:.7g}, {:.7g})", value.x, value.y); }

  std::string operator()(const std::string& value) const {
    std::string text = "\"";
    for (const char letter : printable(std::string_view(value).substr(0, longest_string_shown))) {
      text += letter == '\n' ? "\\n" : letter == '"' ? "\\\"" : std::string(1, letter);
    }
    return text + (value.size() > longest_string_shown ? "...\"" : "\"");
  }

  std::string operator()(Ref value) const {
    if (!value) return "nil";
    const std::string name = world.name(value);
    return name.empty() ? "(gone)" : printable(name);
  }

  template <class T>
  std::string operator()(const std::vector<T>& list) const {
    std::string text = "{";
    for (std::size_t index = 0; index < std::min(list.size(), most_items_shown); ++index) {
      text += (index == 0 ? "" : ", ") + (*this)(list[index]);
    }
    return text + (list.size() > most_items_shown ? fmt::format(", ... {} in all}}", list.size()) : "}");
  }

  const Snapshot& world;
};

}  // namespace

std::string_view name_of(Event::What what) {
  constexpr std::array names{"input", "message", "notice", "timer",   "dead_letter",
                             "spawn", "death",   "crash",  "deadlock"};
  return names.at(static_cast<std::size_t>(what));
}

std::string to_text(const Value& value, const Snapshot& world) { return std::visit(Wording{world}, value); }

/// Fields at their defaults are left out, as they can be in a script.
std::string to_text(RecordView record, const Snapshot& world) {
  std::string fields;
  for (const Field& field : record.type->fields()) {
    const Value value = field.get(record.data);
    if (value == field.get(record.type->defaults())) continue;
    fields += fmt::format("{}{} = {}", fields.empty() ? "" : ", ", field.name, to_text(value, world));
  }
  return printable(record.type->name() + (fields.empty() ? "" : " { " + fields + " }"));
}

}  // namespace troupe::tools
