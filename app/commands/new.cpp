// troupe new: copies a working enemy, chip, mod or game, with a scene and tests, into a new folder.
#include <algorithm>

#include <fmt/format.h>

#include <troupe/user_files.hpp>

#include "commands/commands.hpp"
#include "console/console.hpp"

namespace troupe::app {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_name = 64;

/// The name goes into paths, Lua, TOML and a shell command, so it has only what is plain text in all four.
void check_name(const std::string& name) {
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '-' || letter >= 0x80;
  };
  if (name.empty() || name.size() > longest_name || name.starts_with('-') || !std::ranges::all_of(name, plain) ||
      printable(name) != name) {
    throw Error(fmt::format("'{}' cannot be a name: use up to {} letters, digits, _ and -", name, longest_name), {});
  }
  if (name.ends_with("_test")) throw Error("a name cannot end in _test, which marks a file of tests", {});
}

std::string with_name(std::string text, const std::string& name) {
  const std::string_view mark = "NAME";
  for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at + name.size())) {
    text.replace(at, mark.size(), name);
  }
  return text;
}

void copy_template(const fs::path& source, const std::string& name) {
  Files files;
  for (const fs::path& file : files.list(source, true)) {
    const fs::path target = name / fs::path(with_name(file.lexically_relative(source).generic_string(), name));
    const bool is_media = file.extension() == ".png" || file.extension() == ".wav";
    fs::create_directories(target.parent_path());
    write_atomically(target, is_media ? files.bytes(file) : with_name(files.text(file), name));
  }
  // With these, an editor that runs the Lua language server completes and checks Troupe's calls.
  write_atomically(fs::path(name) / ".luarc.json", files.bytes(source / "../../editor/luarc.json"));
  for (const char* folder : {"editor", "modules", "battle/scripts"}) {
    for (const fs::path& file : files.list(source / "../.." / folder, false)) {
      const std::string text = files.text(file);
      const bool is_module = file.extension() == ".lua" && text.find("\nkind {") == std::string::npos;
      if (is_module) write_atomically(fs::path(name) / ".troupe" / file.filename(), text);
    }
  }
}

}  // namespace

int new_command(const Options& options, const Library& library) {
  const std::vector<std::string> things{"enemy", "chip", "mod", "game"};
  const std::string& thing = options.subject;
  if (std::ranges::count(things, thing) == 0) throw Error(unknown("thing to create", thing, things), {});
  const std::string& name = options.name;
  check_name(name);
  std::error_code failure;
  if (fs::exists(fs::symlink_status(name)))
    throw Error(fmt::format("'{}' already exists, and is left as it is", name), {});
  if (!fs::create_directory(name, failure))
    throw Error(fmt::format("cannot create '{}': {}", name, failure.message()), {});
  try {
    copy_template(library.data_folder / "assets/templates" / thing, name);
    Files files;
    load_scene(files, fs::path(name) / "scene.toml", library);  // The name may be that of a shipped kind.
  } catch (const std::exception& error) {
    fs::remove_all(name, failure);
    throw Error(fmt::format("cannot make the {} '{}':\n{}", thing, name, error.what()), {});
  }
  std::string files;
  for (const fs::path& file : Files().list(name, true)) files += ' ' + file.generic_string();
  show(
      fmt::format("Wrote{2}. Next:\n"
                  "  {1} play {0}    # saving a file reloads it\n"
                  "  {1} test {0}\n",
                  name, options.program, files));
  if (thing != "game") show(fmt::format("  {1} mod pack {0}    # to share it\n", name, options.program));
  return 0;
}

}  // namespace troupe::app
