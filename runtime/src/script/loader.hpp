// Loads a scene's scripts: compiles each file, runs its top once, and declares what that declares.
#pragma once

#include "script/api.hpp"

namespace troupe::detail::script {

class Loader {
 public:
  Loader(Files& files, const Limits& limits, Declarations& declared, Problems& problems)
      : files_(files), limits_(limits), declared_(declared), problems_(problems) {}

  std::shared_ptr<const Scripts> load(const std::vector<ScriptSource>& sources);

  // What the top of a file calls, with the arguments on the stack.
  void declare_record(lua_State* lua, Role role);
  void declare_kind(lua_State* lua);
  void declare_test(lua_State* lua);
  /// Looks in the subfolders of the script folders, for a name such as "tools.aim". Null if it is not there.
  const ScriptFile* find_nested_module(std::string_view name);

 private:
  void add_source(const ScriptSource& source);
  ScriptFile& add_file(const std::filesystem::path& path, const std::filesystem::path& folder,
                       const Location& named_at);
  void compile(ScriptFile& file) const;
  void run_top(Machine& machine, ScriptFile& file);
  void finish(KindDeclaration kind, lua_State* lua, const ScriptFile& file, const std::string& test);

  Files& files_;
  const Limits& limits_;
  Declarations& declared_;
  Problems& problems_;
  std::shared_ptr<Scripts> scripts_ = std::make_shared<Scripts>();
  std::vector<std::filesystem::path> folders_;
  std::optional<KindDeclaration> kind_;  ///< Of the file that is running.
};

/// Fills in the kind's hooks and handlers from the environment on top of the stack, and reports near misses.
void read_functions(lua_State* lua, const ScriptFile& file, KindDeclaration& kind, Problems& problems);

}  // namespace troupe::detail::script
