// The seats of a match, each with its input, and where that input goes. Use it from one thread at a time.
#pragma once

#include <troupe/scene.hpp>
#include <troupe/world.hpp>

#include "match/input_log.hpp"

namespace troupe::app {

class Seating {
 public:
  explicit Seating(const Scene& scene);

  const std::string& name(std::size_t seat) const { return seats_.at(seat).name; }
  /// Who gets what the seat sends to that name of the bindings. Null if that is a seat's business, and not this way.
  const std::string* receiver(std::size_t seat, const std::string& object) const;
  /// Every seat's input is final up to this tick.
  Tick settled() const;
  /// Gives the world what is known of its coming tick, in seat order.
  void feed(World& world) const;

  std::vector<InputLog> logs;

 private:
  std::vector<Scene::Seat> seats_;
  bool takes_signals_;
};

}  // namespace troupe::app
