// Where a run's store comes from, and when it is written. Use it from one thread at a time.
#pragma once

#include <chrono>
#include <optional>

#include <troupe/store_file.hpp>

#include "console/options.hpp"

namespace troupe::app {

class StoreKeeper {
 public:
  /// Gives the scene what the file holds. Throws Error if that of --store cannot be read. Trouble with the player's own
  /// never stops a game, and loses nothing: a damaged file is set aside, and one from a later release is left alone.
  StoreKeeper(Scene& scene, const Options& options);

  /// Writes at most once a second.
  void after_tick(const World& world);
  /// Returns false if what was set could not be kept.
  bool finish(const World& world);

 private:
  void load_players_own(Scene& scene, const std::filesystem::path& path);

  std::optional<StoreFile> file_;
  std::chrono::steady_clock::time_point next_write_;
  bool failing_ = false;
};

}  // namespace troupe::app
