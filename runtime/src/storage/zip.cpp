// This is the only file that includes libzip.
#include "storage/zip.hpp"

#include <zip.h>

#include <algorithm>
#include <array>

#include <troupe/tools/mods.hpp>
#include <troupe/tools/zip.hpp>

#include "base/fail.hpp"

namespace troupe::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_unpacked_bytes = 64 << 20;
constexpr zip_int64_t most_entries = 10'000;
constexpr std::size_t longest_path = 1024;
// The upper half of an entry's attributes is a Unix mode.
constexpr zip_uint32_t unix_type_bits = 0170000;
constexpr zip_uint32_t unix_link = 0120000;
constexpr zip_uint32_t unix_file = 0100644;
constexpr zip_uint32_t unix_program = 0100755;

using Source = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;
using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

Archive open_archive(const Source& source, int flags, const Location& where) {
  zip_error_t error;
  zip_error_init(&error);
  Archive archive(zip_open_from_source(source.get(), flags, &error), zip_discard);
  const std::string reason = zip_error_strerror(&error);
  zip_error_fini(&error);
  if (!archive) fail_at(where, "this zip cannot be opened: {}", reason);
  zip_source_keep(source.get());  // The archive has taken it, and will free it too.
  return archive;
}

class Unzipper {
 public:
  Unzipper(std::string_view bytes, const fs::path& file)
      : where_{file.generic_string()},
        source_(zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), zip_source_free),
        archive_(open_archive(source_, ZIP_RDONLY, where_)) {}

  std::map<fs::path, std::string> files() {
    const zip_int64_t count = zip_get_num_entries(archive_.get(), 0);
    if (count > most_entries) fail_at(where_, "this zip has {} entries; the limit is {}", count, most_entries);
    std::map<fs::path, std::string> found;
    for (zip_uint64_t index = 0; index < zip_uint64_t(count); ++index) {
      const fs::path path = path_of(index);
      if (!path.has_filename()) continue;
      if (!found.emplace(path, contents_of(index, path)).second)
        fail_at(where_, "this zip has '{}' twice", path.generic_string());
    }
    return found;
  }

 private:
  fs::path path_of(zip_uint64_t index) const {
    const char* stored = zip_get_name(archive_.get(), index, 0);
    std::string name = stored != nullptr ? stored : "";
    if (name.size() > longest_path) fail_at(where_, "this zip has a path of over {} bytes", longest_path);
    std::ranges::replace(name, '\\', '/');  // As some of Windows' tools write them.
    const fs::path path(name);
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    zip_file_get_external_attributes(archive_.get(), index, 0, &system, &attributes);
    if (system == ZIP_OPSYS_UNIX && (attributes >> 16 & unix_type_bits) == unix_link) {
      fail_at(where_, "this zip is refused: '{}' is a link, which could lead outside it", name);
    }
    if (path.has_root_path() || name.find(':') == 1 || std::ranges::count(path, "..") > 0) {
      fail_at(where_, "this zip is refused: the path '{}' leads outside it", name);
    }
    return path.lexically_normal();
  }

  /// The sizes that an archive states may be lies, so the bytes are counted as they come.
  std::string contents_of(zip_uint64_t index, const fs::path& path) {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive_.get(), index, 0),
                                                                  zip_fclose);
    if (!file) fail_at(where_, "'{}' cannot be unpacked: {}", path.generic_string(), zip_strerror(archive_.get()));
    std::string contents;
    for (std::array<char, 1 << 14> block; const zip_int64_t size = zip_fread(file.get(), block.data(), block.size());) {
      if (size < 0)
        fail_at(where_, "'{}' cannot be unpacked: {}", path.generic_string(), zip_file_strerror(file.get()));
      if ((unpacked_bytes_ += std::size_t(size)) > most_unpacked_bytes) {
        fail_at(where_, "this zip is refused: it unpacks to more than the limit of {} MiB", most_unpacked_bytes >> 20);
      }
      contents.append(block.data(), std::size_t(size));
    }
    return contents;
  }

  Location where_;
  Source source_;
  Archive archive_;
  std::size_t unpacked_bytes_ = 0;
};

/// Empty if there is none. A lone assets/ is no wrapper, but all that there is.
fs::path top_folder(const std::map<fs::path, std::string>& files) {
  fs::path top;
  for (const auto& entry : files) {
    const fs::path first = *entry.first.begin();
    if (first.generic_string().starts_with('.')) continue;
    if (!entry.first.has_parent_path() || (!top.empty() && first != top)) return {};
    top = first;
  }
  return top == "assets" ? fs::path() : top;
}

}  // namespace

FileTree unzip(std::string_view bytes, const fs::path& archive) {
  std::map<fs::path, std::string> files = Unzipper(bytes, archive).files();
  std::erase_if(files, [](const auto& entry) { return *entry.first.begin() == "__MACOSX"; });
  const fs::path top = top_folder(files);
  FileTree tree{{archive, {}}};
  for (auto& [path, contents] : files) {
    if (!top.empty() && *path.begin() != top) continue;
    const fs::path inner = top.empty() ? path : path.lexically_relative(top);
    tree[archive / inner].bytes = std::make_shared<const std::string>(std::move(contents));
    for (fs::path folder = inner.parent_path(); !folder.empty(); folder = folder.parent_path()) tree[archive / folder];
  }
  return tree;
}

}  // namespace troupe::detail

std::string troupe::tools::zip(const Parcel& parcel, const Location& where) {
  constexpr std::time_t fixed_date = 946'728'000;
  const detail::Source source(zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  detail::Archive archive = detail::open_archive(source, ZIP_TRUNCATE, where);
  const auto refuse = [&] { detail::fail_at(where, "cannot make the zip: {}", zip_strerror(archive.get())); };
  for (const auto& [name, file] : parcel) {
    zip_source_t* entry = zip_source_buffer(archive.get(), file.bytes.data(), file.bytes.size(), 0);
    const zip_int64_t index = zip_file_add(archive.get(), name.c_str(), entry, ZIP_FL_ENC_GUESS);
    if (index < 0) zip_source_free(entry), refuse();
    zip_file_set_mtime(archive.get(), zip_uint64_t(index), fixed_date, 0);
    const zip_uint32_t mode = file.is_program ? detail::unix_program : detail::unix_file;
    zip_file_set_external_attributes(archive.get(), zip_uint64_t(index), 0, ZIP_OPSYS_UNIX, mode << 16);
  }
  zip_close(archive.get()) == 0 ? void(archive.release()) : refuse();

  zip_stat_t status;
  zip_source_stat(source.get(), &status);
  std::string packed(status.size, '\0');
  zip_source_open(source.get());
  zip_source_read(source.get(), packed.data(), packed.size());
  zip_source_close(source.get());
  return packed;
}

std::string troupe::tools::zip_folder(Files& files, const std::filesystem::path& folder) {
  Parcel contents;
  for (const std::filesystem::path& file : files.list(folder, true)) {
    const bool is_output = file.extension() == ".zip" || file.extension() == ".rec";
    if (!is_output) contents[file.lexically_relative(folder).generic_string()] = {files.bytes(file)};
  }
  std::string packed = zip(contents, {folder.generic_string()});
  detail::unzip(packed, folder);  // What nobody could open is refused now.
  return packed;
}
