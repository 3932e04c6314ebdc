#include "rooms/screening.hpp"

#include "console/console.hpp"
#include "rooms/past.hpp"
#include "session/recorded_run.hpp"

namespace troupe::app {
namespace {

Options for_screening(const Replay& replay, Options options) {
  if (replay.length() == 0) throw Error("this recording has no ticks to show", {options.subject});
  options.seed = replay.seed();
  options.world.drawing = true;
  options.keep_history = true;
  return options;
}

}  // namespace

Screening::Screening(Replay& replay, Options options, const Library& library)
    : replay_(replay),
      options_(for_screening(replay, std::move(options))),
      session_(replay, options_),
      shelf_(library.data_folder) {}

Playable Screening::playable() {
  return {.world = session_.world(),
          .media = shelf_.of(session_.scene()),
          .over = interrupted,
          .step = [this] { step(); },
          .past = past_of(session_, shelf_),
          .replay = ReplayControls{replay_.length(), options_.at, [this] { return verdict_; }}};
}

void Screening::step() {
  session_.step();
  if (!verdict_.empty() || !replay_.divergence()) return;
  verdict_ = describe(*replay_.divergence());
  tell(options_.subject + ": " + verdict_);
}

int Screening::finish() {
  const int status = session_.finish();
  return verdict_.empty() ? status : exit_failure;
}

}  // namespace troupe::app
