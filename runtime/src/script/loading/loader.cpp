#include "script/loading/loader.hpp"

namespace troupe::detail {
namespace script {
namespace {

namespace fs = std::filesystem;

bool is_script(const fs::path& path) { return has_ending(path, ".lua") && !is_test_file(path); }

}  // namespace

std::shared_ptr<const Scripts> Loader::load(const std::vector<ScriptSource>& sources) {
  for (const ScriptSource& source : sources) problems_.attempt(source.named_at, [&] { add_source(source); });
  const std::size_t listed = scripts_->files.size();
  if (listed == 0) return scripts_;
  for (const ScriptFile& file : scripts_->files) {
    if (file.syntax_error) problems_.add(*file.syntax_error);
  }
  const std::unique_ptr<Vm> vm = make_vm(*scripts_, limits_, this);
  for (std::size_t index = 0; index < listed; ++index) {
    ScriptFile& file = scripts_->files[index];
    if (!file.broken) problems_.attempt({file.path}, [&] { run_top(*vm, file); });
  }
  if (!scripts_->model.has_ordinary_lua() || !problems_.empty()) return scripts_;
  add_late_modules(*vm);
  take_shortcuts(*vm);
  return scripts_;
}

void Loader::add_source(const ScriptSource& source) {
  if (!files_.is_folder(source.path)) {
    if (is_test_file(source.path) && !scripts_->bench) scripts_->bench = std::make_shared<TestBench>();
    add_file(source.path, source.path.parent_path(), source.named_at).own = source.own;
    return;
  }
  folders_.push_back(source.path);
  for (const fs::path& path : files_.list(source.path, false, source.named_at)) {
    if (!is_script(path)) continue;
    problems_.attempt(source.named_at, [&] { add_file(path, source.path, source.named_at).own = source.own; });
  }
}

ScriptFile& Loader::add_file(const fs::path& path, const fs::path& folder, const Location& named_at) {
  const fs::path identity = files_.identity(path);
  for (ScriptFile& known : scripts_->files) {
    if (known.identity == identity) return known;
  }
  ScriptFile file{.path = path.lexically_normal().string(),
                  .identity = identity,
                  .label = path.filename().string(),
                  .folder = files_.identity(folder),
                  .module_names = {path.stem().string()},
                  .text = files_.text(path, named_at)};
  while (scripts_->find_label(file.label) != nullptr) file.label.insert(0, "+");
  compile_file(file, scripts_->model);
  file.broken = file.bytecode.empty();
  scripts_->bytes_of_long_strings += static_cast<Int>(file.survey.bytes_of_long_strings);
  return scripts_->files.emplace_back(std::move(file));
}

/// "a.b" is a/b.lua, or else a/b/init.lua.
ScriptFile* Loader::add_nested_module(const std::string& name) {
  std::string relative = name;
  std::ranges::replace(relative, '.', '/');
  if (relative.empty() || relative.starts_with('/') || relative.find('\0') != std::string::npos) return nullptr;
  for (auto folder = folders_.rbegin(); folder != folders_.rend(); ++folder) {
    for (const char* ending : {".lua", ".LUA", ".Lua", "/init.lua", "/INIT.LUA"}) {
      const fs::path path = *folder / (relative + ending);
      if (!files_.is_file(path) || is_test_file(path)) continue;
      const std::size_t known = scripts_->files.size();
      ScriptFile& file = add_file(path, *folder, {});
      if (scripts_->files.size() > known) {
        file.module_names.clear();
        file.own = std::ranges::any_of(
            scripts_->files, [&](const ScriptFile& other) { return other.own && other.folder == file.folder; });
      }
      file.module_names.push_back(name);
      return &file;
    }
  }
  return nullptr;
}

const ScriptFile* Loader::find_nested_module(std::string_view name) {
  const ScriptFile* file = nullptr;
  problems_.attempt({}, [&] { file = add_nested_module(module_name_for(name)); });
  if (file != nullptr && file->syntax_error) problems_.add(*file->syntax_error);
  return file;
}

/// A turn can read no file, so whatever a function might require is read now. It may never be, so what is wrong with it
/// is told only then.
void Loader::add_late_modules(Vm& vm) {
  const Problems none = problems_;
  const std::size_t first_late = scripts_->files.size();
  bool may_require_any = false;
  for (std::size_t index = 0; index < scripts_->files.size(); ++index) {
    const ScriptFile& asker = scripts_->files[index];
    may_require_any = may_require_any || asker.survey.may_require_any;
    for (const std::string& name : asker.survey.modules_required) {
      if (scripts_->find_module(name, &asker) == nullptr) find_nested_module(name);
    }
  }
  // One that is named outright may declare records.
  for (std::size_t index = first_late; index < scripts_->files.size(); ++index) {
    const ScriptFile& file = scripts_->files[index];
    Instance instance(vm.main);
    Int steps = 0;
    vm.enter(instance, 0, steps);
    if (!file.broken) problems_.attempt({}, [&] { push_environment(vm, file); });
    vm.budget.end_call();
  }
  if (may_require_any) problems_.attempt({}, [&] { add_every_nested_module(); });
  problems_ = none;
}

void Loader::add_every_nested_module() {
  for (const fs::path& folder : folders_) {
    for (const fs::path& path : files_.list(folder, true)) {
      const fs::path inner = path.lexically_relative(folder);
      if (!is_script(path) || !inner.has_parent_path()) continue;
      for (const fs::path& name : {inner.parent_path() / inner.stem(), inner.parent_path()}) {
        if (scripts_->find_module(name.generic_string(), nullptr) == nullptr) find_nested_module(name.generic_string());
      }
    }
  }
}

void Loader::run_top(Vm& vm, ScriptFile& file) {
  Instance instance(vm.main);
  Int steps = 0;
  kind_.reset();
  const std::size_t earlier_tests = scripts_->tests.size();
  vm.enter(instance, 0, steps);
  const bool ran = problems_.attempt({file.path}, [&] { push_environment(vm, file); });
  vm.budget.end_call();
  file.broken = !ran;
  if (kind_ && file.own) scripts_->own_kinds.push_back(kind_->name);
  if (ran && kind_) finish(*kind_, vm.main, file, "");
  if (!ran && kind_) declared_.add(*kind_);  // So that its users are not reported too.
  for (std::size_t index = earlier_tests; ran && index < scripts_->tests.size(); ++index) {
    const ScriptTest& test = scripts_->tests[index];
    finish({.name = test.kind, .where = test.where, .on_crash = OnCrash::stop}, vm.main, file, test.name);
  }
}

void Loader::finish(KindDeclaration kind, lua_State* lua, const ScriptFile& file, const std::string& test) {
  kind.shared = std::make_shared<ScriptKind>(ScriptKind{scripts_, &file, test});
  // In a test file that also declares a kind, the functions are that kind's.
  if (test.empty() || !kind_) read_functions(lua, file, kind, problems_);
  if (!test.empty()) kind.run = call_test;
  declared_.add(std::move(kind));
}

/// Only now are all the records and vars known, and all the names that scripts assign.
void Loader::take_shortcuts(Vm& vm) {
  SceneFacts facts{declared_, {}, scripts_->shortcuts};
  vm.push(vm.main, Kept::globals);
  for (lua_pushnil(vm.main); lua_next(vm.main, -2) != 0; lua_pop(vm.main, 1))
    facts.fixed_globals.emplace(text_at(vm.main, -2));
  for (const ScriptFile& file : scripts_->files) {
    std::erase_if(facts.fixed_globals, [&](const std::string& name) {
      return file.survey.globals_assigned.contains(name) || (file.survey.may_assign_any && name != "self");
    });
  }
  for (ScriptFile& file : scripts_->files) {
    if (!file.broken) compile_file(file, scripts_->model, &facts);
  }
}

}  // namespace script

std::shared_ptr<const Scripts> load_scripts(Files& files, const std::vector<ScriptSource>& sources, Model model,
                                            const Limits& limits, Catalog& catalog, Problems& problems) {
  return script::Loader(files, model, limits, declarations_of(catalog), problems).load(sources);
}

}  // namespace troupe::detail
