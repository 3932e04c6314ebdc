// A stage to test on, with the shipped data and scripts.
#pragma once

#include <troupe/builtins.hpp>
#include <troupe/scene.hpp>
#include <troupe/world.hpp>
#include "support/catch.hpp"

#include "battle/content/content.hpp"
#include "battle/rules/grid.hpp"
#include "battle/rules/messages.hpp"
#include "battle/rules/screens.hpp"
#include "support/scratch.hpp"

namespace troupe::battle {

using testing::Scratch;

std::ostream& operator<<(std::ostream& out, Place place);

/// `toml` is added to a scene that lists the package, as if it lay in `folder`.
Scene battle_scene(const std::string& toml = "", const std::filesystem::path& folder = ".",
                   std::map<std::string, std::string> launch = {});
const Scene& plain_scene();
const Content& shipped_content();

/// A world with nobody in it yet. Any crash fails the test, unless `crashes_allowed`.
class Theatre {
 public:
  explicit Theatre(std::uint64_t seed = 1, const Scene& scene = plain_scene());

  void run(Tick ticks = 1);
  /// Gives the ticks that it took, and fails the test after `limit`.
  Tick run_until(const std::function<bool()>& done, Tick limit = 1200);
  void key(Address to, const std::string& command, bool pressed) { world.input(to, Command{command, pressed}); }
  /// Presses and releases a key within one tick.
  void tap(Address to, const std::string& command);
  /// Sends a message as input, and plays the tick in which it is handled.
  void tell(Address to, RecordView message);

  template <class T>
  T get(Address who) const {
    return world.snapshot().read<T>(who);
  }
  bool alive(Address who) const { return bool(world.snapshot().get(who)); }
  Int hp(Address who) const { return alive(who) ? get<Health>(who).hp : 0; }
  Place place(Address who) const { return get<Place>(who); }
  Panel panel(Place at) const { return get<Panel>(panel_name(at)); }
  Int count(std::string_view kind) const;
  bool warned(Place at) const;

  World world;
  bool crashes_allowed = false;
  std::string printed;
  std::function<void(World&)> after_tick;
};

/// A stage with a player at 2, 2, and no referee to pause the fight.
class Fight : public Theatre {
 public:
  explicit Fight(const Cards& folder = {}, Int player_hp = 100, std::uint64_t seed = 1,
                 const Scene& scene = plain_scene());

  /// A fighter that does nothing, seated and past its entrance.
  Ref dummy(Place at, const Fighter& fighter = {}, Int hp = 500);
  Ref enemy(const std::string& kind, Place at = {5, 2}) { return world.spawn(kind, {.has = {at}}); }
  void move(Ref fighter, Place to);
  void lay(Place at, const std::string& terrain) { tell(panel_name(at), Touch{terrain}); }
  /// Loads these chips of the folder, in this order.
  void load(const Cards& cards);
  void use_chip(Tick settle = 90);

  Ref player;
};

}  // namespace troupe::battle
