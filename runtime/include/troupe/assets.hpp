// The names of a scene's sprites and sounds, with no pixels or samples: enough to check draws on a machine with no
// display. Constant once loaded: any thread.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include <troupe/error.hpp>
#include <troupe/tile_map.hpp>
#include <troupe/value.hpp>

namespace troupe {

class Files;

/// Frames of a sheet, shown in turn.
struct Animation {
  std::vector<std::uint32_t> frames;
  Tick ticks_per_frame = 1;
  bool loop = true;
  /// If its frames are not all as long: when each ends, in milliseconds from the start.
  std::vector<Int> ends;

  /// The frame that shows so many ticks in.
  std::uint32_t frame_at(Tick time) const;
};

/// An image cut into equal frames, numbered from 0 row by row.
struct Sheet {
  /// The part of the image that a frame shows, and where in the frame that goes.
  struct Cut {
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    Vec offset;
  };

  std::string name;
  std::filesystem::path image;
  std::uint32_t frame_width = 0;
  std::uint32_t frame_height = 0;
  std::uint32_t frame_count = 1;
  Vec origin;
  std::map<std::string, Animation, std::less<>> animations;
  bool has_origin = false;  ///< Its sheet file gives one. Otherwise the origin is the middle of a frame.
  std::vector<Cut> cuts;    ///< One for each frame, unless those simply fill the image.
};

/// An effect, or a piece of music.
struct Sound {
  std::string name;
  std::filesystem::path file;

  /// Only such a file can keep its scene from loading: release 1 passed over the rest.
  bool is_wav_or_ogg() const;
};

/// Every asset of a scene, each list sorted by name.
struct Assets {
  /// A TrueType or OpenType font. Its measures are whole numbers, in its own units.
  struct Font {
    std::string name;
    std::filesystem::path file;
    Int units_per_em = 1;
    Int ascent = 0;
    Int line_height = 0;
    std::map<char32_t, Int> advances;
  };

  /// A map, and the sheets of its tiles.
  struct Map : tiles::Map {
    std::vector<Sheet> sheets;
  };

  std::vector<Sheet> sheets;
  std::vector<Sound> sounds;
  std::vector<Font> fonts;
  std::vector<Map> maps;
  /// Of files that are left out. A scene of release 1 may have them in its folders, so they stop nothing.
  std::vector<Problem> warnings;

  /// The index of an asset. Each throws Error, naming the nearest match, if there is none.
  std::uint32_t font_index(std::string_view name) const;
  std::uint32_t map_index(std::string_view name) const;
  std::uint32_t sheet_index(std::string_view name) const;
  std::uint32_t sound_index(std::string_view name) const;
};

/// Indexes the folders; where two have the same name, the later folder wins. Throws Error for a bad file.
Assets load_assets(Files& files, const std::vector<std::filesystem::path>& folders);

}  // namespace troupe
