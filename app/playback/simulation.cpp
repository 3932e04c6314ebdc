#include "playback/simulation.hpp"

#include <utility>

namespace troupe::app {
namespace {

constexpr std::size_t most_sounds_waiting = 256;
constexpr std::size_t most_requests_waiting = 16;
constexpr auto reload_interval = std::chrono::milliseconds(250);

}  // namespace

Simulation::Simulation(Playable playable)
    : playable_(std::move(playable)),
      transport_(playable_.replay ? playable_.replay->length : forever, playable_.past.has_value()),
      observer_(playable_.world) {
  if (playable_.replay && playable_.replay->opens_at) transport_.step(*playable_.replay->opens_at);
  frames_.draft().media = playable_.media;
  frames_.publish();
  thread_ = std::thread([this] {
    try {
      prepare();
      playable_.live ? play_live() : play();
    } catch (...) {
      failure_ = std::current_exception();
    }
    over_ = true;
  });
}

Simulation::~Simulation() { stop_thread(); }

void Simulation::post(std::function<void(World&)> job) {
  const std::scoped_lock lock(mutex_);
  jobs_.push_back(std::move(job));
}

void Simulation::post(std::string object, Command command) {
  post([this, object = std::move(object), command = std::move(command)](World&) { playable_.press(object, command); });
}

void Simulation::post(MouseEvent event) {
  post([this, event = std::move(event)](World&) { playable_.point(event); });
}

void Simulation::attend_to(Interest interest) {
  const std::scoped_lock lock(mutex_);
  interest_ = std::move(interest);
}

std::vector<WindowRequest> Simulation::take_requests() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(requests_, {});
}

std::vector<audio::Effect> Simulation::take_sounds(const Media& media) {
  const std::scoped_lock lock(mutex_);
  if (sounds_media_.get() != &media) return {};
  return std::exchange(sounds_, {});
}

void Simulation::finish() {
  stop_thread();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Simulation::stop_thread() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  woken_.notify_one();
  if (thread_.joinable()) thread_.join();
}

void Simulation::prepare() {
  while (playable_.prepare && !playable_.over() && rest_until(Clock::now())) {
    const std::optional<std::string> progress = playable_.prepare();
    note_progress();
    if (!progress) return;
    publish({{*progress, false}});
  }
}

void Simulation::play() {
  Clock::time_point due = Clock::now();
  metronome_ = {due, tick_length, most_ticks_caught_up};
  for (bool changed = false; !playable_.over() && rest_until(due); due = metronome_.next(Clock::now())) {
    const Tick goal = transport_.goal();
    changed |= jump_towards(goal);
    changed |= observer_.attend_to(interest());
    changed |= play_towards(goal, due);
    // During a seek the last picture stays up.
    if (!transport_.status().sought && std::exchange(changed, false)) publish(notices());
  }
}

void Simulation::play_live() {
  const LiveControls& live = *playable_.live;
  Clock::time_point due = Clock::now();
  Metronome metronome(due, tick_length, most_ticks_caught_up);
  for (; !playable_.over() && rest_until(due); due = metronome.next(Clock::now())) {
    observer_.attend_to(interest());
    run_jobs();
    const Tick before = tick();
    // A picture that stands still keeps its time, or its figures would slide from the tick before all over again.
    if (live.beat()) last_due_ = due;
    if (tick() > before) {
      observer_.after_tick();
      for (const Crash& crash : playable_.world.output().crashes) notices_.crashed(crash);
    }
    transport_.set_paused(false);
    note_progress();
    pass_on(live.take_sounds());
    publish(notices());
  }
}

/// Breaks off now and then, to hear whether the goal still stands. Returns false if there was nothing to play.
bool Simulation::play_towards(Tick goal, Clock::time_point due) {
  const Tick from = tick();
  const bool audible = goal <= from + 1 || !transport_.status().sought;
  const Clock::time_point deadline = Clock::now() + 2 * tick_length;
  while (tick() < goal) {
    play_tick(due);
    if (audible) pass_on(playable_.world.output().effects);
    if (audible) hear_requests();
    if (playable_.over() || playable_.world.ended() || Clock::now() > deadline) break;
  }
  return tick() > from;
}

void Simulation::play_tick(Clock::time_point due) {
  const bool has_stood_still = due - busy_until_ > metronome_.period();
  if (playable_.reload && (has_stood_still || due - last_reload_ >= reload_interval)) {
    try_reload();
    last_reload_ = std::max(due, Clock::now());  // On a slow disk, looking must not be all that gets done.
  }
  run_jobs();
  playable_.step();
  last_due_ = due;
  busy_until_ = std::max(due, Clock::now());
  observer_.after_tick();
  for (const Crash& crash : playable_.world.output().crashes) notices_.crashed(crash);
  note_progress();
}

/// Returns false if the way there is to play on.
bool Simulation::jump_towards(Tick goal) {
  const auto& past = playable_.past;
  if (!past || (goal >= tick() && !(transport_.status().sought && past->has_shortcut_to(goal)))) return false;
  run_jobs();  // Keys that came before the jump are no part of what follows it.
  observer_.attend_to({});
  past->go_towards(goal);
  notices_.forget_crashes();
  for (const Crash& crash : playable_.world.output().crashes) notices_.crashed(crash);
  note_progress();
  return true;
}

void Simulation::note_progress() {
  if (playable_.past) playable_.media = playable_.past->media();
  transport_.reached(tick(), playable_.world.ended(), playable_.past ? playable_.past->furthest() : tick());
}

Interest Simulation::interest() {
  const std::scoped_lock lock(mutex_);
  return interest_;
}

bool Simulation::rest_until(Clock::time_point due) {
  std::unique_lock lock(mutex_);
  return !woken_.wait_until(lock, due, [this] { return stopping_; });
}

void Simulation::run_jobs() {
  std::unique_lock lock(mutex_);
  const auto jobs = std::exchange(jobs_, {});
  lock.unlock();
  for (const auto& job : jobs) job(playable_.world);
}

void Simulation::try_reload() {
  try {
    if (playable_.reload()) notices_.reloaded(tick());
  } catch (const Error& error) {
    notices_.reload_failed(error.what());
  }
}

std::vector<Notice> Simulation::notices() const {
  std::vector<Notice> all = playable_.live ? playable_.live->notices() : std::vector<Notice>();
  if (!playable_.caption.empty()) all.push_back({playable_.caption, false});
  const std::string trouble = playable_.replay ? playable_.replay->trouble() : "";
  if (!trouble.empty()) all.push_back({trouble});
  const Transport::Status status = transport_.status();
  if (!playable_.replay && status.furthest > status.tick) {
    all.push_back({"The same input plays again, until you press a key of the game.", false});
  }
  for (Notice& notice : notices_.showing(tick(), status.goes_back)) all.push_back(std::move(notice));
  return all;
}

void Simulation::publish(std::vector<Notice> notices) {
  Frame& frame = frames_.draft();
  // A copy, as the mouse picks from the world's own list before the next tick.
  frame.list = playable_.live ? playable_.live->picture() : playable_.world.output().render;
  frame.clipping = playable_.live && playable_.live->clipping ? playable_.live->clipping() : "";
  frame.media = playable_.media;
  frame.notices = std::move(notices);
  frame.last_crash = notices_.last_crash();
  frame.due = last_due_;
  frame.length =
      std::chrono::duration_cast<Clock::duration>(metronome_.period() / std::min(transport_.status().speed, 1.0));
  frame.sight = observer_.look();
  frames_.publish();
}

/// Frames may be skipped, so sounds cannot travel in them.
void Simulation::pass_on(const std::vector<audio::Effect>& sounds) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(sounds_media_, playable_.media) != playable_.media) sounds_.clear();
  for (const audio::Effect& sound : sounds) {
    if (sounds_.size() < most_sounds_waiting && std::ranges::count(sounds_, sound) == 0) sounds_.push_back(sound);
  }
}

void Simulation::hear_requests() {
  if (!playable_.may_ask) return;
  const bool is_answered = transport_.status().furthest > tick();  // Earlier input is being played again.
  Tick frozen = 0;
  for (const WindowRequest& request : playable_.world.output().requests) {
    if (const auto* pace = std::get_if<window_request::Pace>(&request)) {
      metronome_.set_period(tick_length * 100 / std::clamp<Int>(pace->percent, window_request::Pace::slowest, 100));
    } else if (const auto* freeze = std::get_if<window_request::Freeze>(&request)) {
      frozen = std::max(frozen, std::min(freeze->sixtieths, ticks_per_second));
    } else if (const std::scoped_lock lock(mutex_); !is_answered && requests_.size() < most_requests_waiting) {
      requests_.push_back(request);
    }
  }
  metronome_.put_off(tick_length * frozen);
}

}  // namespace troupe::app
