// A turn can read no file, so whatever a script might hand to data.read() is read as the scene loads.
#include <troupe/document.hpp>

#include "data/formats.hpp"
#include "script/loading/loader.hpp"

namespace troupe::detail::script {
namespace {

bool is_data(const std::filesystem::path& file) {
  return has_ending(file, ".toml") || has_ending(file, ".json") || has_ending(file, ".csv");
}

Datum read_by_ending(Files& files, const std::filesystem::path& file) {
  if (has_ending(file, ".toml")) return datum_of(read_document(files, file));
  return (has_ending(file, ".csv") ? read_csv : read_json)(files.text(file), file.lexically_normal().generic_string());
}

std::uint64_t tables_in(const Datum& datum) {
  if (datum.table() == nullptr) return 0;
  std::uint64_t count = 1;
  for (const auto& entry : *datum.table()) count += tables_in(entry.second);
  return count;
}

}  // namespace

const DataFile* Loader::add_data(const std::string& mod, std::string_view name) {
  if (const DataFile* known = scripts_->find_data(mod, name)) return known;
  const std::filesystem::path inner = std::filesystem::path(name).lexically_normal();
  const std::filesystem::path& home = homes_.at(mod);
  if (!is_data(inner) || !files_.is_within(home / inner, home) || !files_.is_file(home / inner)) return nullptr;
  DataFile file{.mod = mod, .name = inner.generic_string(), .tables_before = scripts_->data_tables};
  try {
    file.text = files_.bytes(home / inner);
    file.contents = read_by_ending(files_, home / inner);
  } catch (const Error& error) {
    file.problem = error.problems().front();
  }
  scripts_->data_tables += tables_in(file.contents);
  return &scripts_->data.emplace_back(std::move(file));
}

const DataFile* Loader::read_data(const std::string& mod, std::string_view name) {
  const DataFile* file = add_data(mod, name);
  if (file == nullptr) add_all_data(mod);  // For the nearest match.
  if (file != nullptr && file->problem) problems_.add(*file->problem);
  if (file != nullptr) data_read_.push_back(file);
  return file;
}

void Loader::add_all_data(const std::string& mod) {
  const std::filesystem::path home = homes_.at(mod).empty() ? "." : homes_.at(mod);
  for (const std::filesystem::path& file : files_.list(home, true))
    add_data(mod, file.lexically_relative(home).generic_string());
}

void Loader::add_late_data() {
  for (const auto& home : homes_) {
    const std::string& mod = home.first;
    bool uses_data = false;
    bool may_read_any = false;
    std::set<std::string> named;
    for (const ScriptFile& file : scripts_->files) {
      if (file.mod != mod || !file.own) continue;
      const Survey& survey = file.survey;
      uses_data =
          uses_data || (survey.modules_required.contains("data") && scripts_->find_module("data", &file) == nullptr);
      may_read_any = may_read_any || survey.may_read_any;
      named.insert(survey.files_read.begin(), survey.files_read.end());
    }
    if (!uses_data) continue;
    for (const std::string& name : named) read_data(mod, name);
    if (may_read_any) add_all_data(mod);
  }
}

}  // namespace troupe::detail::script
