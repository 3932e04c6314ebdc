// Plays a world at 60 ticks a second on a thread of its own, so that neither a slow frame nor a dragged window holds
// up the game. Its public functions are for the window's thread.
#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

#include <troupe/mouse.hpp>
#include <troupe/world.hpp>

#include "playback/metronome.hpp"
#include "playback/notices.hpp"
#include "playback/observer.hpp"
#include "playback/transport.hpp"
#include "playback/triple_buffer.hpp"

namespace troupe::app {

struct Media;

inline constexpr Clock::duration tick_length = Clock::duration(std::chrono::seconds(1)) / ticks_per_second;

/// A tenth of a second: enough to hide a hiccup, and too little to lose a fight unseen after a long stall.
inline constexpr int most_ticks_caught_up = 6;

/// What a replay has and a live game has not.
struct ReplayControls {
  Tick length = 0;
  std::optional<Tick> opens_at;
  std::function<std::string()> trouble;  ///< Shown over the game, unless it is empty.
};

/// How a run goes back. These are those of Session.
struct PastControls {
  std::function<void(Tick goal)> go_towards;
  std::function<bool(Tick goal)> has_shortcut_to;
  std::function<Tick()> furthest;
  std::function<std::shared_ptr<const Media>()> media;  ///< Of the last tick played.
};

/// Of a game that others take part in, and so cannot be paused, stepped or reloaded. These stand in for `step`.
struct LiveControls {
  std::function<bool()> beat;  ///< Sixty times a second. Returns false if the picture has not moved on.
  std::function<const RenderList&()> picture;
  std::function<std::vector<audio::Effect>()> take_sounds;
  std::function<std::vector<Notice>()> notices;
  std::function<std::string()> clipping;  ///< What Ctrl+C copies. It may be empty.
};

/// What there is to play. The functions are called on the simulation's thread, between ticks.
struct Playable {
  World& world;
  std::shared_ptr<const Media> media;
  std::function<bool()> over;
  std::function<void()> step;
  /// Is called before the first step, until it has no more progress to tell of.
  std::function<std::optional<std::string>()> prepare;
  /// If files have changed, carries the world over to them and returns true. Throws Error to refuse them.
  std::function<bool()> reload;
  std::function<void(const std::string& object, const Command&)> press;
  std::function<void(const MouseEvent&)> point;
  std::optional<PastControls> past;
  std::optional<ReplayControls> replay;
  std::optional<LiveControls> live;
  bool may_ask = false;  ///< Only a game that the user has started from their own disk may ask anything of the window.
  bool graph = false;    ///< Shows the time of recent ticks over the game.
  std::string caption;   ///< Shown over the game, unless it is empty.

  // Unlike the rest, these are called on the window's thread.
  std::vector<std::function<void(const RenderList&)>> after_frame;
  /// Hears of each press of the window's own keys.
  std::function<void(std::string_view command)> hear;
};

/// One tick, ready to be drawn.
struct Frame {
  RenderList list;
  std::shared_ptr<const Media> media;  ///< What the list's indices refer to.
  std::vector<Notice> notices;
  std::optional<Crash> last_crash;
  std::string clipping;
  Clock::time_point due;
  Clock::duration length = tick_length;  ///< Longer in slow motion.
  std::shared_ptr<const Sight> sight;    ///< Null unless the inspector has asked.
};

class Simulation {
 public:
  explicit Simulation(Playable playable);
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation();

  /// Has something done to the world before its next tick, such as giving it input.
  void post(std::function<void(World&)> job);
  void post(std::string object, Command command);
  void post(MouseEvent event);
  Transport& transport() { return transport_; }
  /// Says what frames are to come with, from the next on. A paused game gives a new frame for the purpose.
  void attend_to(Interest interest);
  /// Good until the next call.
  const Frame& newest() { return frames_.newest(); }
  /// The sounds since the last call, unless they belong to other media than these.
  std::vector<audio::Effect> take_sounds(const Media& media);
  /// Those since the last call, but for the ones that concern time, which are seen to here.
  std::vector<WindowRequest> take_requests();

  bool over() const { return over_; }
  /// Waits for the tick in progress, and throws whatever ended the thread. The world is then the caller's again.
  void finish();

 private:
  void prepare();
  void play();
  void play_live();
  bool rest_until(Clock::time_point due);
  void run_jobs();
  void try_reload();
  bool play_towards(Tick goal, Clock::time_point due);
  void play_tick(Clock::time_point due);
  bool jump_towards(Tick goal);
  void note_progress();
  Interest interest();
  Tick tick() const { return playable_.world.snapshot().tick(); }
  std::vector<Notice> notices() const;
  void publish(std::vector<Notice> notices);
  void pass_on(const std::vector<audio::Effect>& sounds);
  void hear_requests();
  void stop_thread();

  Playable playable_;
  Transport transport_;
  Observer observer_;
  Notices notices_;
  Metronome metronome_{Clock::now(), tick_length, most_ticks_caught_up};
  Clock::time_point last_due_;
  Clock::time_point busy_until_;  ///< With the last tick.
  Clock::time_point last_reload_ = Clock::now();
  TripleBuffer<Frame> frames_;
  std::exception_ptr failure_;
  std::atomic<bool> over_ = false;

  std::mutex mutex_;  // For what follows. It is held only to hand a list over, never across a tick or a frame.
  std::condition_variable woken_;
  bool stopping_ = false;
  Interest interest_;
  std::vector<std::function<void(World&)>> jobs_;
  std::vector<audio::Effect> sounds_;
  std::vector<WindowRequest> requests_;
  std::shared_ptr<const Media> sounds_media_;

  std::thread thread_;
};

}  // namespace troupe::app
