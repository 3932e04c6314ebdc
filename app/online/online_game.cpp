#include "online/online_game.hpp"

#include <random>

#include <fmt/format.h>

#include "console/console.hpp"
#include "online/words.hpp"
#include "outputs/output_file.hpp"
#include "peers/guest.hpp"
#include "peers/host.hpp"
#include "playback/media.hpp"
#include "sealing/sealed_wire.hpp"
#include "session/installed_mods.hpp"
#include "sockets/sockets.hpp"

namespace troupe::app {
namespace {

constexpr Tick opening_notice_ticks = Tick{5} * ticks_per_second;

}  // namespace

OnlineGame::OnlineGame(Options options, const Library& library)
    : options_(std::move(options)), data_folder_(library.data_folder), address_(options_.subject) {
  options_.keep_game = true;
  options_.keep_store = is_host() && !options_.headless && !options_.autoplay;
  options_.world.drawing = !options_.headless;
  if (is_host()) {
    host(library);
    return;
  }
  check_outputs(options_, Files(), {});
  if (!options_.input.empty()) InputFile{options_.input};  // So that a mistake in it troubles no host.
  const MatchKey key(options_.code);
  auto wire = std::make_unique<SealedWire>(dial_host(address_, key.room), key, SealedWire::Side::guest);
  peer_ = std::make_unique<Guest>(std::move(wire), make_token(), library, options_, TROUPE_VERSION);
}

void OnlineGame::host(const Library& library) {
  if (options_.code.empty()) options_.code = make_code();
  const MatchKey key(options_.code);
  Library online = with_installed_mods(library);
  online.launch["online"] = "";
  Files files;
  Scene scene = load_scene(files, find_scene(options_.subject, online), online);
  tell_warnings(scene.warnings);
  files.start_copying();
  tell_warnings(unbound_in_seats(
      scene, load_bindings(files, {data_folder_ / shipped_controls}, scene.controls, scene.controls_named_at)));
  scene.sources.files.merge(files.stop_copying());
  check_outputs(options_, files, *scene.assets);
  const StoreKeeper loads_the_store(scene, options_);
  if (!options_.seed && !options_.headless && options_.input.empty()) options_.seed = std::random_device()();

  auto [wire, address] = options_.relay.empty() ? listen_for_guests(options_.listen, key.room)
                                                : listen_through_relay(options_.relay, key.room);
  address_ = std::move(address);
  peer_ =
      std::make_unique<Host>(std::make_unique<SealedWire>(std::move(wire), key, SealedWire::Side::host),
                             Recorder::pack(scene, options_.seeded_world().seed), library, options_, TROUPE_VERSION);
}

std::string OnlineGame::invitation() const {
  const bool is_one_word = code().find_first_of(" \t\"$&()*;<>?\\`|!#") == std::string::npos;
  return fmt::format("{0} join {1} --code {3}{2}{3}", options_.program, address_, code(), is_one_word ? "" : "'");
}

void OnlineGame::beat() {
  peer_->beat(std::chrono::duration_cast<Time>(Clock::now().time_since_epoch()));
  tell_changes();
}

void OnlineGame::tell_changes() {
  if (is_host() && peer_->admission() == Admission::admitted && !std::exchange(has_invited_, true)) {
    tell(fmt::format("code: {}\nto join, a friend runs: {}", code(), invitation()));
  }
  const Match* match = peer_->match();
  if (match != nullptr && !match->why_lockstep().empty() && !std::exchange(told_of_lockstep_, true)) {
    tell("playing in lockstep, with no rollback, as " + match->why_lockstep());
  }
  const std::string now = standing_of(*peer_);
  if (std::exchange(last_told_, now) != now) tell(now);
}

std::vector<Notice> OnlineGame::notices() const {
  const Peer::Status& status = peer_->status();
  const Match& match = *peer_->match();
  std::vector<Notice> notices{{.text = fmt::format("{} ms", status.ping), .trouble = false, .is_footnote = true}};
  if (std::ranges::count(status.seats, Presence::silent) > 0 && !status.ending) {
    const auto left = std::chrono::ceil<std::chrono::seconds>(Peer::silence_borne - status.silence).count();
    notices.push_back({standing_of(*peer_) + (status.silence > Peer::silence_shown ? fmt::format(" ({})", left) : "")});
  } else if (status.ending || match.present() < opening_notice_ticks) {
    notices.push_back({standing_of(*peer_), false});
    if (!match.why_lockstep().empty()) notices.push_back({"In lockstep, as " + match.why_lockstep(), false});
  }
  return notices;
}

Playable OnlineGame::playable() {
  Match& match = *peer_->match();
  const auto beat_and_move = [this, &match] {
    const Tick before = match.present();
    if (interrupted()) peer_->leave();
    beat();
    return match.present() != before;
  };
  return {.world = match.session().world(),
          .media = load_online_media(match.session().scene(), data_folder_, options_.controls),
          .over = [this] { return peer_->status().done; },
          .press = std::bind_front(&Match::press, &match),
          .point = [](const MouseEvent&) {},
          .live = LiveControls{.beat = beat_and_move,
                               .picture = std::bind_front(&Match::picture, &match),
                               .take_sounds = std::bind_front(&Match::take_sounds, &match),
                               .notices = std::bind_front(&OnlineGame::notices, this)}};
}

void OnlineGame::play_out() {
  Metronome metronome(Clock::now(), tick_length, most_ticks_caught_up);
  while (!peer_->status().done) {
    if (interrupted()) peer_->leave();
    beat();
    std::this_thread::sleep_until(metronome.next(Clock::now()));
  }
}

int OnlineGame::finish() {
  peer_->leave();
  play_out();
  const Peer::Status& status = peer_->status();
  Match* match = peer_->match();
  int outcome = 0;
  if (match != nullptr) {
    const std::filesystem::path recording = match->session().recording();
    const auto [rollbacks, longest_rollback, stalled_ticks] = match->figures();
    if (status.started) {
      outcome = match->session().finish(tools::Json::object({{"rollbacks", rollbacks},
                                                             {"longest_rollback", longest_rollback},
                                                             {"stalled_ticks", stalled_ticks},
                                                             {"delay", peer_->delay()},
                                                             {"ping", status.ping}}));
    } else if (std::error_code ignored; is_regular_file(recording, ignored)) {
      remove(recording, ignored);  // There has been no game.
    }
    if (status.ending.why == Ending::Why::differed && !recording.empty()) {
      tell("this side's recording is " + recording.generic_string());
    }
  }
  if (status.failure) return status.failure->is_users_mistake ? exit_bad_input : exit_failure;
  const bool ended_badly = status.ending.why == Ending::Why::lost || status.ending.why == Ending::Why::differed;
  return ended_badly ? exit_failure : outcome;
}

}  // namespace troupe::app
