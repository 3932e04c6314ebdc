// What a tick hands to the renderer: plain values with no tie to the world, so they can cross to another thread.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <troupe/audio.hpp>
#include <troupe/draw.hpp>

namespace troupe {

/// A draw that has been checked, and placed.
struct Figure {
  enum class Form : std::uint8_t { sprite, text, rectangle, circle, line, map };
  enum class Align : std::uint8_t { left, center, right };
  struct Point {
    float x = 0;
    float y = 0;
  };

  Form form = Form::sprite;
  Align align = Align::left;
  bool screen = false;
  bool flip_x = false;
  bool flip_y = false;
  std::int32_t layer = 0;
  Point at;      ///< In world units (view pixels if `screen`), with the owner's position already added.
  Point motion;  ///< How far the owner moved in this tick: draw at `at - motion * (1 - blend)` between ticks.
  Point size;  ///< Sprite, text, map: the scale. Rectangle: its sides. Circle: its radius. Line: from `at` to its end.
  float angle = 0;
  float stroke = 0;  ///< Above 0 on text that has an outline.
  float flash = 0;
  float opacity = 1;
  std::uint32_t color = 0;
  std::uint32_t sheet = 0;  ///< An index into Assets::sheets or Assets::maps; for text, 0 or one more than its font's.
  std::uint32_t frame = 0;  ///< For a map, the index of the layer.
  std::string text;
  Ref owner;  ///< A particle has none.
};

/// Everything that one tick shows.
struct RenderList {
  Tick tick = 0;
  draw::Camera camera;
  draw::Camera previous_camera;
  std::vector<Figure> figures;  ///< Back to front.
  audio::Track music;           ///< It is here so that whoever shows a tick also plays what goes with it.
};

}  // namespace troupe
