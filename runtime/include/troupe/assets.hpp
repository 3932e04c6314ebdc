// The names of a scene's sprites and sounds, with no pixels or samples: enough to check draws on a machine with no
// display. Constant once loaded: any thread.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include <troupe/value.hpp>

namespace troupe {

class Files;

/// Frames of a sheet, shown in turn.
struct Animation {
  std::vector<std::uint32_t> frames;
  Tick ticks_per_frame = 1;
  bool loop = true;
};

/// An image cut into equal frames, numbered from 0 row by row.
struct Sheet {
  std::string name;
  std::filesystem::path image;
  std::uint32_t frame_width = 0;
  std::uint32_t frame_height = 0;
  std::uint32_t frame_count = 1;
  Vec origin;
  std::map<std::string, Animation, std::less<>> animations;
  bool has_origin = false;  ///< Its sheet file gives one. Otherwise the origin is the middle of a frame.
};

/// A sound effect.
struct Sound {
  std::string name;
  std::filesystem::path file;
};

/// Every sprite and sound of a scene, each list sorted by name.
struct Assets {
  std::vector<Sheet> sheets;
  std::vector<Sound> sounds;

  /// The index of a sheet or sound. Both throw Error, naming the nearest match, if there is none.
  std::uint32_t sheet_index(std::string_view name) const;
  std::uint32_t sound_index(std::string_view name) const;
};

/// Indexes the folders; where two have the same name, the later folder wins. Throws Error for a bad file.
Assets load_assets(Files& files, const std::vector<std::filesystem::path>& folders);

}  // namespace troupe
