#include "playback/observer.hpp"

#include <troupe/builtins.hpp>
#include <troupe/physics/body.hpp>
#include <troupe/physics/shapes.hpp>

namespace troupe::app {
namespace {

constexpr std::size_t most_colliders_shown = 5000;

template <class Component>
void add_colliders(std::vector<physics::Shape>& shapes, const Snapshot& world) {
  for (const Ref object : world.with<Component>()) {
    if (shapes.size() >= most_colliders_shown) return;
    const auto* position = world.find<Position>(object);
    const auto* body = world.find<physics::Body>(object);
    const auto add = [&](const auto& part) {
      const Vec axis = physics::direction(body != nullptr ? body->angle : 0);
      shapes.push_back(part.shape().placed(position != nullptr ? position->vec() : Vec(), axis));
    };
    if constexpr (std::is_same_v<Component, physics::CompositeShape>) {
      world.read<Component>(object).each(add);
    } else if constexpr (std::is_same_v<Component, physics::PolygonShape>) {
      // Each side is shown as a box with no height.
      const std::vector<Vec>& points = world.read<Component>(object).points;
      for (std::size_t corner = 0; corner < points.size(); ++corner) {
        const Vec side = points[(corner + 1) % points.size()] - points[corner];
        add(physics::BoxShape{
            {side.length(), 0}, physics::Offset(points[corner] + side / 2), trig::atan2(side.y, side.x)});
      }
    } else {
      add(world.read<Component>(object));
    }
  }
}

std::vector<physics::Shape> colliders_in(const Snapshot& world) {
  std::vector<physics::Shape> shapes;
  try {
    add_colliders<physics::PlaneShape>(shapes, world);
    add_colliders<physics::CompositeShape>(shapes, world);
    add_colliders<physics::PolygonShape>(shapes, world);
    add_colliders<physics::BoxShape>(shapes, world);
    add_colliders<physics::CircleShape>(shapes, world);
  } catch (const Error&) {
    // A script has given one of these names to a record of its own, so the scene has no physics.
  }
  return shapes;
}

}  // namespace

bool Observer::attend_to(const Interest& interest) {
  if (interest == interest_) return false;
  interest_ = interest;
  if (!interest.question) inspection_.reset();
  if (interest.question && !inspection_) inspection_.emplace(world_);
  if (interest.tick_times && !stopwatch_) stopwatch_.emplace(world_);
  if (!interest.tick_times) {
    stopwatch_.reset();
    tick_times_.clear();
  }
  // This is what tells the inspection whose mail to follow, in time for the next tick.
  if (inspection_) inspection_->answer(interest.question.value_or(tools::Question()));
  return true;
}

void Observer::after_tick() {
  if (!stopwatch_) return;
  if (tick_times_.size() == Sight::ticks_timed) tick_times_.pop_front();
  TickTime& time = tick_times_.emplace_back();
  for (const PhaseTime& phase : stopwatch_->last_tick()) {
    float& part = phase.name == "turns" ? time.turns : phase.name == "systems" ? time.systems : time.commit;
    part += static_cast<float>(phase.milliseconds());
  }
}

std::shared_ptr<const Sight> Observer::look() {
  if (interest_ == Interest()) return nullptr;
  auto sight = std::make_shared<Sight>();
  sight->answer.totals = world_.totals();
  if (inspection_ && interest_.question) {
    sight->answer = inspection_->answer(*interest_.question);
    sight->picked = interest_.question->picked;
  }
  if (interest_.colliders) sight->colliders = colliders_in(world_.snapshot());
  sight->tick_times = tick_times_;
  return sight;
}

}  // namespace troupe::app
