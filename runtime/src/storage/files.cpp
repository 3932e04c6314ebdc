#include <troupe/files.hpp>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <utility>

#include <troupe/utf8.hpp>

#include "base/fail.hpp"
#include "os/files.hpp"
#include "storage/zip.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_file_bytes = 64 << 20;

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    names.push_back(entry.path().filename().generic_string());
  }
  std::ranges::sort(names);
  return names;
}

/// Editors leave hidden and backup files about.
bool is_clutter(const std::string& name) {
  return name.starts_with('.') || name.starts_with('#') || name.ends_with('~');
}

/// Its coming and going is no change.
bool is_passing(const std::string& name) {
  const fs::path ending = fs::path(name).extension();
  return is_clutter(name) || ending == ".tmp" || ending == ".swp" || ending == ".bak";
}

std::string stamp_of(const fs::path& path) {
  if (std::optional<std::string> stamp = os::stamp_of(path)) return *std::move(stamp);
  std::string listing;
  for (const std::string& name : names_in(path)) {
    if (!is_passing(name)) listing += name + '/';
  }
  return listing;
}

void require_type(const fs::path& path, fs::file_type wanted, const Location& named_at) {
  const char* noun = wanted == fs::file_type::directory ? "folder" : "file";
  std::error_code failure;
  const fs::file_type type = fs::status(path, failure).type();
  if (type == wanted) return;
  if (type == fs::file_type::not_found) {
    const std::string match = nearest(path.filename().generic_string(), names_in(path.parent_path()));
    const std::string hint = fmt::format("; did you mean '{}'?", (path.parent_path() / match).generic_string());
    detail::fail_at(named_at, "there is no {} '{}'{}", noun, path.generic_string(), match.empty() ? "" : hint);
  }
  if (failure) detail::fail_at(named_at, "cannot read '{}': {}", path.generic_string(), failure.message());
  detail::fail_at(named_at, "'{}' is {}not a {}", path.generic_string(),
                  type == fs::file_type::directory ? "a folder, " : "", noun);
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
  std::u16string units;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    units += char16_t(big_endian ? byte(at) << 8 | byte(at + 1) : byte(at + 1) << 8 | byte(at));
  }
  return utf8_from_utf16(std::move(units));
}

std::string decoded(std::string bytes) {
  const bool big_endian = bytes.starts_with("\xfe\xff") || (bytes.size() > 1 && bytes[0] == 0 && bytes[1] != 0);
  const bool little_endian = bytes.starts_with("\xff\xfe") || (bytes.size() > 1 && bytes[0] != 0 && bytes[1] == 0);
  if (big_endian || little_endian) bytes = from_utf16(bytes, big_endian);
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
  return bytes;
}

fs::path tree_key(const fs::path& path) {
  const fs::path normal = path.lexically_normal();
  return normal.empty() ? "." : normal.has_filename() ? normal : normal.parent_path();
}

const FileCopy* find_in(const FileTree& tree, const fs::path& path) {
  const auto found = tree.find(tree_key(path));
  return found == tree.end() ? nullptr : &found->second;
}

bool is_zip(const fs::path& path) {
  std::error_code ignored;
  return (path.extension() == ".zip" || path.extension() == ".ZIP") && fs::is_regular_file(path, ignored);
}

std::string read_from_disk(const fs::path& file, const Location& named_at) {
  require_type(file, fs::file_type::regular, named_at);
  std::ifstream stream(file, std::ios::binary | std::ios::ate);
  const std::streamoff size = stream.tellg();
  if (size < 0) detail::fail_at(named_at, "cannot read '{}': {}", file.generic_string(), std::strerror(errno));
  if (std::uintmax_t(size) > largest_file_bytes) {
    detail::fail_at(named_at, "'{}' has {} bytes; the limit is {}", file.generic_string(), size, largest_file_bytes);
  }
  std::string content(static_cast<std::size_t>(size), '\0');
  stream.seekg(0).read(content.data(), size);
  content.resize(static_cast<std::size_t>(stream.gcount()));
  return content;
}

std::vector<fs::path> list_tree(const FileTree& tree, const fs::path& folder, bool deep) {
  const fs::path key = tree_key(folder);
  std::vector<fs::path> found;
  for (const auto& [path, copy] : tree) {
    const fs::path inner = path.lexically_relative(key);
    if (!copy.bytes || inner.empty() || (!deep && inner.has_parent_path())) continue;
    const auto hidden = [](const fs::path& name) { return is_clutter(name.generic_string()); };  // As is "..".
    if (std::none_of(inner.begin(), inner.end(), hidden)) found.push_back(folder / inner);
  }
  return found;
}

}  // namespace

std::string Files::bytes(const fs::path& file, const Location& named_at) {
  const FileTree* tree = tree_of(file.parent_path());
  if (tree == nullptr) remember(file);
  if (tree != nullptr && !is_file(file)) detail::fail_at(named_at, "there is no file '{}'", file.generic_string());
  std::string content = tree != nullptr ? *find_in(*tree, file)->bytes : read_from_disk(file, named_at);
  if (copies_) (*copies_)[tree_key(file)].bytes = std::make_shared<const std::string>(content);
  return content;
}

std::string Files::text(const fs::path& file, const Location& named_at) {
  const std::string raw = decoded(bytes(file, named_at));
  std::string text;
  for (std::size_t at = 0; at < raw.size(); ++at) {
    if (raw[at] != '\r') {
      text += raw[at];
    } else if (raw[at + 1] != '\n') {
      text += '\n';
    }
  }
  return text;
}

std::vector<fs::path> Files::list(const fs::path& folder, bool deep, const Location& named_at) {
  const fs::path listed = folder.empty() ? "." : folder;
  if (const FileTree* tree = tree_of(listed)) {
    if (!is_folder(listed)) detail::fail_at(named_at, "there is no folder '{}'", listed.generic_string());
    if (copies_) copies_->try_emplace(tree_key(listed));
    return list_tree(*tree, folder, deep);
  }
  remember(listed);
  require_type(listed, fs::file_type::directory, named_at);
  if (copies_) copies_->try_emplace(tree_key(listed));
  std::vector<fs::path> found;
  for (const std::string& name : names_in(listed)) {
    if (is_clutter(name)) continue;
    const fs::path path = folder / name;
    std::error_code ignored;
    if (!fs::is_directory(path, ignored)) {
      found.push_back(path);
    } else if (deep && !fs::is_symlink(path, ignored)) {
      for (fs::path& inner : list(path, deep, named_at)) found.push_back(std::move(inner));
    }
  }
  return found;
}

bool Files::is_file(const fs::path& path) const {
  const FileTree* tree = tree_of(path.parent_path());
  if (std::error_code ignored; tree == nullptr) return fs::is_regular_file(path, ignored);
  const FileCopy* copy = find_in(*tree, path);
  return copy != nullptr && copy->bytes;
}

bool Files::is_folder(const fs::path& path) const {
  const FileTree* tree = tree_of(path);
  if (std::error_code ignored; tree == nullptr) return fs::is_directory(path, ignored);
  const FileCopy* copy = find_in(*tree, path);
  return copy != nullptr && !copy->bytes;
}

bool Files::is_within(const fs::path& path, const fs::path& folder) const {
  const auto leads_in = [](const fs::path& inner) { return !inner.empty() && *inner.begin() != ".."; };
  if (!leads_in(tree_key(path).lexically_relative(tree_key(folder)))) return false;
  std::error_code ignored;
  return tree_of(folder) != nullptr || leads_in(fs::relative(path, tree_key(folder), ignored));
}

fs::path Files::identity(const fs::path& path) {
  fs::path key = tree_key(path);
  if (const FileTree* tree = tree_of(path)) {
    const FileCopy* copy = find_in(*tree, path);
    return copy == nullptr || copy->same_as.empty() ? key : copy->same_as;
  }
  std::error_code failure;
  const fs::path real = fs::canonical(path.empty() ? "." : path, failure);
  if (failure) return key;
  const fs::path& first = first_paths_.try_emplace(real, key).first->second;
  if (copies_ && first != key) {
    if (is_file(path)) bytes(path);
    (*copies_)[key].same_as = first;
  }
  return first;
}

void Files::start_copying() {
  copies_.emplace();
  first_paths_.clear();
}

FileTree Files::stop_copying() { return std::exchange(copies_, std::nullopt).value_or(FileTree()); }

const FileTree* Files::tree_of(const fs::path& path) const {
  if (stand_in_) return &*stand_in_;
  fs::path archive;
  for (const fs::path& name : tree_key(path)) {
    if (!is_zip(archive /= name)) continue;
    if (!archives_.contains(archive)) {
      stamps_[archive] = stamp_of(archive);
      archives_[archive] = detail::unzip(read_from_disk(archive, {}), archive);
    }
    return &archives_.at(archive);
  }
  return nullptr;
}

bool Files::changed() {
  bool any = false;
  for (auto& [path, stamp] : stamps_) {
    const std::string now = stamp_of(path);
    any = std::exchange(stamp, now) != now || any;
  }
  if (any) archives_.clear();
  return any;
}

bool Files::has_read(const fs::path& file) const {
  std::error_code ignored;
  return std::ranges::any_of(stamps_, [&](const auto& entry) { return fs::equivalent(entry.first, file, ignored); });
}

void Files::overlook(const fs::path& file) {
  std::error_code ignored;
  const fs::path folder = fs::canonical(file, ignored).parent_path();
  for (auto& [path, stamp] : stamps_) {
    if (fs::equivalent(path, folder, ignored)) stamp = stamp_of(path);
  }
}

void Files::remember(const fs::path& path) { stamps_[path] = stamp_of(path); }

}  // namespace troupe
