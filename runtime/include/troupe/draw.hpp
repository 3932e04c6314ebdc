// What an object can draw. A draw lasts one tick.
//
// `at` is measured from the object's position as the tick leaves it (from the origin if it has none), and seen through
// the camera. With `screen`, it is measured in view pixels from the top left instead. Higher layers cover lower ones.
// Colours are 0xRRGGBB, and angles are radians, clockwise.
#pragma once

#include <numbers>
#include <string>

#include <troupe/record.hpp>

namespace troupe::draw {

inline constexpr Int white = 0xffffff;

/// One frame of a sprite sheet, with the sheet's origin at `at`. At scale 1 a pixel is one world unit.
struct Sprite {
  std::string image;
  std::string animation;  ///< With none, `frame` is shown.
  Int time = -1;          ///< Ticks into the animation; if negative, counted from the object's birth.
  Int frame = 0;
  Vec at;
  Number angle = 0;
  Number scale = 1;
  bool flip_x = false;
  bool flip_y = false;
  Int tint = white;  ///< Multiplies the sprite's colours.
  Number flash = 0;  ///< From 0 to 1: how far the sprite is washed to white.
  Number opacity = 1;
  Int layer = 0;
  bool screen = false;
  using record = Record<"sprite", &Sprite::image, &Sprite::animation, &Sprite::time, &Sprite::frame, &Sprite::at,
                        &Sprite::angle, &Sprite::scale, &Sprite::flip_x, &Sprite::flip_y, &Sprite::tint, &Sprite::flash,
                        &Sprite::opacity, &Sprite::layer, &Sprite::screen>;
};

/// Lines of UTF-8, with their top at `at`. The camera moves text, but does not scale it.
struct Text {
  std::string text;
  Vec at;
  Int size = 1;  ///< View pixels to a pixel of the shipped font. With a `font`, to its em; and 1 then means 16.
  std::string align = "left";  ///< Or "center" or "right".
  Int color = white;
  bool outline = false;  ///< A dark rim, to stand out on any ground.
  Number opacity = 1;
  Int layer = 0;
  bool screen = false;
  std::string font;  ///< One of the assets; by default, the shipped one.
  Int width = 0;     ///< If above 0, lines are broken to fit so many view pixels.
  using record = Record<"text", &Text::text, &Text::at, &Text::size, &Text::align, &Text::color, &Text::outline,
                        &Text::opacity, &Text::layer, &Text::screen, &Text::font, &Text::width>;
  static constexpr std::size_t original_fields = 9;
};

/// A rectangle with its centre at `at`.
struct Rectangle {
  Vec at;
  Vec size{1, 1};
  Number angle = 0;
  Int color = white;
  Number stroke = 0;  ///< If above 0, only a rim of this width is drawn, inside the edge.
  Number opacity = 1;
  Int layer = 0;
  bool screen = false;
  using record = Record<"rectangle", &Rectangle::at, &Rectangle::size, &Rectangle::angle, &Rectangle::color,
                        &Rectangle::stroke, &Rectangle::opacity, &Rectangle::layer, &Rectangle::screen>;
};

/// A circle with its centre at `at`.
struct Circle {
  Vec at;
  Number radius = 1;
  Int color = white;
  Number stroke = 0;  ///< As for Rectangle.
  Number opacity = 1;
  Int layer = 0;
  bool screen = false;
  using record = Record<"circle", &Circle::at, &Circle::radius, &Circle::color, &Circle::stroke, &Circle::opacity,
                        &Circle::layer, &Circle::screen>;
};

/// A line from `at` to `to`, both measured alike.
struct Line {
  Vec at;
  Vec to;
  Int color = white;
  Number stroke = 1;
  Number opacity = 1;
  Int layer = 0;
  bool screen = false;
  using record =
      Record<"line", &Line::at, &Line::to, &Line::color, &Line::stroke, &Line::opacity, &Line::layer, &Line::screen>;
};

/// Shows the world point p at the view pixel (p - offset) * scale. Of several in a tick, the last one counts.
struct Camera {
  Vec offset;
  Number scale = 1;
  Ref follow;  ///< If given, `offset` is measured from where this tick leaves that object.
  using record = Record<"camera", &Camera::offset, &Camera::scale, &Camera::follow>;
  static constexpr std::size_t original_fields = 2;
};

/// The tile layers of a map, with its top left at `at`. At scale 1 a pixel is one world unit.
struct Map {
  std::string map;
  std::vector<std::string> layers;  ///< With none, all that are visible.
  Vec at;
  Number scale = 1;
  Int tint = white;
  Number opacity = 1;
  Int layer = 0;
  bool screen = false;
  using record = Record<"troupe:map", &Map::map, &Map::layers, &Map::at, &Map::scale, &Map::tint, &Map::opacity,
                        &Map::layer, &Map::screen>;
};

/// Specks that fly from `at` and fade. Unlike other draws they go on by themselves, so one call makes a burst, and a
/// call in every tick a trail.
struct Particles {
  Int count = 12;
  Int life = 30;     ///< In ticks. Each lives for between half of this and all of it.
  Number speed = 1;  ///< The highest, in units a tick.
  Number angle = 0;  ///< The middle of the fan that they fly in, which is `spread` wide.
  Number spread = 2 * std::numbers::pi;
  Vec gravity;        ///< In units a tick, each tick.
  std::string image;  ///< A sprite, whose frames are shown in turn over a life. With none, they are squares.
  Number size = 2;    ///< A square's side at first, as it shrinks.
  Number scale = 1;   ///< A sprite's.
  Int color = white;
  Vec at;
  Number opacity = 1;
  Int layer = 0;
  bool screen = false;
  using record = Record<"troupe:particles", &Particles::count, &Particles::life, &Particles::speed, &Particles::angle,
                        &Particles::spread, &Particles::gravity, &Particles::image, &Particles::size, &Particles::scale,
                        &Particles::color, &Particles::at, &Particles::opacity, &Particles::layer, &Particles::screen>;
};

}  // namespace troupe::draw
