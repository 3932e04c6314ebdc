#include "session/session.hpp"

#include <cstring>

#include <fmt/core.h>

#include <troupe/tools/inspection.hpp>

#include "console/console.hpp"
#include "session/bot.hpp"

namespace troupe::app {
namespace {

WorldOptions world_options(const Options& options, const InputFile& input) {
  WorldOptions world = options.seeded_world();
  world.drawing = world.drawing || input.uses_mouse();
  return world;
}

}  // namespace

Session::Session(Scene scene, const Options& options)
    : scene_(std::move(scene)),
      options_(options),
      input_(options.input.empty() ? InputFile() : InputFile(options.input)),
      store_(scene_, options),
      world_(scene_, world_options(options, input_)),
      outputs_(world_, scene_, options) {
  tell_warnings(scene_.warnings);
  tell_warnings(input_.misspelt(scene_));
  if (options.autoplay && bot_of(scene_, options) == Bot::none) tell("warning: this scene has no bot for --autoplay");
}

Session::Session(Replay& replay, const Options& options) : Session(replay.rewind(), options) {
  replay_ = &replay;
  options_.ticks = std::min(options.ticks.value_or(forever), replay.length());
}

bool Session::over() const {
  const bool out_of_ticks = world_.snapshot().tick() >= options_.ticks.value_or(forever);
  const bool diverged = replay_ != nullptr && replay_->divergence();
  return world_.ended() || out_of_ticks || diverged || interrupted() || output_errno_ != 0;
}

/// A window ticks on when all is still, and so does its recording.
bool Session::has_more() const { return !over() && (replay_ != nullptr || !world_.still()); }

void Session::step() {
  before_tick();
  world_.step();
  after_tick();
}

void Session::run() {
  if (!has_more()) return;
  before_tick();
  world_.run([&] {
    after_tick();
    if (!has_more()) return false;
    before_tick();
    return true;
  });
}

void Session::reload(Scene scene) {
  world_.reload(scene);
  tell_warnings(scene.warnings);
  // The hooks of the packages go on, with whatever they remember.
  scene.after_tick = std::move(scene_.after_tick);
  scene_ = std::move(scene);
  ++reloads_;
  outputs_.reloaded(scene_);
  crashes_.count_repeats();
}

void Session::rewind() {
  Scene opening = replay_->rewind();
  world_ = World(opening, world_options(options_, input_));
  scene_ = std::move(opening);
  reloads_ = 0;
  time_in_ticks_ = {};
}

void Session::before_tick() {
  input_.feed(world_, mouse_);
  mouse_.feed(world_, *scene_.assets);
  if (std::optional<Scene> reloaded = replay_ != nullptr ? replay_->before_tick(world_) : std::nullopt) {
    scene_ = std::move(*reloaded);
    ++reloads_;
  }
  outputs_.before_tick();
  watchdog_.tick_begins(world_);
  tick_began_ = Clock::now();
}

void Session::after_tick() {
  time_in_ticks_ += Clock::now() - tick_began_;
  watchdog_.tick_ends();
  if (replay_ != nullptr) replay_->after_tick(world_);
  outputs_.after_tick();
  store_.after_tick(world_);
  if (world_.snapshot().tick() <= last_reported_) return;
  ++last_reported_;
  const TickOutput& output = world_.output();
  if (!output.printed.empty()) print(output.printed);
  for (const std::string& warning : output.warnings) tell("warning: " + warning);
  crashes_.report(output.crashes);
  for (const auto& hook : scene_.after_tick) hook(world_);
}

void Session::print(std::string_view text) {
  if (!show(text)) output_errno_ = errno;
}

int Session::finish(const tools::Json& figures) {
  const bool outputs_complete = outputs_.finish();
  const bool store_kept = store_.finish(world_);
  crashes_.count_repeats();
  for (const Problem& warning : input_.unheard()) tell(to_string(warning));
  const Totals totals = world_.totals();
  const double milliseconds = std::chrono::duration<double, std::milli>(time_in_ticks_).count();
  const double ms_per_tick = milliseconds / static_cast<double>(std::max<Tick>(totals.ticks, 1));
  if (options_.json) {
    tools::Json summary = tools::Json::object({{"ticks", totals.ticks},
                                               {"objects", totals.objects},
                                               {"messages", totals.messages},
                                               {"skipped", totals.skipped},
                                               {"dead_letters", totals.dead_letters},
                                               {"crashes", totals.crashes},
                                               {"seed", options_.seeded_world().seed},
                                               {"hash", fmt::format("{:016x}", world_.hash())},
                                               {"ms_per_tick", std::round(ms_per_tick * 1e6) / 1e6}});
    if (options_.digest) summary.set("digest", fmt::format("{:016x}", tools::deep_digest(world_)));
    summary.set_all(figures);
    print(summary.text() + '\n');
  } else {
    tell(fmt::format("ticks {}, objects {}, messages {}, dead letters {}, crashes {}; {:.3f} ms a tick", totals.ticks,
                     totals.objects, totals.messages, totals.dead_letters, totals.crashes, ms_per_tick));
  }
  // A reader that has seen enough, such as `head`, is no failure.
  const bool output_lost = output_errno_ != 0 && output_errno_ != EPIPE;
  if (output_lost) tell(fmt::format("troupe: cannot write the output: {}", std::strerror(output_errno_)));
  // A replay that crashes just as its run did has done its job.
  const bool crashed = totals.crashes > 0 && replay_ == nullptr;
  return crashed || output_lost || !outputs_complete || !store_kept ? exit_failure : 0;
}

}  // namespace troupe::app
