// The one door through which a scene's files come in. Use a Files from one thread at a time.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <troupe/error.hpp>

namespace troupe {

/// A file or a folder, held in memory.
struct FileCopy {
  std::shared_ptr<const std::string> bytes;  ///< Null for a folder.
  std::filesystem::path same_as;             ///< An earlier path that led to this very file or folder, if any did.
};

/// Copies by path. Each path is lexically normal, and does not end in a slash.
using FileTree = std::map<std::filesystem::path, FileCopy>;

/// Reads files, and remembers them so as to tell when one has changed. Each failure throws an Error placed at
/// `named_at`, the line that asked for the file, with the nearest match for a missing name. A zip is also a folder.
class Files {
 public:
  Files() = default;
  /// Reads from the tree, and never from the disk.
  explicit Files(FileTree stand_in) : stand_in_(std::move(stand_in)) {}

  std::string bytes(const std::filesystem::path& file, const Location& named_at = {});
  /// UTF-8 with "\n" line ends, whether the file has a BOM, CRLF or UTF-16.
  std::string text(const std::filesystem::path& file, const Location& named_at = {});
  /// The files in a folder, sorted, and with `deep` those of its subfolders too. Hidden names are left out.
  std::vector<std::filesystem::path> list(const std::filesystem::path& folder, bool deep,
                                          const Location& named_at = {});
  bool is_file(const std::filesystem::path& path) const;
  bool is_folder(const std::filesystem::path& path) const;
  /// False if the path leaves the folder, by its name or through a link.
  bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder) const;
  /// The same for all paths that lead to one file or folder.
  std::filesystem::path identity(const std::filesystem::path& path);

  /// Between these two, a copy is kept of each file that is read and each folder that is listed.
  void start_copying();
  FileTree stop_copying();

  /// True if anything that was read or listed has been saved, added or removed since then, or since the last call.
  bool changed();
  /// True if that very file has been read, by this path or another.
  bool has_read(const std::filesystem::path& file) const;
  /// Keeps a file that the program itself has just made from counting as a change to its folder.
  void overlook(const std::filesystem::path& file);

 private:
  void remember(const std::filesystem::path& path);
  /// Null if the path is to be looked for on the disk.
  const FileTree* tree_of(const std::filesystem::path& path) const;

  mutable std::map<std::filesystem::path, std::string> stamps_;
  mutable std::map<std::filesystem::path, FileTree> archives_;
  std::optional<FileTree> stand_in_;
  std::optional<FileTree> copies_;
  std::map<std::filesystem::path, std::filesystem::path> first_paths_;  ///< By canonical path.
};

}  // namespace troupe
