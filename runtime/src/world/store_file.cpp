#include <troupe/store_file.hpp>

#include <troupe/user_files.hpp>

#include "tick/state.hpp"

namespace troupe {

void StoreFile::load_into(Scene& scene) const {
  if (std::error_code ignored; !exists(file_, ignored)) return;
  detail::contents_of(scene).saved = detail::read_store(Files().text(file_), file_.generic_string());
}

bool StoreFile::is_from_later_release() const {
  Files files;
  return files.is_file(file_) && detail::is_later_store(files.text(file_));
}

bool StoreFile::save(const World& world) {
  const detail::Saved& saved = detail::state_of(world).store.saved;
  if (saved.edition() == edition_) return false;
  write_atomically(file_, detail::write_store(saved.values()));
  edition_ = saved.edition();
  return true;
}

}  // namespace troupe
