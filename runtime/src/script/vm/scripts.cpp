#include "script/vm/scripts.hpp"

#include "base/lines.hpp"

namespace troupe::detail {

bool has_ending(const std::filesystem::path& file, std::string_view ending) {
  std::string name = file.filename().generic_string();
  for (char& letter : name) letter = letter >= 'A' && letter <= 'Z' ? char(letter - 'A' + 'a') : letter;
  return name.ends_with(ending);
}

std::string module_name_for(std::string_view required) {
  std::string name(required);
  std::ranges::replace(name, '/', '.');
  return name;
}

const ScriptFile* Scripts::find_module(std::string_view required, const ScriptFile* asker) const {
  const std::string name = module_name_for(required);
  const ScriptFile* found = nullptr;
  for (const ScriptFile& file : files) {
    if (std::ranges::count(file.module_names, name) == 0) continue;
    if (asker != nullptr && file.folder == asker->folder) return &file;
    if ((asker != nullptr && !asker->sees(file)) || (found != nullptr && file.shipped && !found->shipped)) continue;
    found = &file;  // The scene's own folders come last, and win over a package's.
  }
  return found;
}

const ScriptFile* Scripts::find_label(std::string_view label) const {
  const auto found = std::ranges::find(files, label, &ScriptFile::label);
  return found == files.end() ? nullptr : &*found;
}

const DataFile* Scripts::find_data(std::string_view mod, std::string_view name) const {
  const std::string plain = std::filesystem::path(name).lexically_normal().generic_string();
  const auto found =
      std::ranges::find_if(data, [&](const DataFile& file) { return file.mod == mod && file.name == plain; });
  return found == data.end() ? nullptr : &*found;
}

void Scripts::quote(Problem& problem) const {
  const auto file = std::ranges::find(files, problem.where.file, &ScriptFile::path);
  if (file != files.end()) problem.excerpt = Lines(file->text).excerpt(problem.where.line);
}

std::vector<Problem> Scripts::sifted(std::vector<Problem> problems) const {
  std::erase_if(problems, [&](const Problem& problem) {
    const std::size_t start = problem.message.find('\'') + 1;
    const std::string word = problem.message.substr(start, problem.message.find('\'', start) - start);
    const auto declares_it = [&](const ScriptFile& file) {
      return file.broken && file.path != problem.where.file && file.text.find('"' + word + '"') != std::string::npos;
    };
    return problem.traceback.empty() && problem.message.starts_with("unknown ") &&
           std::ranges::any_of(files, declares_it);
  });
  for (Problem& problem : problems) quote(problem);
  return problems;
}

}  // namespace troupe::detail

bool troupe::is_test_file(const std::filesystem::path& file) { return detail::has_ending(file, "_test.lua"); }
