// A scene's Lua, as the rest of the runtime sees it: no Lua type shows here. Constant once loaded: any thread.
#pragma once

#include <deque>
#include <filesystem>

#include <troupe/catalog.hpp>
#include <troupe/files.hpp>
#include <troupe/limits.hpp>
#include <troupe/script_tests.hpp>

namespace troupe::detail {

class Problems;

struct ScriptFile {
  std::string path;
  std::filesystem::path identity;  ///< The same for all paths that lead to this file.
  std::string label;  ///< What Lua calls the file. Scripts can see this, so it is the same wherever the scene lies.
  std::filesystem::path folder;
  std::string module_name;
  std::string text;
  std::string bytecode;  ///< Of a function that takes an environment, and runs the file in it on the meter.
  bool own = false;
  bool broken = false;
};

/// A message as a test sees it.
struct SeenMail {
  Tick tick;
  Ref from;
  Ref to;
  std::string from_name;
  std::string to_name;
  AnyRecord message;
};

/// What passes between a running test and its runner. Only the test's own object touches it during a tick.
struct TestBench {
  std::vector<SeenMail> mail;
  std::vector<std::pair<Ref, AnyRecord>> input;
  bool passed = false;
};

struct ScriptTest {
  std::string name;
  Location where;
  std::string kind;  ///< Of the object that runs it.
  bool with_scene = false;
  Tick timeout = 60 * ticks_per_second;
};

struct Scripts {
  /// The module that `require` means in that file: one in its own folder comes first. Null if there is none.
  const ScriptFile* find_module(std::string_view name, const ScriptFile* asker) const;
  const ScriptFile* find_label(std::string_view label) const;
  /// Adds the source line, if the problem is in one of these files.
  void quote(Problem& problem) const;
  /// The problems with their source lines, less those that only miss what a broken file would have declared.
  std::vector<Problem> sifted(std::vector<Problem> problems) const;

  std::deque<ScriptFile> files;
  std::vector<std::string> own_kinds;
  std::vector<ScriptTest> tests;
  std::shared_ptr<TestBench> bench;  ///< Only when a test file was loaded.
};

/// A file or folder of Lua, and the line that asked for it.
struct ScriptSource {
  std::filesystem::path path;
  Location named_at;
  bool own = false;  ///< The scene's, and not a package's.
};

/// Runs the top of each file, and declares what it declares. Test files count only when they are named one by one.
std::shared_ptr<const Scripts> load_scripts(Files& files, const std::vector<ScriptSource>& sources,
                                            const Limits& limits, Catalog& catalog, Problems& problems);

}  // namespace troupe::detail
