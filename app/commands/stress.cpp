// troupe stress: times a crowd, shows it, or finds how large it can be.
#include <fmt/format.h>

#include "commands/commands.hpp"
#include "console/console.hpp"
#include "playback/media.hpp"
#include "trials/limit_search.hpp"
#include "trials/trial.hpp"
#include "window/window.hpp"

namespace troupe::app {
namespace {

constexpr Tick usual_ticks = 300;
constexpr Tick ticks_of_each_try = 120;
constexpr Int first_try = 1000;

/// Returns the exit status.
int report(Trial& trial, const Options& options, const Library& library, std::optional<Int> limit = {}) {
  const Measurements measured = trial.measure();
  Session& session = trial.session();
  if (!options.screenshot.empty()) {
    const auto media = load_stress_media(session.scene(), library.data_folder);
    save_screenshot(session.world().output().render, *media, options.screenshot);
  }
  if (!options.json) session.print(to_table(measured));
  tools::Json figures = to_json(measured);
  if (limit) figures.set("limit", *limit);
  const int status = session.finish(figures);
  for (const std::string& complaint : complaints(measured)) tell("troupe: wrong result: " + complaint);
  return measured.right() ? status : exit_failure;
}

int time_once(Options options, const Library& library) {
  options.ticks = options.ticks.value_or(usual_ticks);
  Trial trial(options, library);
  trial.session().run();
  return report(trial, options, library);
}

/// A crowd holds 60 Hz if 99 ticks in 100 fit into a sixtieth of a second. The report is of the largest that did.
int find_limit(Options options, const Library& library) {
  options.ticks = options.ticks.value_or(ticks_of_each_try);
  const auto holds = [&](Int objects) {
    if (interrupted()) return false;
    options.objects = objects;
    Trial trial(options, library);
    trial.session().run();
    const double p99 = trial.tick_times().p99;
    const bool held = p99 <= 1000.0 / ticks_per_second && !interrupted();
    tell(fmt::format("{:>11} objects: p99 {:.2f} ms, {}", grouped(objects), p99, held ? "holds" : "too slow"));
    return held;
  };
  const Int limit = largest_that_holds(options.objects.value_or(first_try), largest_crowd, holds);
  if (interrupted()) return exit_failure;
  options.objects = std::max<Int>(limit, 1);
  Trial trial(options, library);
  trial.session().run();
  const int status = report(trial, options, library, limit);
  if (!options.json) show(fmt::format("\n{} objects hold {} ticks a second\n", grouped(limit), ticks_per_second));
  return status;
}

/// A workload can check only a crowd that it has had from the start, so a new size is a new trial.
class WatchedTrials {
 public:
  WatchedTrials(Options options, const Library& library) : options_(std::move(options)), library_(library) {
    options_.world.drawing = true;
  }

  int show(const os::DisplayConnection& display) {
    show_in_window(display, begin(), [this] { return resized() ? std::optional(resize()) : std::nullopt; });
    return report(*trial_, options_, library_);
  }

 private:
  Playable begin() {
    Session& session = trial_.emplace(options_, library_).session();
    wanted_ = trial_->objects();
    return {.world = session.world(),
            .media = load_stress_media(session.scene(), library_.data_folder),
            .over = [this, &session] { return session.over() || resized(); },
            .step = [&session] { session.step(); },
            .point = [&session](const MouseEvent& event) { session.point(event); },
            .graph = true,
            .caption = fmt::format("{}: {} objects. Up: more. Down: fewer.", options_.subject, grouped(wanted_)),
            .hear = [this](std::string_view command) { hear(command); }};
  }

  void hear(std::string_view command) {
    if (command == "more") wanted_ = std::min(wanted_ * 2, largest_crowd);
    if (command == "fewer") wanted_ = std::max<Int>(wanted_ / 2, 1);
  }

  bool resized() const { return wanted_ != trial_->objects(); }

  Playable resize() {
    const std::optional<Int> before = std::exchange(options_.objects, wanted_.load());
    tell(fmt::format("starting again with {} objects", grouped(wanted_)));
    try {
      return begin();
    } catch (const Error& error) {
      tell(fmt::format("{}\nthe size stays as it was", error.what()));
      options_.objects = before;
      return begin();
    }
  }

  Options options_;
  const Library& library_;
  std::optional<Trial> trial_;
  std::atomic<Int> wanted_ = 0;
};

}  // namespace

int stress_command(const Options& options, const Library& library) {
  Options chosen = options;
  if (chosen.subject.empty()) chosen.subject = "skirmish";
  if (chosen.find_limit) return find_limit(chosen, library);
  if (!chosen.window) return time_once(chosen, library);

  const os::DisplayConnection display;
  if (const auto& obstacle = display.obstacle()) {
    tell(fmt::format("troupe: there is no display ({}), so the crowd runs unseen", *obstacle));
    chosen.window = false;
    return time_once(chosen, library);
  }
  return WatchedTrials(chosen, library).show(display);
}

}  // namespace troupe::app
