// A scene's Lua, as the rest of the runtime sees it: no Lua type shows here. Constant once loaded: any thread.
#pragma once

#include <deque>
#include <filesystem>

#include <troupe/catalog.hpp>
#include <troupe/detail/datum.hpp>
#include <troupe/limits.hpp>
#include <troupe/script_tests.hpp>

#include "records/revisions.hpp"
#include "script/source/arguments.hpp"
#include "script/source/shortcuts.hpp"
#include "script/source/survey.hpp"

namespace troupe::detail {

/// Whose a script is.
struct Provenance {
  /// Whether `require` may find the other. No user's module can take the place of a shipped one in shipped code, and a
  /// mod has only its own and the packages'.
  bool sees(const Provenance& other) const {
    if (shipped) return other.shipped;
    return other.mod == mod || !other.own;
  }

  bool own = false;  ///< The scene's or a mod's, and not a package's.
  std::string mod;
  bool shipped = false;
  bool last_resort = false;  ///< One of the modules that every scene can have, unless it has its own of that name.
};

struct ScriptFile : Provenance {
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
  bool is_kind = false;
  bool broken = false;
};

/// What data.read() gives.
struct DataFile {
  std::string mod;
  std::string name;
  std::uint64_t tables_before = 0;  ///< In earlier files.
  std::string text;
  Datum contents;
  std::optional<Problem> problem;  ///< In their place.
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
  const DataFile* find_data(std::string_view mod, std::string_view name) const;
  /// Adds the source line, if the problem is in one of these files.
  void quote(Problem& problem) const;
  /// The problems with their source lines, less those that only miss what a broken file would have declared.
  std::vector<Problem> sifted(std::vector<Problem> problems) const;

  Model model;
  std::deque<ScriptFile> files;
  std::shared_ptr<std::vector<script::Shortcut>> shortcuts = std::make_shared<std::vector<script::Shortcut>>();
  std::deque<DataFile> data;
  std::uint64_t data_tables = 0;
  Int bytes_of_long_strings = 0;  ///< In all the files. Each object may hold any of them, at no cost to its VM.
  std::vector<std::string> own_kinds;
  std::vector<ScriptTest> tests;
  bool has_test_file = false;
};

/// In any case of letters.
bool has_ending(const std::filesystem::path& file, std::string_view ending);
/// "a/b" is "a.b".
std::string module_name_for(std::string_view required);

}  // namespace troupe::detail
