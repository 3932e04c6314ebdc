// One run of a scene, with all that surrounds its ticks: scripted or recorded input, printing, crash reports, output
// files and the summary. Use it from one thread at a time.
#pragma once

#include <chrono>

#include <troupe/recording.hpp>
#include <troupe/scene.hpp>
#include <troupe/tools/json.hpp>
#include <troupe/world.hpp>

#include "console/options.hpp"
#include "outputs/outputs.hpp"
#include "session/crash_log.hpp"
#include "session/input_file.hpp"
#include "session/store_keeper.hpp"
#include "session/watchdog.hpp"

namespace troupe::app {

class Session {
 public:
  /// Throws Error if the input file is bad, or an output cannot be opened.
  Session(Scene scene, const Options& options);
  /// Takes its scenes and its input from the recording, whose seed the options must have.
  Session(Replay& replay, const Options& options);

  const Scene& scene() const { return scene_; }
  World& world() { return world_; }
  Mouse& mouse() { return mouse_; }
  Int reloads() const { return reloads_; }

  /// True after quit(), a halt, the last of --ticks or of a replay, a divergence, Ctrl-C, or the loss of standard
  /// output.
  bool over() const;
  /// Plays one tick.
  void step();
  /// Plays as fast as it can, until it is over or every object is dead or paused.
  void run();
  /// Throws Error, and changes nothing, if the world cannot take the scene.
  void reload(Scene scene);
  /// Takes a replay back to before its first tick. What was printed once is not printed again.
  void rewind();

  /// Writes to standard output. If that fails the run is over, and finish() says why.
  void print(std::string_view text);
  /// Prints the summary, and returns the exit status. In JSON, the summary has the further figures too.
  int finish(const tools::Json& figures = tools::Json::object());

 private:
  using Clock = std::chrono::steady_clock;

  bool has_more() const;
  void before_tick();
  void after_tick();

  Scene scene_;
  Options options_;
  InputFile input_;
  StoreKeeper store_;
  World world_;
  Outputs outputs_;
  Replay* replay_ = nullptr;
  Int reloads_ = 0;
  Tick last_reported_ = 0;
  Mouse mouse_;
  CrashLog crashes_;
  Clock::time_point tick_began_;
  Clock::duration time_in_ticks_{};
  int output_errno_ = 0;
  Watchdog watchdog_;
};

}  // namespace troupe::app
