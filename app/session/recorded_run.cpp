#include "session/recorded_run.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "console/console.hpp"

namespace troupe::app {

std::unique_ptr<Replay> open_recording(Files& files, const Options& options, const Library& library) {
  const std::string& file = options.subject;
  auto replay = std::make_unique<Replay>(files.bytes(file), file, library, options.trust);
  if (replay->ending() != Replay::Ending::whole) {
    tell(fmt::format("{}: this recording is {}; its first {} ticks are intact", file,
                     replay->ending() == Replay::Ending::damaged ? "damaged" : "cut off", replay->length()));
  }
  if (!replay->limits_held().empty()) {
    tell(fmt::format("{}: warning: limits that it raises are held at ten times their defaults ({}); --trust lifts that",
                     file, fmt::join(replay->limits_held(), ", ")));
  }
  return replay;
}

std::string describe(const Divergence& divergence) {
  const auto [earliest, latest] = divergence;
  return earliest == latest
             ? fmt::format("the replay first differs from the recording at tick {}", latest)
             : fmt::format("the replay first differs from the recording in ticks {} to {}", earliest, latest);
}

}  // namespace troupe::app
