#include "playback/media_shelf.hpp"

#include <algorithm>

namespace troupe::app {

std::shared_ptr<const Media> MediaShelf::of(const Scene& scene) {
  constexpr std::size_t most_kept = 4;
  if (newest_ && newest_->assets == scene.assets) return newest_;
  const auto kept = std::ranges::find_if(recent_, [&](const auto& media) { return media->assets == scene.assets; });
  if (kept != recent_.end()) return *kept;
  if (recent_.size() == most_kept) recent_.pop_front();
  return recent_.emplace_back(load_recorded_media(scene, data_folder_, newest_.get()));
}

}  // namespace troupe::app
