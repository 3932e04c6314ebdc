#include "session/session.hpp"

#include <cerrno>
#include <cmath>
#include <cstring>

#include <fmt/format.h>

#include <troupe/tools/inspection.hpp>

#include "console/console.hpp"
#include "input/signals.hpp"
#include "os/process.hpp"
#include "session/bot.hpp"

namespace troupe::app {

Session::Session(Scene scene, const Options& options, Replay* resumed)
    : options_(options),
      input_(options.input.empty() ? InputFile() : InputFile(options.input)),
      store_(scene, options),
      hooks_(std::move(scene.after_tick)),
      newest_(std::make_shared<const Scene>(std::move(scene))),
      scene_(resumed != nullptr ? std::make_shared<const Scene>(resumed->rewind()) : newest_),
      world_(*scene_, world_options()),
      outputs_(world_, *scene_, options),
      replay_(resumed),
      settled_(resumed != nullptr ? resumed->length() : 0) {
  tell_warnings(newest_->warnings);
  tell_warnings(input_.misspelt(*newest_));
  if (options.autoplay && bot_of(*scene_, options) == Bot::none) tell("warning: this scene has no bot for --autoplay");
  if (options.keep_history) take_.emplace(scene_);
  if (options.keep_history) opening_ = moment_with({});
}

Session::Session(Replay& replay, const Options& options) : Session(replay.rewind(), options) {
  replay_ = &replay;
  options_.ticks = std::min(options.ticks.value_or(forever), replay.length());
  take_.reset();
  opening_ = moment_with({});
}

WorldOptions Session::world_options() const {
  WorldOptions world = options_.seeded_world();
  world.drawing = world.drawing || input_.uses_mouse();
  return world;
}

bool Session::over() const {
  const bool out_of_ticks = tick() >= options_.ticks.value_or(forever);
  const bool diverged = is_replay() && replay_->divergence();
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
  auto loaded = std::make_shared<const Scene>(std::move(scene));
  if (tick() >= settled_) adopt(loaded);
  newest_ = std::move(loaded);
  tell_warnings(newest_->warnings);
  crashes_.count_repeats();
}

void Session::adopt(const std::shared_ptr<const Scene>& scene) {
  for (const auto& [package, revision] : scene->sources.revisions) {
    const auto played = scene_->sources.revisions.find(package);
    if (played == scene_->sources.revisions.end() || played->second == revision) continue;
    throw Error(fmt::format("this game began under an earlier release's rules of '{}'", package), {});
  }
  world_.reload(*scene);
  scene_ = scene;
  outputs_.reloaded(*scene_);
}

void Session::before_tick() {
  if (tick() == 0) keep_moment();
  if (replay_ != nullptr) {
    feed_recording();
  } else {
    if (take_) follow_reloads();
    is_retaking() ? take_->feed(world_) : feed_new_input();
    keys_are_stale_ = is_retaking();
  }
  if (take_ && !is_retaking()) take_->add_tick(world_);
  outputs_.before_tick();
  watchdog_.tick_begins(world_);
  tick_began_ = Clock::now();
}

void Session::feed_recording() {
  std::optional<Scene> reloaded = replay_->before_tick(world_);
  if (!reloaded) return;
  scene_ = std::make_shared<const Scene>(std::move(*reloaded));
  outputs_.reloaded(*scene_);
  if (take_) take_->set_scene(tick() + 1, scene_);
}

void Session::feed_new_input() {
  if (keys_are_stale_) take_->release_keys(world_);
  for (const auto& [object, command] : std::exchange(keys_waiting_, {}))
    deliver(world_, object, command, takes_signals(*scene_));
  input_.feed(world_, mouse_, takes_signals(*scene_));
  mouse_.feed(world_, *scene_->assets);
}

void Session::after_tick() {
  time_in_ticks_ += Clock::now() - tick_began_;
  ++ticks_played_;
  watchdog_.tick_ends();
  if (replay_ != nullptr) replay_->after_tick(world_);
  outputs_.after_tick();
  keep_moment();
  if (tick() > settled_) report_tick();
  if (is_resuming() && (tick() == replay_->length() || replay_->divergence())) leave_recording();
  if (replay_ != nullptr || is_retaking()) return;
  for (const auto& hook : hooks_) hook(world_);
}

void Session::report_tick() {
  settled_ = tick();
  store_.after_tick(world_);
  const TickOutput& output = world_.output();
  if (!output.printed.empty()) print(output.printed);
  for (const std::string& warning : output.warnings) tell("warning: " + warning);
  crashes_.report(output.crashes);
}

void Session::print(std::string_view text) {
  if (!show(text)) output_errno_ = errno;
}

int Session::finish(const tools::Json& figures) {
  const bool outputs_complete = outputs_.finish();
  // A game that is not yet back where it was closed has an older store than the file.
  const bool store_kept = is_resuming() || store_.finish(world_);
  crashes_.count_repeats();
  for (const Problem& warning : input_.unheard()) tell(to_string(warning));
  const Totals totals = world_.totals();
  const World::SyncReport& sync = world_.sync_report();
  if (!sync.difference.empty()) tell("sync test: " + sync.difference);
  const double milliseconds = std::chrono::duration<double, std::milli>(time_in_ticks_).count();
  const double ms_per_tick = milliseconds / static_cast<double>(std::max<Tick>(ticks_played_, 1));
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
    if (options_.world.sync_test > 0) summary.set("resimulated_ticks", sync.resimulated_ticks);
    summary.set_all(figures);
    print(summary.text() + '\n');
  } else {
    tell(fmt::format("ticks {}, objects {}, messages {}, dead letters {}, crashes {}; {:.3f} ms a tick", totals.ticks,
                     totals.objects, totals.messages, totals.dead_letters, totals.crashes, ms_per_tick));
  }
  // A reader that has seen enough, such as `head`, is no failure.
  const bool output_lost = output_errno_ != 0 && !os::is_broken_pipe(output_errno_);
  if (output_lost) tell(fmt::format("troupe: cannot write the output: {}", std::strerror(output_errno_)));
  // A replay that crashes just as its run did has done its job.
  const bool failed = (totals.crashes > 0 && !is_replay()) || !sync.difference.empty();
  return failed || output_lost || !outputs_complete || !store_kept ? exit_failure : 0;
}

}  // namespace troupe::app
