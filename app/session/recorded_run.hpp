// What `replay` and `why` have to say about a recording. Any thread.
#pragma once

#include <troupe/recording.hpp>

#include "console/options.hpp"

namespace troupe::app {

/// Reads the file that the options name, and warns if it is incomplete or its limits are held down. Throws Error.
std::unique_ptr<Replay> open_recording(Files& files, const Options& options, const Library& library);

std::string describe(const Divergence& divergence);

}  // namespace troupe::app
