// Turns what a mouse does into `pointer` mail for the objects that it is over. Use it between ticks, on the thread
// that has the World.
#pragma once

#include <string>
#include <vector>

#include <troupe/assets.hpp>
#include <troupe/builtins.hpp>
#include <troupe/render_list.hpp>

namespace troupe {

class World;

/// Objects with this tag get all `pointer` mail, wherever the mouse is.
inline constexpr std::string_view pointer_listener_tag = "pointer_listener";

/// The owner of the topmost figure that covers the view pixel, or an empty ref. A sprite covers its whole frame and
/// text its letters' cells; a shape with a stroke covers only its rim, and nothing fully transparent counts.
Ref pick(const RenderList& shown, const Assets& assets, Vec view_pixel);

/// One thing that a mouse did.
struct MouseEvent {
  std::string action;  ///< "move", "press", "release", or "leave" for going out of the view.
  Vec view_pixel;
  std::string button;  ///< For a press or a release: "left", "right" or "middle".
};

/// It picks from the last tick's render list, so the world needs WorldOptions::drawing.
///
///     mouse.add({"press", {320, 180}, "left"});
///     mouse.feed(world, *scene.assets);
///     world.step();
class Mouse {
 public:
  void add(MouseEvent event);
  /// Gives the world the pointer mail for its next tick. Call it before every tick, as things also move under a mouse
  /// that lies still.
  void feed(World& world, const Assets& assets);

 private:
  struct Grip {
    std::string button;
    Ref object;
  };

  void point_at(World& world, const Assets& assets, Vec view_pixel);
  void hover_over(World& world, Ref object);
  void press(World& world, const std::string& button);
  void release(World& world, const std::string& button);
  void send(World& world, const std::string& action, const std::string& button, std::vector<Ref> receivers) const;
  /// The object under the mouse, and any on which a button went down that is not yet up.
  std::vector<Ref> concerned() const;

  std::vector<MouseEvent> events_;
  bool in_view_ = false;
  Pointer last_;
  std::vector<Grip> grips_;
};

}  // namespace troupe
