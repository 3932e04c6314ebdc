// Finds the modules that scripts require from subfolders, and those that ship with Troupe.
#include <algorithm>

#include "script/loading/loader.hpp"

namespace troupe::detail::script {

/// "a.b" is a/b.lua, or else a/b/init.lua.
ScriptFile* Loader::add_nested_module(const std::string& name, const ScriptFile* asker) {
  std::string relative = name;
  std::ranges::replace(relative, '.', '/');
  if (relative.empty() || relative.starts_with('/') || relative.find('\0') != std::string::npos) return nullptr;
  for (auto folder = folders_.rbegin(); folder != folders_.rend(); ++folder) {
    if (asker != nullptr && !asker->sees(*folder)) continue;
    for (const char* ending : {".lua", ".LUA", ".Lua", "/init.lua", "/INIT.LUA"}) {
      const std::filesystem::path path = folder->path / (relative + ending);
      if (!files_.is_file(path) || is_test_file(path)) continue;
      const std::size_t known = scripts_->files.size();
      ScriptFile& file = add_file(path, *folder);
      if (scripts_->files.size() > known) file.module_names.clear();
      if (std::ranges::count(file.module_names, name) == 0) file.module_names.push_back(name);
      return &file;
    }
  }
  return nullptr;
}

const ScriptFile* Loader::find_module(std::string_view name, const ScriptFile* asker) {
  const ScriptFile* file = scripts_->find_module(name, asker);
  // A user's own in a subfolder wins over one that was shipped.
  if (file != nullptr && (!file->shipped || asker == nullptr || asker->shipped)) return file;
  problems_.attempt({}, [&] { add_nested_module(module_name_for(name), asker); });
  file = scripts_->find_module(name, asker);
  if (file != nullptr && file->syntax_error) problems_.add(*file->syntax_error);
  return file;
}

/// A turn can read no file, so whatever a function might require is read now. It may never be, so what is wrong with it
/// is told only then.
void Loader::add_late_modules(Vm& vm) {
  const Problems none = problems_;
  const std::size_t first_late = scripts_->files.size();
  // The list grows as it is read.
  for (std::size_t index = 0; index < scripts_->files.size(); ++index) {  // NOLINT(modernize-loop-convert)
    const ScriptFile& asker = scripts_->files[index];
    for (const std::string& name : asker.survey.modules_required) find_module(name, &asker);
  }
  // One that is named outright may declare records.
  for (std::size_t index = first_late; index < scripts_->files.size(); ++index) {
    const ScriptFile& file = scripts_->files[index];
    Instance instance(vm.main);
    Int steps = 0;
    vm.enter(instance, 0, steps);
    mod_ = file.mod;
    if (!file.broken) problems_.attempt({}, [&] { push_environment(vm, file); });
    vm.budget.end_call();
  }
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is read
  for (std::size_t index = 0, named = scripts_->files.size(); index < named; ++index) {
    const ScriptFile& asker = scripts_->files[index];
    if (asker.survey.may_require_any) problems_.attempt({}, [&] { add_every_module(asker); });
  }
  problems_ = none;
}

void Loader::add_every_module(const ScriptFile& asker) {
  for (const ScriptSource& folder : folders_) {
    if (!asker.sees(folder) || !files_.is_folder(folder.path)) continue;
    for (const std::filesystem::path& path : files_.list(folder.path, true)) {
      const std::filesystem::path inner = path.lexically_relative(folder.path);
      if (!is_script(path)) continue;
      find_module((inner.parent_path() / inner.stem()).generic_string(), &asker);
      find_module(inner.parent_path().generic_string(), &asker);
    }
  }
}

std::vector<const ScriptFile*> Loader::files_behind(const ScriptFile& file) const {
  std::vector<const ScriptFile*> found{&file};
  const auto add = [&](const ScriptFile* module) {
    if (module != nullptr && std::ranges::count(found, module) == 0) found.push_back(module);
  };
  for (std::size_t index = 0; index < found.size(); ++index) {  // NOLINT(modernize-loop-convert): it grows
    const ScriptFile& asker = *found[index];
    for (const std::string& name : asker.survey.modules_required) add(scripts_->find_module(name, &asker));
    if (!asker.survey.may_require_any && !asker.survey.may_assign_any) continue;
    for (const ScriptFile& other : scripts_->files) {
      if (asker.sees(other) && !other.is_kind) add(&other);
    }
  }
  return found;
}

}  // namespace troupe::detail::script
