// Loads a scene's scripts: compiles each file, runs its top once, and declares what that declares.
#pragma once

#include "script/bindings/api.hpp"
#include "script/loading/loading.hpp"

namespace troupe::detail::script {

class Loader final : public Declarer {
 public:
  Loader(Files& files, const Homes& homes, Model model, const Limits& limits, Declarations& declared,
         Problems& problems)
      : files_(files), homes_(homes), limits_(limits), declared_(declared), problems_(problems) {
    scripts_->model = model;
  }

  std::shared_ptr<const Scripts> load(const std::vector<ScriptSource>& sources);

  void declare_record(lua_State* lua, Role role) override;
  void declare_kind(lua_State* lua) override;
  void declare_test(lua_State* lua) override;
  const ScriptFile* find_module(std::string_view name, const ScriptFile* asker) override;
  const DataFile* read_data(const std::string& mod, std::string_view name) override;
  const std::string& mod() const override { return mod_; }

 private:
  void add_source(const ScriptSource& source);
  ScriptFile& add_file(const std::filesystem::path& path, const ScriptSource& folder);
  void run_top(Vm& vm, ScriptFile& file);
  void finish(KindDeclaration kind, lua_State* lua, const ScriptFile& file, const std::string& test);
  void prefer_own_names(KindDeclaration& kind) const;
  void note_code(KindDeclaration& kind) const;
  void take_shortcuts(Vm& vm);

  // In modules.cpp.
  ScriptFile* add_nested_module(const std::string& name, const ScriptFile* asker);
  void add_late_modules(Vm& vm);
  void add_every_module(const ScriptFile& asker);
  /// The file itself, and all that it might require.
  std::vector<const ScriptFile*> files_behind(const ScriptFile& file) const;

  // In data_files.cpp.
  const DataFile* add_data(const std::string& mod, std::string_view name);
  void add_all_data(const std::string& mod);
  void add_late_data();

  Files& files_;
  const Homes& homes_;
  const Limits& limits_;
  Declarations& declared_;
  Problems& problems_;
  std::shared_ptr<Scripts> scripts_ = std::make_shared<Scripts>();
  std::vector<ScriptSource> folders_;

  // Of the file that is running.
  std::string mod_;
  std::optional<KindDeclaration> kind_;
  std::vector<const DataFile*> data_read_;
};

inline bool is_script(const std::filesystem::path& path) { return has_ending(path, ".lua") && !is_test_file(path); }

/// Gives the file its survey, and its bytecode or its syntax error. With facts, it takes the shortcuts that they allow.
void compile_file(ScriptFile& file, Model model, const SceneFacts* facts = nullptr);

/// Fills in the kind's hooks and handlers from the environment on top of the stack, and reports near misses.
void read_functions(lua_State* lua, const ScriptFile& file, KindDeclaration& kind, Problems& problems);

}  // namespace troupe::detail::script
