// What --record, --trace and --profile write. Use them between ticks, on the thread that has the World.
#pragma once

#include <memory>
#include <vector>

#include <troupe/recording.hpp>

#include "console/options.hpp"

namespace troupe::app {

/// Each call throws Error if the file can take no more.
class Output {
 public:
  virtual ~Output() = default;

  virtual void reloaded(const Scene& /*scene*/) {}
  /// Once the world has all its input.
  virtual void before_tick() {}
  virtual void after_tick() = 0;
  virtual void finish() = 0;
};

std::unique_ptr<Output> open_trace(World& world, const std::string& file, const TraceFilter& filter);
std::unique_ptr<Output> open_profile(World& world, const std::string& file);

class RecordingFile;

/// All that the options ask for. If one fails in mid-run, it says so and the others, and the game, go on.
class Outputs {
 public:
  /// Throws Error if one cannot be opened.
  Outputs(World& world, const Scene& scene, const Options& options);

  void reloaded(const Scene& scene);
  void before_tick();
  void after_tick();
  /// Both are empty unless there is a recording.
  std::filesystem::path recording() const;
  std::optional<Recorder::Mark> mark() const;
  /// For before the world goes back. The recording is cut to the mark, and the other outputs end.
  void go_back(const std::optional<Recorder::Mark>& mark);
  /// Returns false if one that the user asked for is incomplete.
  bool finish();

 private:
  template <class Call>
  void each(Call call);
  RecordingFile* recording_file() const;

  std::vector<std::unique_ptr<Output>> outputs_;
  const Output* unasked_ = nullptr;
  bool complete_ = true;
};

}  // namespace troupe::app
