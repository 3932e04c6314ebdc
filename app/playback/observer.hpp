// Gathers what the inspector shows, on the simulation's thread. With no interest, it has no probe in the world.
#pragma once

#include <deque>
#include <memory>
#include <optional>

#include <troupe/physics/geometry.hpp>
#include <troupe/stopwatch.hpp>
#include <troupe/tools/inspection.hpp>

namespace troupe::app {

/// What the inspector wants to see.
struct Interest {
  bool operator==(const Interest&) const = default;

  std::optional<tools::Question> question;
  bool colliders = false;
  bool tick_times = false;
};

/// In milliseconds.
struct TickTime {
  float whole() const { return turns + systems + commit; }

  float turns = 0;
  float systems = 0;
  float commit = 0;
};

/// A plain value: any thread.
struct Sight {
  static constexpr std::size_t ticks_timed = 240;

  tools::Answer answer;
  Ref picked;  ///< As in the question that this answers.
  std::vector<physics::Shape> colliders;
  std::deque<TickTime> tick_times;  ///< The newest last.
};

class Observer {
 public:
  explicit Observer(World& world) : world_(world) {}

  /// Returns true if the interest has changed. An empty one lets go of the world, which can then be replaced.
  bool attend_to(const Interest& interest);
  void after_tick();
  /// Null with no interest.
  std::shared_ptr<const Sight> look();

 private:
  World& world_;
  Interest interest_;
  std::optional<tools::Inspection> inspection_;
  std::optional<Stopwatch> stopwatch_;
  std::deque<TickTime> tick_times_;
};

}  // namespace troupe::app
