// What the command line asked for.
#pragma once

#include <optional>
#include <string>

#include <troupe/world.hpp>

namespace troupe::app {

inline constexpr int exit_failure = 1;  ///< An object crashed, or a check failed.
inline constexpr int exit_bad_input = 2;

inline constexpr Int largest_crowd = 4'000'000;

/// An event must pass each of the three. An empty list lets all through.
struct TraceFilter {
  bool operator==(const TraceFilter&) const = default;

  std::vector<std::string> objects;
  std::vector<std::string> types;
  Tick first_tick = 0;
  Tick last_tick = forever;
};

struct Options {
  WorldOptions seeded_world() const {
    WorldOptions seeded = world;
    seeded.seed = seed.value_or(1);
    seeded.drawing = world.drawing || !screenshot.empty();
    return seeded;
  }

  std::string program;  ///< Its name, for hints of what to type next.
  std::string subject;  ///< The scene, workload, recording or path, or what to create.
  std::string name;
  std::string game;  ///< The scene that `play` opens unless it is given another.
  std::vector<std::string> mods;
  std::vector<std::string> own_packages;  ///< Those that the program adds to the shipped ones.
  WorldOptions world;
  std::optional<std::uint64_t> seed;
  std::optional<Tick> ticks;
  std::string input;
  std::string controls;
  std::string screenshot;
  std::string mix;
  std::string record;
  bool keep_game = false;     ///< Record among the last few games, unless `record` names a file.
  bool keep_history = false;  ///< What it takes to go back.
  bool resume = false;
  std::string store;
  bool keep_store = false;  ///< In the player's own folder, unless `store` names a file.
  std::string trace;
  TraceFilter trace_filter;
  std::string profile;
  bool verify = false;
  bool trust = false;
  std::optional<Tick> at;
  bool autoplay = false;
  bool json = false;
  bool digest = false;
  std::optional<Int> objects;
  bool script = false;
  bool window = false;
  bool find_limit = false;
  std::string listen;
  std::string relay;
  std::string code;
  std::optional<Tick> delay;
  bool watch = false;
  bool headless = false;
  std::string windows;  ///< The package that an export for Windows is made from.
  std::string to;
  bool zip = false;
};

}  // namespace troupe::app
