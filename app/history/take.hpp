// All that has come into a live game, so that it can be played again after going back. Use it between ticks, from one
// thread at a time.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <troupe/scene.hpp>
#include <troupe/world.hpp>

namespace troupe::app {

/// Input goes by the names of its receivers, which mean the same under changed code.
class Take {
 public:
  explicit Take(std::shared_ptr<const Scene> opening) : scenes_{{0, std::move(opening)}} {}

  /// The last tick whose input it has.
  Tick length() const { return length_; }
  /// Adds the world's coming tick, once that has all its input.
  void add_tick(const World& world);
  /// Gives the world what it had for its coming tick.
  void feed(World& world) const;
  /// Lets go of every key that is down at its end.
  void release_keys(World& world) const;
  void cut_after(Tick tick);

  const std::shared_ptr<const Scene>& scene_in(Tick tick) const;
  /// From that tick on.
  void set_scene(Tick tick, const std::shared_ptr<const Scene>& scene);

 private:
  struct Input {
    Tick tick;
    std::string to;
    std::shared_ptr<const Scene> scene;  ///< The message's type may be its own.
    AnyRecord message;
  };

  Tick length_ = 0;
  std::vector<Input> inputs_;
  std::map<Tick, std::shared_ptr<const Scene>> scenes_;  ///< By the first tick of each.
};

}  // namespace troupe::app
