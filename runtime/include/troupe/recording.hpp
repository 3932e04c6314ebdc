// Recordings: all that came into a run from outside, from which it can be played again. docs/recordings.md gives the
// format. Use these between ticks, on the thread that has the World.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include <troupe/scene.hpp>
#include <troupe/world.hpp>

namespace troupe {

/// Writes a run to a file as it goes. Each call throws Error if the file can take no more; what it holds still plays.
///
///     Recorder recorder(file, scene, seed);
///     world.input("player", Command{"fire", true});
///     recorder.before_tick(world);
///     world.step();
///     recorder.after_tick(world);
///     recorder.finish(world);
class Recorder {
  struct Place;

 public:
  /// How far a recording had got.
  using Mark = std::shared_ptr<const Place>;
  /// The scene must have been loaded from a file, and the world must not have played a tick yet.
  Recorder(const std::filesystem::path& file, const Scene& scene, std::uint64_t seed);
  ~Recorder();

  /// A recording of no ticks, in memory: all that another machine needs to start the same world.
  static std::string pack(const Scene& scene, std::uint64_t seed);

  /// After World::reload. A tick must follow.
  void reloaded(const World& world, const Scene& scene);
  /// Once the world has all its input for the tick.
  void before_tick(const World& world);
  void after_tick(World& world);
  void finish(const World& world);

  /// Take one with each checkpoint. To go back to it cuts the file, and makes the later marks void.
  Mark mark() const;
  void go_back(const Mark& mark);

 private:
  class Writer;
  std::unique_ptr<Writer> writer_;
};

/// A replay began to differ from its recording in one of these ticks. They are one tick unless the world is a crowd.
struct Divergence {
  Tick earliest = 0;
  Tick latest = 0;
};

/// Plays a recording into a world. Of the disk it reads only shipped art, and it writes nothing.
///
///     Replay replay(Files().bytes(file), file, library);
///     World world(replay.rewind(), {.seed = replay.seed()});
///     while (world.totals().ticks < replay.length() && !replay.divergence()) {
///       replay.before_tick(world);
///       world.step();
///       replay.after_tick(world);
///     }
class Replay {
  struct Place;

 public:
  /// How far a replay had got.
  using Mark = std::shared_ptr<const Place>;
  /// How the file ends. Whichever it is, all the ticks of length() are intact.
  enum class Ending : std::uint8_t { whole, cut_off, damaged };

  /// `name` is for messages. Unless the recording is trusted, no limit goes above ten times its default. Throws Error
  /// if the bytes are no recording, are from a later release, or have no intact beginning.
  Replay(std::string_view bytes, const std::string& name, const Library& library, bool trusted = false);
  ~Replay();

  std::uint64_t seed() const;
  Tick length() const;
  Ending ending() const;
  /// The names of the limits that are held below what was recorded.
  const std::set<std::string>& limits_held() const;

  /// The opening scene, for a new world. Recorded scenes have no after_tick hooks, whose input is in the recording.
  /// This and before_tick throw Error if what was recorded cannot be loaded.
  Scene rewind();
  /// Gives the world its input. If the run was reloaded at this point, so is the world, and this returns the scene.
  std::optional<Scene> before_tick(World& world);
  void after_tick(World& world);
  const std::optional<Divergence>& divergence() const;

  /// Take one with each checkpoint, and go to it when that is restored.
  Mark mark() const;
  void go_to(const Mark& mark);

 private:
  class Player;
  std::unique_ptr<Player> player_;
};

}  // namespace troupe
