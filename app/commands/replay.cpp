// troupe replay: a recording in a window with a timeline, or checked with none.
#include <fmt/format.h>

#include "commands/commands.hpp"
#include "console/console.hpp"
#include "outputs/kept_games.hpp"
#include "outputs/output_file.hpp"
#include "playback/media.hpp"
#include "rooms/screening.hpp"
#include "session/recorded_run.hpp"
#include "session/session.hpp"
#include "window/window.hpp"

namespace troupe::app {
namespace {

std::string last_game() {
  const auto games = kept_games();
  if (games.empty()) throw Error("name a recording; no windowed game has been kept yet", Location{});
  tell("replaying " + games.back().generic_string());
  return games.back().generic_string();
}

bool needs_no_window(const Options& options) {
  return options.verify || options.json || options.ticks || !options.trace.empty() || !options.profile.empty() ||
         !options.screenshot.empty();
}

int verify(Replay& replay, const Options& options, const Library& library) {
  Session session(replay, options);
  session.run();
  if (!options.screenshot.empty()) {
    const auto media = load_recorded_media(session.scene(), library.data_folder);
    save_screenshot(session.world().output().render, *media, options.screenshot);
  }
  const Tick played = session.world().snapshot().tick();
  const int status = session.finish();
  if (const auto& divergence = replay.divergence()) {
    tell(fmt::format("{}: {}", options.subject, describe(*divergence)));
    return exit_failure;
  }
  tell(fmt::format("{}: {} of {} ticks played as they were recorded", options.subject, played, replay.length()));
  if (replay.ending() == Replay::Ending::damaged) return exit_bad_input;
  return interrupted() ? exit_failure : status;
}

}  // namespace

int replay_command(const Options& options, const Library& library) {
  Options chosen = options;
  if (chosen.subject.empty()) chosen.subject = last_game();
  if (chosen.at && needs_no_window(chosen))
    throw Error("--at is for the window; --ticks stops a check early", Location{});
  Files files;
  const auto replay = open_recording(files, chosen, library);
  check_outputs(chosen, files, *replay->rewind().assets);
  chosen.seed = replay->seed();
  if (needs_no_window(chosen)) return verify(*replay, chosen, library);

  const os::DisplayConnection display;
  if (const auto& obstacle = display.obstacle()) {
    tell(fmt::format("troupe: there is no display ({}), so the recording is checked, as with --verify", *obstacle));
    return verify(*replay, chosen, library);
  }
  Screening screening(*replay, chosen, library);
  show_in_window(display, screening.playable());
  return screening.finish();
}

}  // namespace troupe::app
