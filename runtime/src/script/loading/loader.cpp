#include "script/loading/loader.hpp"

#include <algorithm>

namespace troupe::detail {
namespace script {

std::shared_ptr<const Scripts> Loader::load(const std::vector<ScriptSource>& sources) {
  for (const ScriptSource& source : sources) problems_.attempt(source.named_at, [&] { add_source(source); });
  const std::size_t listed = scripts_->files.size();
  if (listed == 0) return scripts_;
  for (const ScriptFile& file : scripts_->files) {
    if (file.syntax_error) problems_.add(*file.syntax_error);
  }
  const std::shared_ptr<Vm> vm = make_vm(*scripts_, limits_, this);
  for (std::size_t index = 0; index < listed; ++index) {
    ScriptFile& file = scripts_->files[index];
    if (!file.broken) problems_.attempt({file.path}, [&] { run_top(*vm, file); });
  }
  for (KindDeclaration& kind : declared_.kinds) {
    if (!kind.mod.empty()) prefer_own_names(kind);
  }
  if (!scripts_->model.has_ordinary_lua() || !problems_.empty()) return scripts_;

  add_late_modules(*vm);
  add_late_data();
  for (KindDeclaration& kind : declared_.kinds) {
    if (kind.shared) note_code(kind);
  }
  take_shortcuts(*vm);
  return scripts_;
}

void Loader::add_source(const ScriptSource& source) {
  if (source.last_resort) return folders_.push_back(source);
  if (!files_.is_folder(source.path)) {
    if (is_test_file(source.path)) scripts_->has_test_file = true;
    ScriptSource folder = source;
    folder.path = source.path.parent_path();
    add_file(source.path, folder).own = source.own;
    return;
  }
  folders_.push_back(source);
  for (const std::filesystem::path& path : files_.list(source.path, false, source.named_at)) {
    if (is_script(path)) problems_.attempt(source.named_at, [&] { add_file(path, source).own = source.own; });
  }
}

ScriptFile& Loader::add_file(const std::filesystem::path& path, const ScriptSource& folder) {
  if (!folder.mod.empty() && !files_.is_within(path, homes_.at(folder.mod))) {
    fail_at({path.generic_string()}, "a mod may use only its own files, and this leads outside it");
  }
  const std::filesystem::path identity = files_.identity(path);
  for (ScriptFile& known : scripts_->files) {
    if (known.identity == identity) return known;
  }
  ScriptFile file{.path = path.lexically_normal().generic_string(),
                  .identity = identity,
                  .label = path.filename().generic_string(),
                  .folder = files_.identity(folder.path),
                  .module_names = {path.stem().generic_string()},
                  .text = files_.text(path, folder.named_at)};
  static_cast<Provenance&>(file) = folder;
  while (scripts_->find_label(file.label) != nullptr) file.label.insert(0, "+");
  compile_file(file, scripts_->model);
  file.broken = file.bytecode.empty();
  scripts_->bytes_of_long_strings += static_cast<Int>(file.survey.bytes_of_long_strings);
  return scripts_->files.emplace_back(std::move(file));
}

void Loader::run_top(Vm& vm, ScriptFile& file) {
  Instance instance(vm.main);
  Int steps = 0;
  kind_.reset();
  data_read_.clear();
  mod_ = file.mod;
  const std::size_t earlier_tests = scripts_->tests.size();
  vm.enter(instance, 0, steps);
  const bool ran = problems_.attempt({file.path}, [&] { push_environment(vm, file); });
  vm.budget.end_call();

  file.broken = !ran;
  file.is_kind = kind_.has_value();
  if (kind_ && file.own && file.mod.empty()) scripts_->own_kinds.push_back(kind_->name);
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
  for (const DataFile* data : data_read_) kind.code.emplace_back(data->text);
  declared_.add(std::move(kind));
}

/// Only now is it known which of the mod's names were taken.
void Loader::prefer_own_names(KindDeclaration& kind) const {
  const Scope scope{kind.mod};
  const auto name_of_record = [](const DeclaredRecord& record) { return record.type->name(); };
  const auto mend = [&](std::string& name, const auto& declared, auto name_of) {
    if (std::ranges::count(declared, scope.qualified(name), name_of) > 0) name = scope.qualified(name);
  };
  for (std::string& used : kind.uses) mend(used, declared_.kinds, &KindDeclaration::name);
  for (KindDeclaration::Component& component : kind.has) mend(component.name, declared_.records, name_of_record);
  for (KindDeclaration::Handler& handler : kind.handlers) mend(handler.message, declared_.records, name_of_record);
}

void Loader::note_code(KindDeclaration& kind) const {
  for (const ScriptFile* file : files_behind(*static_cast<const ScriptKind*>(kind.shared.get())->file)) {
    kind.code.insert(kind.code.end(), {file->label, file->text});
    kind.looks_back = kind.looks_back || file->survey.looks_back || file->survey.may_assign_any;
  }
}

/// Only now are all the records and vars known, and all the names that scripts assign.
void Loader::take_shortcuts(Vm& vm) {
  SceneFacts facts{declared_, {}, *scripts_->shortcuts, scripts_->model.has_ordinary_lua()};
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

std::shared_ptr<const Scripts> load_scripts(Files& files, const std::vector<ScriptSource>& sources, const Homes& homes,
                                            Model model, const Limits& limits, Catalog& catalog, Problems& problems) {
  return script::Loader(files, homes, model, limits, declarations_of(catalog), problems).load(sources);
}

}  // namespace troupe::detail
