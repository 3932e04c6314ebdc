// The commands of `troupe`, a file for each. Each returns the exit status, and throws Error for bad input.
#pragma once

#include <troupe/scene.hpp>

#include "console/options.hpp"

namespace troupe::app {

int check_command(const Options& options, const Library& library);
int host_command(const Options& options, const Library& library);
int join_command(const Options& options, const Library& library);
int mod_add_command(const Options& options, const Library& library);
int mod_list_command(const Options& options, const Library& library);
int mod_off_command(const Options& options, const Library& library);
int mod_on_command(const Options& options, const Library& library);
int mod_pack_command(const Options& options, const Library& library);
int mod_remove_command(const Options& options, const Library& library);
int export_command(const Options& options, const Library& library);
int new_command(const Options& options, const Library& library);
int play_command(const Options& options, const Library& library);
int relay_command(const Options& options, const Library& library);
int replay_command(const Options& options, const Library& library);
int run_command(const Options& options, const Library& library);
int stress_command(const Options& options, const Library& library);
int test_command(const Options& options, const Library& library);
int why_command(const Options& options, const Library& library);

}  // namespace troupe::app
