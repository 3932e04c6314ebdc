// The media of whichever scene a run has, as it goes back and forth through its reloads. Use it from one thread at a
// time.
#pragma once

#include <deque>

#include "playback/media.hpp"

namespace troupe::app {

class MediaShelf {
 public:
  explicit MediaShelf(std::filesystem::path data_folder) : data_folder_(std::move(data_folder)) {}

  /// Of a live game's newest scene. Its keys hold in the earlier ones too.
  void set_newest(std::shared_ptr<const Media> media) {
    newest_ = std::move(media);
    recent_.clear();
  }

  std::shared_ptr<const Media> of(const Scene& scene);

 private:
  std::filesystem::path data_folder_;
  std::shared_ptr<const Media> newest_;
  std::deque<std::shared_ptr<const Media>> recent_;
};

}  // namespace troupe::app
