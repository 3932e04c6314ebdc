// Loads a scene's scripts: compiles each file, runs its top once, and declares what that declares.
#pragma once

#include "script/bindings/api.hpp"
#include "script/loading/loading.hpp"

namespace troupe::detail::script {

class Loader final : public Declarer {
 public:
  Loader(Files& files, Model model, const Limits& limits, Declarations& declared, Problems& problems)
      : files_(files), limits_(limits), declared_(declared), problems_(problems) {
    scripts_->model = model;
  }

  std::shared_ptr<const Scripts> load(const std::vector<ScriptSource>& sources);

  void declare_record(lua_State* lua, Role role) override;
  void declare_kind(lua_State* lua) override;
  void declare_test(lua_State* lua) override;
  const ScriptFile* find_nested_module(std::string_view name) override;

 private:
  void add_source(const ScriptSource& source);
  ScriptFile& add_file(const std::filesystem::path& path, const std::filesystem::path& folder,
                       const Location& named_at);
  ScriptFile* add_nested_module(const std::string& name);
  void add_late_modules(Vm& vm);
  void add_every_nested_module();
  void run_top(Vm& vm, ScriptFile& file);
  void finish(KindDeclaration kind, lua_State* lua, const ScriptFile& file, const std::string& test);
  void take_shortcuts(Vm& vm);

  Files& files_;
  const Limits& limits_;
  Declarations& declared_;
  Problems& problems_;
  std::shared_ptr<Scripts> scripts_ = std::make_shared<Scripts>();
  std::vector<std::filesystem::path> folders_;
  std::optional<KindDeclaration> kind_;  ///< Of the file that is running.
};

/// Gives the file its survey, and its bytecode or its syntax error. With facts, it takes the shortcuts that they allow.
void compile_file(ScriptFile& file, Model model, const SceneFacts* facts = nullptr);

/// Fills in the kind's hooks and handlers from the environment on top of the stack, and reports near misses.
void read_functions(lua_State* lua, const ScriptFile& file, KindDeclaration& kind, Problems& problems);

}  // namespace troupe::detail::script
