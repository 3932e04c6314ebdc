// A scene's Lua, as the rest of the runtime sees it: no Lua type shows here. Constant once loaded: any thread.
#pragma once

#include <deque>
#include <filesystem>

#include <troupe/catalog.hpp>
#include <troupe/limits.hpp>
#include <troupe/script_tests.hpp>

#include "records/revisions.hpp"
#include "script/source/arguments.hpp"
#include "script/source/shortcuts.hpp"
#include "script/source/survey.hpp"

namespace troupe::detail {

struct ScriptFile {
  std::string path;
  std::filesystem::path identity;  ///< The same for all paths that lead to this file.
  std::string label;  ///< What Lua calls the file. Scripts can see this, so it is the same wherever the scene lies.
  std::filesystem::path folder;
  std::vector<std::string> module_names;  ///< With dots between folders. The first is the usual one.
  std::string text;
  std::string bytecode;                 ///< See Rewrite::chunk.
  std::optional<Problem> syntax_error;  ///< In its place.
  script::Survey survey;
  std::vector<script::OverfullCall> overfull_calls;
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

  Model model;
  std::deque<ScriptFile> files;
  std::vector<script::Shortcut> shortcuts;
  Int bytes_of_long_strings = 0;  ///< In all the files. Each object may hold any of them, at no cost to its VM.
  std::vector<std::string> own_kinds;
  std::vector<ScriptTest> tests;
  std::shared_ptr<TestBench> bench;  ///< Only when a test file was loaded.
};

/// In any case of letters.
bool has_ending(const std::filesystem::path& file, std::string_view ending);
/// "a/b" is "a.b".
std::string module_name_for(std::string_view required);

}  // namespace troupe::detail
