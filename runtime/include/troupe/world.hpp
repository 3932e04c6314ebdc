// A running game. Use a World from one thread at a time; more of its own help with the turns.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <troupe/error.hpp>
#include <troupe/limits.hpp>
#include <troupe/render_list.hpp>
#include <troupe/snapshot.hpp>
#include <troupe/spawn.hpp>
#include <troupe/window_request.hpp>

namespace troupe {

class Catalog;
class World;
struct Scene;

namespace detail {
struct Checkpoint;
struct State;
/// The way in for the runtime's own recorder, tracer and inspector. Between ticks only.
State& state_of(World& world);
const State& state_of(const World& world);
}  // namespace detail

/// What takes the turns: a CAF actor for each host, or the same threads with no actors, which start sooner.
enum class Engine : std::uint8_t { actors, threads };

/// Of these, only the seed can change what happens.
struct WorldOptions {
  std::uint64_t seed = 1;
  int threads = 0;                      ///< 0 is one for each core.
  std::uint32_t objects_per_actor = 0;  ///< 0 gives each object of a small scene its own actor, and packs crowds.
  Engine engine = Engine::actors;
  bool drawing = false;  ///< Keep what is drawn. Draws are checked either way.
  Tick sync_test = 0;    ///< After every tick, go back so many, play them again and compare. See World::sync_report.
};

/// An object's failure.
struct Crash {
  Tick tick = 0;
  std::string object;
  std::string kind;
  std::string during;  ///< "start", "on.shot", "tick", "run" or "stop".
  Problem problem;
  std::string outcome;  ///< "restarted", "stopped" or "halted".
};

/// "file:line: message", then who crashed, when, and what followed. Safe to print on a terminal.
std::string to_string(const Crash& crash);

/// What one tick gave out, each part in object order.
struct TickOutput {
  std::string printed;
  std::vector<Crash> crashes;
  std::vector<std::string> warnings;
  std::vector<std::uint32_t> sounds;   ///< Indices into Assets::sounds.
  RenderList render;                   ///< Empty without WorldOptions::drawing. The caller may swap it away.
  std::vector<audio::Effect> effects;  ///< How each of `sounds` is to be played.
  std::vector<WindowRequest> requests;
};

/// A message on its way. Notices and systems' mail are from nobody.
struct Mail {
  Ref from;
  Ref to;
  AnyRecord message;
};

/// Counts since the world began. Every message ends up handled, skipped or a dead letter; until then it is waiting.
/// Input, notices and timers are not counted, and a broadcast counts once for each receiver.
struct Totals {
  Tick ticks = 0;
  Int objects = 0;  ///< Alive now.
  Int births = 0;
  Int deaths = 0;
  Int crashes = 0;
  Int messages = 0;
  Int handled = 0;
  Int skipped = 0;
  Int dead_letters = 0;
};

/// The objects of one game, and the actors that run them.
///
///     World world(catalog);
///     world.spawn("sentry", {.name = "north"});
///     world.run([&] { return world.totals().ticks < 600; });
class World {
 public:
  /// A world as it was between two ticks. Copies of it are cheap. It lives in this process, and may outlive its world.
  class Checkpoint {
   public:
    Tick tick() const;
    /// Empty if it can always be restored. Otherwise this names an object or a system that could not be copied.
    std::string obstacle() const;
    /// About how much memory it takes. What it has in common with the world's other checkpoints is split among them.
    Int bytes() const;

   private:
    friend class World;
    std::shared_ptr<const detail::Checkpoint> copy_;
  };

  struct SyncReport {
    Tick resimulated_ticks = 0;
    std::string difference;  ///< The tick, the object and the field. The first that is found ends the world.
  };
  /// Throws Error with every problem of the catalog.
  explicit World(const Catalog& catalog, const WorldOptions& options = {}, const Limits& limits = {});
  /// Starts with the scene's objects.
  explicit World(const Scene& scene, const WorldOptions& options = {});
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// Adds an object now, between ticks. Throws Error if it is refused.
  Ref spawn(KindChoice kind, SpawnOptions options = {});
  /// Input for the next tick, to whoever is at that address now.
  void input(const Address& to, RecordView message);

  /// The input that has been accepted for the next tick, from nobody.
  std::vector<Mail> waiting_input() const;

  /// Plays one tick.
  void step();
  /// Plays ticks until the world has ended or `go_on` says no. It is asked after every tick, on this thread,
  /// and may use the World for anything but step and run.
  void run(const std::function<bool()>& go_on);
  /// True after quit(), a crash that halts, or a failed sync test.
  bool ended() const;
  /// True if every object is dead or paused.
  bool still() const;

  Snapshot snapshot() const;
  /// From the last tick.
  TickOutput& output();
  Totals totals() const;
  /// The notices and messages that the last tick posted, in the order in which they were sent.
  std::vector<Mail> mail() const;
  /// Counts the messages that have yet to be read.
  Int waiting_messages() const;
  /// A digest of every object's name, kind, components and vars.
  std::uint64_t hash() const;

  /// Describes each object or system whose code is running at this moment. Unlike the rest, any thread may call this
  /// at any time: it is how a watchdog names one that never returns.
  std::vector<std::string> at_work() const;

  /// Carries the objects over to the code and assets of a scene that was loaded again. Throws Error, and changes
  /// nothing, if a living object's kind is gone.
  void reload(const Scene& scene);

  Checkpoint checkpoint() const;
  /// Returns to one of this world's checkpoints, earlier or later, with the code and the output that it had then. Given
  /// the same input, it goes on as it did the first time. Throws Error, and changes nothing, unless that is so: the
  /// error names the object or system that could not be copied.
  void restore(const Checkpoint& checkpoint);
  /// Of WorldOptions::sync_test. A world that cannot be copied makes step and run throw Error instead.
  const SyncReport& sync_report() const;

 private:
  friend detail::State& detail::state_of(World& world);
  friend const detail::State& detail::state_of(const World& world);
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace troupe
