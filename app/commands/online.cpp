// troupe host and troupe join: an online game, in a window or with none.
#include <fmt/format.h>

#include "commands/commands.hpp"
#include "console/console.hpp"
#include "online/lobby.hpp"
#include "window/window.hpp"

namespace troupe::app {
namespace {

int play_headless(Options options, const Library& library) {
  options.headless = true;
  OnlineGame game(std::move(options), library);
  game.play_out();
  return game.finish();
}

int play_online(const Options& options, const Library& library) {
  if (options.headless) return play_headless(options, library);
  const os::DisplayConnection display;
  if (const auto& obstacle = display.obstacle()) {
    tell(fmt::format("troupe: there is no display ({}), so this side plays with no keys, as with --headless",
                     *obstacle));
    return play_headless(options, library);
  }
  Lobby lobby(std::make_unique<OnlineGame>(options, library), options, library);
  if (const std::optional<Playable> first = lobby.next()) show_in_window(display, *first, [&] { return lobby.next(); });
  return lobby.finish();
}

}  // namespace

int host_command(const Options& options, const Library& library) {
  if (options.listen.empty() && options.relay.empty()) {
    throw Error("say where guests are to call: --listen 0.0.0.0:7460 for this machine, or --relay ADDRESS:PORT", {});
  }
  Options chosen = options;
  if (chosen.subject.empty()) chosen.subject = "versus";
  return play_online(chosen, library);
}

int join_command(const Options& options, const Library& library) { return play_online(options, library); }

}  // namespace troupe::app
