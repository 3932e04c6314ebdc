#include "match/seating.hpp"

#include <algorithm>

#include "input/signals.hpp"

namespace troupe::app {

Seating::Seating(const Scene& scene)
    : logs(scene.seats.size()), seats_(scene.seats), takes_signals_(takes_signals(scene)) {}

const std::string* Seating::receiver(std::size_t seat, const std::string& object) const {
  const auto& own = seats_.at(seat).objects;
  if (const auto listed = own.find(object); listed != own.end()) return &listed->second;
  for (const Scene::Seat& any : seats_) {
    for (const auto& [bound, commanded] : any.objects) {
      if (object == bound || object == commanded) return nullptr;
    }
  }
  return &object;
}

Tick Seating::settled() const { return std::ranges::min_element(logs, {}, &InputLog::known)->known(); }

void Seating::feed(World& world) const {
  const Tick coming = world.snapshot().tick() + 1;
  for (std::size_t seat = 0; seat < logs.size(); ++seat) {
    for (const Move& move : logs[seat].moves_in(coming)) {
      try {
        const std::string* to = receiver(seat, move.object);
        if (to != nullptr) deliver(world, *to, {move.command, move.pressed}, takes_signals_);
      } catch (const Error&) {
        // The command's name is beyond the scene's limits, and every machine passes over it alike.
      }
    }
  }
}

}  // namespace troupe::app
