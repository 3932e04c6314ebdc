// The screens that list a player's mods and recorded games. They are a scene of their own, assets/shelves/, whose world
// is never recorded. Use it between simulations, on the window's thread.
#pragma once

#include <atomic>

#include "rooms/screening.hpp"

namespace troupe::app {

class Shelves {
 public:
  enum class Of : std::uint8_t { mods, replays };

  /// `under_way` is the recording of the game that asks, which is not listed.
  Shelves(Of what, const Options& options, Library library, std::filesystem::path under_way);

  /// What the window is to show now: the list or a replay. Nothing once the player has closed the list.
  std::optional<Playable> next();

 private:
  void stock(const std::string& trouble = "");
  void beat();
  void take(std::size_t index);
  Playable screening();

  Of what_;
  Options options_;
  Library library_;
  std::filesystem::path under_way_;
  Scene scene_;
  std::shared_ptr<const Media> media_;
  World world_;
  std::vector<std::filesystem::path> listed_;
  std::unique_ptr<Replay> replay_;
  std::optional<Screening> screening_;
  std::atomic<bool> has_seen_enough_ = false;
  bool is_closed_ = false;
};

}  // namespace troupe::app
