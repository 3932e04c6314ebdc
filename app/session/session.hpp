// One run of a scene, with all that surrounds its ticks: scripted or recorded input, printing, crash reports, output
// files and the summary. Use it from one thread at a time.
#pragma once

#include <chrono>

#include <troupe/recording.hpp>
#include <troupe/scene.hpp>
#include <troupe/tools/json.hpp>
#include <troupe/world.hpp>

#include "console/options.hpp"
#include "history/history.hpp"
#include "history/take.hpp"
#include "outputs/outputs.hpp"
#include "session/crash_log.hpp"
#include "session/input_file.hpp"
#include "session/store_keeper.hpp"
#include "session/watchdog.hpp"

namespace troupe::app {

class Session {
 public:
  /// Throws Error if the input file is bad, or an output cannot be opened. A game that is resumed first plays its
  /// recording, in silence, and then takes on the scene. Its options must have that seed, and keep a history.
  Session(Scene scene, const Options& options, Replay* resumed = nullptr);
  /// Takes its scenes and its input from the recording, whose seed the options must have.
  Session(Replay& replay, const Options& options);

  const Scene& scene() const { return *scene_; }
  World& world() { return world_; }
  Tick tick() const { return world_.snapshot().tick(); }
  /// Empty if there is none.
  std::filesystem::path recording() const { return outputs_.recording(); }
  bool is_resuming() const { return replay_ != nullptr && take_; }

  /// The player's keys and mouse. While earlier input is being played again, a press puts an end to that.
  void press(const std::string& object, const Command& command);
  void point(const MouseEvent& event);

  /// True after quit(), a halt, the last of --ticks or of a replay, a divergence, Ctrl-C, or the loss of standard
  /// output.
  bool over() const;
  /// Plays one tick.
  void step();
  /// Plays as fast as it can, until it is over or every object is dead or paused.
  void run();
  /// Throws Error, and changes nothing, if the world cannot take the scene.
  void reload(Scene scene);

  /// With Options::keep_history: jumps to the last moment that it has kept, at or before the goal. That may be a new
  /// World, at tick 0. Steps from there to the goal go just as they did, in silence. Beyond it a live game gets the
  /// input that it had, and the newest code.
  void go_towards(Tick goal);
  /// True if that would be a jump ahead.
  bool has_shortcut_to(Tick goal) const;
  /// The last tick whose input a live game knows.
  Tick furthest() const { return take_ ? take_->length() : tick(); }
  Int history_bytes() const { return history_.bytes(); }

  /// Writes to standard output. If that fails the run is over, and finish() says why.
  void print(std::string_view text);
  /// Prints the summary, and returns the exit status. In JSON, the summary has the further figures too.
  int finish(const tools::Json& figures = tools::Json::object());

 private:
  using Clock = std::chrono::steady_clock;

  WorldOptions world_options() const;
  bool is_replay() const { return replay_ != nullptr && !take_; }
  bool is_retaking() const { return tick() < furthest(); }
  bool has_more() const;
  void adopt(const std::shared_ptr<const Scene>& scene);
  void before_tick();
  void feed_recording();
  void feed_new_input();
  void after_tick();
  void report_tick();

  // In going_back.cpp.
  void keep_moment();
  Moment moment_with(World::Checkpoint checkpoint) const;
  void take_over();
  void follow_reloads();
  void leave_recording();

  Options options_;
  InputFile input_;
  StoreKeeper store_;
  std::vector<std::function<void(World&)>> hooks_;  ///< The first scene's go on, with whatever they remember.
  std::shared_ptr<const Scene> newest_;
  std::shared_ptr<const Scene> scene_;
  World world_;
  Outputs outputs_;
  Replay* replay_;
  Tick settled_;  ///< The ticks up to this one have been reported, and are only ever played again as they were.
  History history_;
  Moment opening_;            ///< With no checkpoint.
  std::optional<Take> take_;  ///< Of a live game that keeps a history.
  std::vector<std::pair<std::string, Command>> keys_waiting_;
  bool keys_are_stale_ = false;  ///< Those that the world holds to be down are not the player's.
  Mouse mouse_;
  CrashLog crashes_;
  Clock::time_point tick_began_;
  Clock::duration time_in_ticks_{};
  Tick ticks_played_ = 0;
  int output_errno_ = 0;
  Watchdog watchdog_;
};

}  // namespace troupe::app
