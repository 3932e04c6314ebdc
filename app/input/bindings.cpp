#include "input/bindings.hpp"

#include <fmt/format.h>

namespace troupe::app {
namespace {

namespace fs = std::filesystem;
using Commands = Bindings::mapped_type;

template <class Map>
std::vector<std::string> names_in(const Map& map) {
  std::vector<std::string> names;
  names.reserve(map.size());
  for (const auto& entry : map) names.push_back(entry.first);
  return names;
}

Commands read_commands(const Node& object) {
  if (!object.is_table()) object.fail("a command goes under the name of its object, such as [player]");
  Commands commands;
  std::map<Control, std::string> taken;
  for (const Node& command : object.entries()) {
    std::set<Control>& controls = commands[command.key()];
    for (const Node& name : command.is_list() ? command.items() : std::vector{command}) {
      const std::optional<Control> control = find_control(name.text());
      if (!control) name.fail(unknown_control(name.text()));
      if (!taken.emplace(*control, command.key()).second) {
        name.fail(fmt::format("'{}' is already bound to '{}' of '{}'", name.text(), taken[*control], object.key()));
      }
      controls.insert(*control);
    }
  }
  return commands;
}

void unbind(Commands& commands, const Commands& winner) {
  for (const auto& taken : winner) {
    for (auto& command : commands) {
      std::erase_if(command.second, [&](Control control) { return taken.second.contains(control); });
    }
  }
}

/// A listed command gets just the listed controls, and the object's other commands give those up.
void lay_over(Bindings& bindings, const Node& document) {
  for (const Node& object : document.entries()) {
    const Commands listed = read_commands(object);
    Commands& commands = bindings[object.key()];
    unbind(commands, listed);
    for (const auto& [command, controls] : listed) commands[command] = controls;
  }
}

/// A misspelt object or command would otherwise bind a key to nothing.
void refuse_new_names(const Bindings& bindings, const Node& document) {
  for (const Node& object : document.entries()) {
    if (!object.is_table()) continue;
    const auto known = bindings.find(object.key());
    if (known == bindings.end()) object.fail(unknown("object", object.key(), names_in(bindings)));
    for (const Node& command : object.entries()) {
      if (!known->second.contains(command.key()))
        command.fail(unknown("command", command.key(), names_in(known->second)));
    }
  }
}

/// Empty if there is none. Listing the folder lets live reload notice when one appears.
fs::path namesake_in(Files& files, const fs::path& folder, const fs::path& file) {
  if (std::error_code ignored; !is_directory(folder, ignored)) return {};
  for (const fs::path& candidate : files.list(folder, false)) {
    if (candidate.filename() == file.filename()) return candidate;
  }
  return {};
}

}  // namespace

Bindings load_bindings(Files& files, const BindingSources& sources, const std::string& name, const Location& named_at) {
  const fs::path file =
      name.ends_with(".toml") ? fs::path(name) : sources.shipped_folder / ((name.empty() ? "default" : name) + ".toml");
  Bindings bindings;
  lay_over(bindings, read_document(files, file, named_at));

  Files& disk = sources.disk != nullptr ? *sources.disk : files;
  const fs::path remapping =
      sources.remapping.empty() ? namesake_in(disk, sources.user_folder, file) : sources.remapping;
  if (remapping.empty()) return bindings;
  const Node document = read_document(disk, remapping);
  // The default bindings know nothing of a scene's own objects and commands.
  if (!name.empty()) refuse_new_names(bindings, document);
  lay_over(bindings, document);
  return bindings;
}

std::vector<Problem> unbound_in_seats(const Scene& scene, const Bindings& bindings) {
  std::vector<Problem> warnings;
  for (const Scene::Seat& seat : scene.seats) {
    for (const auto& object : seat.objects) {
      if (bindings.contains(object.first) || object.first == "luggage") continue;
      warnings.push_back({{scene.file.generic_string()},
                          fmt::format("in the seat '{}', by the key bindings, {}", seat.name,
                                      unknown("object", object.first, names_in(bindings)))});
    }
  }
  return warnings;
}

}  // namespace troupe::app
