#include "input/rebound.hpp"

#include <troupe/user_files.hpp>

namespace troupe::app {

Rebound::Rebound(std::filesystem::path file, std::function<void(const std::string&)> report)
    : file_(std::move(file)), report_(std::move(report)) {
  try {
    if (Files files; !file_.empty() && files.is_file(file_)) chosen_ = load_bindings(files, {}, file_.generic_string());
  } catch (const Error& damage) {
    report_(damage.what() + std::string("\nit is left alone, and keys that are chosen now will not be kept"));
    file_.clear();
  }
}

Bindings Rebound::laid_over(Bindings bindings) const {
  for (auto& [object, commands] : bindings) {
    if (!chosen_.contains(object)) continue;
    for (const auto& [command, controls] : chosen_.at(object)) {
      if (!commands.contains(command)) continue;
      for (auto& other : commands) {
        for (const Control control : controls) other.second.erase(control);
      }
      commands[command] = controls;
    }
  }
  return bindings;
}

void Rebound::bind(const Bindings& present, const std::string& object, const std::string& command,
                   const Stroke& stroke) {
  const Control control = name_of(stroke.usual).empty() ? stroke.exact.value() : stroke.usual;
  const auto is_it = [&](Control each) { return each == stroke.usual || each == stroke.exact; };
  std::set<Control> freed = present.at(object).at(command);
  std::erase_if(freed, [&](Control each) {
    return each.is_pad() != control.is_pad() || each.device == Control::window || is_it(each);
  });
  for (auto [name, controls] : present.at(object)) {
    const bool had_it = std::erase_if(controls, is_it) > 0;
    if (name == command) {
      for (const Control each : freed) controls.erase(each);
      controls.insert(control);
    } else if (had_it) {
      controls.insert(freed.begin(), freed.end());
    }
    if (name == command || had_it) chosen_[object][name] = controls;
  }
  save();
}

void Rebound::save() const {
  if (file_.empty()) return;
  DocumentDraft draft;
  for (const auto& [object, commands] : chosen_) {
    for (const auto& [command, controls] : commands) {
      std::vector<std::string> names(controls.size());
      std::ranges::transform(controls, names.begin(), [](Control control) { return name_of(control); });
      draft.tables[object][command] = std::move(names);
    }
  }
  try {
    write_atomically(file_, format_document(draft));
  } catch (const Error& error) {
    report_(error.what());
  }
}

}  // namespace troupe::app
