// The flags of the commands, in the groups that they share. This folder is the only one that includes CLI11.
#pragma once

#include <CLI/CLI.hpp>

#include "console/options.hpp"

namespace troupe::app {

void add_world_flags(CLI::App& command, Options& options);
void add_ticks_flag(CLI::App& command, Options& options, const std::string& help);
void add_sync_test_flag(CLI::App& command, Options& options);
void add_scene_flags(CLI::App& command, Options& options);
void add_play_flags(CLI::App& command, Options& options);
void add_stress_flags(CLI::App& command, Options& options);
void add_recording_flags(CLI::App& command, Options& options);
void add_replay_flags(CLI::App& command, Options& options);

void add_run_flags(CLI::App& command, Options& options);
void add_host_flags(CLI::App& command, Options& options);
void add_join_flags(CLI::App& command, Options& options);

}  // namespace troupe::app
