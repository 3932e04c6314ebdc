#include "match/match.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <troupe/introspection.hpp>
#include <troupe/random.hpp>
#include <troupe/tools/inspection.hpp>

#include "console/console.hpp"

namespace troupe::app {
namespace {

constexpr Tick most_ticks_in_a_beat = 120;
constexpr std::size_t most_keys_waiting = 1024;

Scene seated_scene(Replay& packed) {
  Scene scene = packed.rewind();
  if (scene.seats.size() < 2) {
    throw Error("to be played online, a scene needs two to four [[seat]] tables", {scene.file.generic_string()});
  }
  if (!packed.limits_held().empty()) {
    tell(fmt::format("warning: online, limits are held at ten times their defaults ({})",
                     fmt::join(packed.limits_held(), ", ")));
  }
  return scene;
}

InputFile keys_from(const std::string& file) {
  InputFile input = file.empty() ? InputFile() : InputFile(file);
  if (input.uses_mouse()) throw Error("the pointer does not travel in an online game; only commands do", {file});
  return input;
}

Options for_confirmed_world(Options options, std::uint64_t seed) {
  options.seed = seed;
  options.input.clear();
  return options;
}

}  // namespace

Match::Match(std::string_view packed_scene, const Library& library, Options options, SeatNumber seat)
    : Match(Replay(packed_scene, "the host's scene", library), std::move(options), seat) {}

Match::Match(Replay&& packed, Options options, SeatNumber seat)
    : seat_(seat),
      last_(options.ticks.value_or(forever)),
      script_(keys_from(options.input)),
      session_(seated_scene(packed), for_confirmed_world(options, packed.seed())),
      seating_(session_.scene()) {
  if (!seat) return;
  if (*seat >= seating_.logs.size()) throw Error("the host has offered a seat that its scene lacks", {});
  tell_warnings(script_.misspelt(session_.scene(), Files(session_.scene().sources.files)));
  tell_warnings(script_.warn_of_names(
      [&](const std::string& name) { return seating_.receiver(*seat, name) == nullptr; },
      "is not this seat's to name, so its input is dropped; online, name an object as the key bindings do"));
  why_lockstep_ = introspection::obstacle_to_checkpoints(session_.scene());
  options.seed = packed.seed();
  if (why_lockstep_.empty()) prediction_.emplace(session_.scene(), options.seeded_world());
}

void Match::press(const std::string& object, const Command& command) {
  const Move move{0, object, command.name, command.pressed};
  if (!seat_ || !move.fits() || seating_.receiver(*seat_, object) == nullptr) return;
  if (keys_waiting_.size() < most_keys_waiting) keys_waiting_.push_back(move);
}

void Match::release_keys() {
  if (!seat_) return;
  for (const Move& key : seating_.logs[*seat_].keys_held()) press(key.object, {key.command, false});
}

void Match::add_input(std::size_t seat, const InputRun& run) {
  first_wrong_ = std::min(first_wrong_, seating_.logs.at(seat).add(run));
}

void Match::beat(Tick delay, bool hold) {
  if (over()) return;
  close_input_through(present_ + delay + (hold ? 0 : 1));
  const Tick next = hold ? present_ : next_present(delay);
  // The first input cannot have come yet, and at the last tick there is no more to play.
  if (!hold && next == present_ && present_ > 0 && present_ < last_) ++figures_.stalled_ticks;
  const bool is_leap = next > present_ + 2;
  sounds_.clear();
  present_ = next;
  confirm_through(std::min(seating_.settled(), present_));
  if (prediction_) predict();
  if (is_leap) sounds_.clear();
}

void Match::close_input_through(Tick tick) {
  if (!seat_) return;
  for (Tick open = seating_.logs[*seat_].known() + 1; open <= tick; ++open) {
    const auto [first, last] = script_.commands().equal_range(open);
    for (auto line = first; line != last; ++line) press(line->second.first, line->second.second);
    InputRun run{open - 1, 1};
    for (; !keys_waiting_.empty() && run.moves.size() < Move::most_in_a_tick; keys_waiting_.pop_front()) {
      run.moves.emplace_back(std::move(keys_waiting_.front())).tick = open;
    }
    add_input(*seat_, run);
  }
}

/// Whoever is far behind, as a latecomer is, takes several ticks at a time.
Tick Match::next_present(Tick delay) const {
  const Tick settled = seating_.settled();
  const Tick stride = std::clamp<Tick>((settled - present_ - delay) / 4, 1, most_ticks_in_a_beat);
  const Tick furthest = settled + (prediction_ ? longest_rollback : 0);
  return std::max(present_, std::min({present_ + stride, furthest, last_}));
}

void Match::confirm_through(Tick tick) {
  World& world = session_.world();
  while (confirmed() < tick && !over()) {
    seating_.feed(world);
    session_.step();
    digest_ = Random::mix(digest_ + tools::deep_digest(world));
    for (std::size_t place = 0; place < check_bytes; ++place) checks_ += char(digest_ >> 8 * place);
    if (!prediction_) std::ranges::copy(world.output().effects, std::back_inserter(sounds_));
  }
}

void Match::predict() {
  try {
    const Tick undone = prediction_->undo_from(std::exchange(first_wrong_, forever));
    figures_.rollbacks += undone > 0 ? 1 : 0;
    figures_.longest_rollback = std::max(figures_.longest_rollback, undone);
    prediction_->play_to(present_, seating_);
    std::ranges::copy(prediction_->take_sounds(), std::back_inserter(sounds_));
  } catch (const Error& obstacle) {
    why_lockstep_ = obstacle.what();
    prediction_.reset();
    present_ = confirmed();
  }
}

}  // namespace troupe::app
