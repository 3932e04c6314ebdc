// The parts of a Session that go back to earlier ticks, and play them again.
#include <fmt/format.h>

#include "console/console.hpp"
#include "session/session.hpp"

namespace troupe::app {

bool Session::has_shortcut_to(Tick goal) const {
  const Moment* moment = history_.latest_by(goal);
  return moment != nullptr && moment->world.tick() > tick();
}

void Session::go_towards(Tick goal) {
  const Moment* kept = history_.latest_by(goal);
  const Moment moment = kept != nullptr ? *kept : opening_;
  outputs_.go_back(moment.recording);
  if (kept != nullptr) {
    world_.restore(moment.world);
  } else {
    history_.forget_after(-1);  // They are of the world that goes.
    world_ = World(*moment.scene, world_options());
  }
  scene_ = moment.scene;
  if (replay_ != nullptr) return replay_->go_to(*moment.replay);

  history_.forget_after(tick());
  settled_ = goal;
  keys_waiting_.clear();
  mouse_ = {};
}

void Session::keep_moment() {
  if (!options_.keep_history || !history_.wants(tick())) return;
  history_.keep(moment_with(world_.checkpoint()));
}

Moment Session::moment_with(World::Checkpoint checkpoint) const {
  return {std::move(checkpoint), scene_, replay_ != nullptr ? std::optional(replay_->mark()) : std::nullopt,
          outputs_.mark()};
}

void Session::press(const std::string& object, const Command& command) {
  if (command.pressed) take_over();
  if (furthest() <= settled_ + 1) keys_waiting_.emplace_back(object, command);
}

void Session::point(const MouseEvent& event) {
  if (event.action == "press") take_over();
  if (furthest() <= settled_ + 1) mouse_.add(event);
}

/// The coming tick keeps its input, some of which may be from the hooks that were not called before it.
void Session::take_over() {
  if (take_) take_->cut_after(settled_ + 1);
}

void Session::follow_reloads() {
  const Tick coming = tick() + 1;
  if (coming <= settled_) {
    if (const auto& then = take_->scene_in(coming); then != scene_) adopt(then);
    return;
  }
  try {
    if (newest_ != scene_) adopt(newest_);
  } catch (const Error& error) {
    tell(fmt::format("{}\nnot reloaded; the old version plays on", error.what()));
    newest_ = scene_;
  }
  take_->set_scene(coming, scene_);
}

void Session::leave_recording() {
  replay_ = nullptr;
  settled_ = tick();
  keys_are_stale_ = true;
}

}  // namespace troupe::app
