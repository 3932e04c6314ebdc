#include <troupe/mouse.hpp>

#include <algorithm>

#include <troupe/world.hpp>

namespace troupe {

void Mouse::add(MouseEvent event) {
  // A mouse may report a thousand moves a second, and only the last of a tick's run matters.
  if (event.action == "move" && !events_.empty() && events_.back().action == "move") events_.pop_back();
  events_.push_back(std::move(event));
}

void Mouse::feed(World& world, const Assets& assets) {
  if (events_.empty() && in_view_) point_at(world, assets, last_.screen);
  for (const MouseEvent& event : std::exchange(events_, {})) {
    if (event.action == "leave") {
      hover_over(world, {});
      in_view_ = false;
      continue;
    }
    point_at(world, assets, event.view_pixel);
    if (event.action == "press") press(world, event.button);
    if (event.action == "release") release(world, event.button);
  }
}

void Mouse::point_at(World& world, const Assets& assets, Vec view_pixel) {
  const RenderList& shown = world.output().render;
  const Vec scaled = view_pixel / shown.camera.scale;
  const Vec at = std::isfinite(scaled.x + scaled.y) ? scaled + shown.camera.offset : shown.camera.offset;
  const bool moved = !std::exchange(in_view_, true) || at != last_.at || view_pixel != last_.screen;
  last_.at = at;
  last_.screen = view_pixel;
  // A paused object shields what is under it, but is not entered until it resumes.
  const Ref under = world.snapshot().get(pick(shown, assets, view_pixel));
  hover_over(world, world.snapshot().paused(under) ? Ref() : under);
  if (moved) send(world, "move", "", concerned());
}

void Mouse::hover_over(World& world, Ref object) {
  if (object == last_.object) return;
  if (last_.object) send(world, "leave", "", {last_.object});
  last_.object = object;
  if (object) send(world, "enter", "", {object});
}

void Mouse::press(World& world, const std::string& button) {
  if (std::ranges::find(grips_, button, &Grip::button) != grips_.end()) return;
  grips_.push_back({button, last_.object});
  send(world, "press", button, {last_.object});
}

void Mouse::release(World& world, const std::string& button) {
  const auto grip = std::ranges::find(grips_, button, &Grip::button);
  if (grip == grips_.end()) return;
  send(world, "release", button, {last_.object, grip->object});
  grips_.erase(grip);
}

void Mouse::send(World& world, const std::string& action, const std::string& button, std::vector<Ref> receivers) const {
  for (const Ref listener : world.snapshot().tagged(pointer_listener_tag)) receivers.push_back(listener);
  std::ranges::sort(receivers);
  receivers.erase(std::unique(receivers.begin(), receivers.end()), receivers.end());
  Pointer mail = last_;
  mail.action = action;
  mail.button = button;
  for (const Ref receiver : receivers) {
    if (receiver) world.input(receiver, mail);
  }
}

std::vector<Ref> Mouse::concerned() const {
  std::vector<Ref> objects{last_.object};
  for (const Grip& grip : grips_) objects.push_back(grip.object);
  return objects;
}

}  // namespace troupe
