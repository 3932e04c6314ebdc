#include "session/store_keeper.hpp"

#include <fmt/format.h>

#include <troupe/user_files.hpp>

#include "console/console.hpp"

namespace troupe::app {

StoreKeeper::StoreKeeper(Scene& scene, const Options& options) {
  if (!options.store.empty()) {
    file_.emplace(options.store).load_into(scene);
  } else if (options.keep_store && !scene.store.empty() && !user_data_folder().empty()) {
    load_players_own(scene, user_data_folder() / "stores" / (scene.store + ".json"));
  }
}

void StoreKeeper::load_players_own(Scene& scene, const std::filesystem::path& path) {
  StoreFile file(path);
  try {
    file.load_into(scene);
  } catch (const Error& damage) {
    try {
      if (file.is_from_later_release()) throw;
      tell(fmt::format("warning: {}\nit has been kept as {}", damage.what(), set_aside(path).generic_string()));
    } catch (const Error& stuck) {
      return tell(fmt::format("warning: {}\nit is left alone, and nothing of this game will be kept", stuck.what()));
    }
  }
  file_ = std::move(file);
}

void StoreKeeper::after_tick(const World& world) {
  if (!file_ || std::chrono::steady_clock::now() < next_write_) return;
  try {
    if (!file_->save(world)) return;
    failing_ = false;
  } catch (const Error& error) {
    if (!std::exchange(failing_, true)) tell(fmt::format("warning: the store is not being kept: {}", error.what()));
  }
  next_write_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
}

bool StoreKeeper::finish(const World& world) {
  next_write_ = {};
  after_tick(world);
  return !failing_;
}

}  // namespace troupe::app
