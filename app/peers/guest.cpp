#include "peers/guest.hpp"

#include <fmt/format.h>

namespace troupe::app {
namespace {

constexpr Time time_to_be_welcomed{10'000};
constexpr Time time_for_goodbye{500};
/// A host that has seen the last tick confirmed does not stay for long.
constexpr Time silence_after_last_tick{5000};
constexpr std::size_t largest_scene = 64 << 20;
/// A watcher stays this far behind, so that a late packet does not show.
constexpr Tick watchers_cushion = 8;

Peer::Failure why_not_welcomed(Admission admission) {
  switch (admission) {
    case Admission::wrong_code: return {"that is not the host's code", true};
    case Admission::no_room: return {"the relay knows no match with that code", true};
    case Admission::other_release: return {"the other side has another release of Troupe; both need the same", true};
    case Admission::full: return {"there is no room for another connection"};
    case Admission::admitted: return {"the host does not answer"};
    default:
      return {
          "nothing answers at that address. Check it, and that the host is waiting. If the host is behind a router, "
          "it must forward that UDP port, or host through a relay"};
  }
}

}  // namespace

Guest::Guest(std::unique_ptr<Wire> wire, std::string token, Library library, const Options& options,
             std::string release)
    : Peer(std::move(wire), options, std::move(release)),
      token_(std::move(token)),
      library_(std::move(library)),
      options_(options) {}

void Guest::beat(Time now) {
  now_ = now;
  if (!heard_at_) heard_at_ = now;
  for (const Wire::Event& event : wire_->poll(now)) hear(event);
  if (!ended_at_) welcome_ ? mind_the_silence() : keep_knocking();
  if (!ended_at_ && status_.started) play();
  if (!ended_at_ && status_.ending) ended_at_ = now;
  if (is_welcome_on_this_line_) send_report();
  wire_->flush();
  status_.done = ended_at_ && (!is_welcome_on_this_line_ || now - *ended_at_ > time_for_goodbye);
}

void Guest::leave() {
  if (ended_at_) return;
  status_.ending = {Ending::Why::left, std::size_t(welcome_ ? welcome_->seat : none_given),
                    match_ ? match_->confirmed() : 0};
  ended_at_ = now_;
}

void Guest::give_up(Failure failure) {
  if (ended_at_) return;
  status_.failure = std::move(failure);
  ended_at_ = now_;
}

void Guest::hear(const Wire::Event& event) {
  if (event.what == Wire::Event::What::opened) {
    line_ = event.line;
    is_welcome_on_this_line_ = false;
    wire_->send(line_, Delivery::reliable, encode<GuestPacket>(Hello{release_, token_, options_.watch, scene_.size()}));
  } else if (event.what == Wire::Event::What::closed) {
    if (event.line == line_) is_welcome_on_this_line_ = false;
  } else if (const auto packet = decode<HostPacket>(event.bytes); packet && event.line == line_ && !ended_at_) {
    heard_at_ = now_;
    std::visit([this](const auto& each) { take(each); }, *packet);
  }
}

void Guest::take(const Refusal& refusal) {
  switch (refusal.why) {
    case Refusal::Why::other_release:
      return give_up(
          {fmt::format("the host has Troupe {}, and this is {}; their rules may differ, so both need the same",
                       printable(refusal.release.substr(0, 40)), release_),
           true});
    case Refusal::Why::no_seat:
      return give_up(
          {"every seat is taken. You can watch; or if yours has just fallen silent, try again in three seconds"});
    case Refusal::Why::no_place_to_watch: return give_up({"there is no room for another watcher"});
    default: return give_up({"that match is over, or has gone on with another in this seat"});
  }
}

void Guest::take(const Welcome& welcome) {
  const bool is_as_before =
      !welcome_ || (welcome.seat == welcome_->seat && welcome.scene_bytes == welcome_->scene_bytes);
  if (!is_as_before) return give_up({"the seat has gone to another"});
  if (welcome.scene_bytes > largest_scene) return give_up({"the host's scene is too large"});
  if (!welcome_) welcome_ = welcome;
  is_welcome_on_this_line_ = true;
}

void Guest::take(const ScenePart& part) {
  if (!welcome_ || part.bytes.empty() || scene_.size() + part.bytes.size() > welcome_->scene_bytes) return;
  scene_ += part.bytes;
  status_.percent_fetched = Int(100 * scene_.size() / welcome_->scene_bytes);
  if (scene_.size() < welcome_->scene_bytes) return;
  if (welcome_->last_tick != none_given) options_.ticks = welcome_->last_tick;
  try {
    const SeatNumber seat = welcome_->seat == none_given ? SeatNumber() : std::size_t(welcome_->seat);
    match_ = std::make_unique<Match>(scene_, library_, options_, seat);
  } catch (const Error& error) {
    give_up({error.what(), true});
  }
}

void Guest::take(const HostReport& report) {
  if (!welcome_) return;
  gauge_.hear(report.timing, now_, match_ ? match_->present() : 0);
  status_.ping = Int(gauge_.round_trip());
  hosts_ending_ = report.ending;
  if (!match_ || report.seats.size() != match_->seating().logs.size()) return;
  status_.seats = report.seats;
  if (match_->seat()) status_.seats[*match_->seat()] = Presence::ready;
  status_.started |= report.started;
  checks_agreed_ = std::min(report.checks_agreed, match_->confirmed());
  for (std::size_t seat = 0; seat < std::min(report.inputs.size(), report.seats.size()); ++seat) {
    const InputRun& run = report.inputs[seat];
    if (seat == match_->seat()) input_acknowledged_ = run.after + run.ticks;
    if (seat != match_->seat() || !has_taken_seat_) match_->add_input(seat, run);
  }
}

void Guest::keep_knocking() {
  const bool is_final = admission() == Admission::wrong_code || admission() == Admission::other_release;
  if (is_final || now_ - *heard_at_ > time_to_be_welcomed) give_up(why_not_welcomed(admission()));
}

void Guest::mind_the_silence() {
  const Tick confirmed = match_ ? match_->confirmed() : 0;
  const bool is_through = status_.started && match_->over();
  status_.silence = now_ - *heard_at_;
  if (status_.silence > silence_shown && !status_.seats.empty()) status_.seats[0] = Presence::silent;
  // With all its input here, a finished match is played out.
  const bool plays_on = hosts_ending_.why == Ending::Why::finished && match_ && !is_through;
  if (hosts_ending_ && !plays_on) {
    status_.ending = hosts_ending_;
  } else if (is_through && status_.silence > silence_after_last_tick) {
    status_.ending = {Ending::Why::finished, 0, confirmed};
  } else if (status_.silence > silence_borne) {
    status_.ending = {Ending::Why::lost, 0, confirmed};
  }
}

void Guest::play() {
  const SeatNumber seat = match_->seat();
  if (!seat) return match_->beat(watchers_cushion);
  // Whoever had the seat before has pressed keys too, and those come first.
  if (!has_taken_seat_) {
    if (match_->seating().logs[*seat].known() < welcome_->seat_known) return;
    has_taken_seat_ = true;
    match_->release_keys();
  }
  const auto [delay, hold] = pacing_.next({&gauge_}, status_.seats.size() > 2 ? 2 : 1, !match_->why_lockstep().empty());
  match_->beat(delay, hold);
}

void Guest::send_report() {
  GuestReport report{gauge_.timing(now_, match_ ? match_->present() : 0), scene_.size(), ended_at_.has_value()};
  if (match_) {
    const std::vector<InputLog>& logs = match_->seating().logs;
    for (const InputLog& log : logs) report.known.push_back(log.known());
    if (has_taken_seat_) report.input = logs[*match_->seat()].run_after(input_acknowledged_, usual_moves_in_a_run);
    report.checks_after = checks_agreed_;
    report.checks = match_->checks().substr(std::size_t(checks_agreed_) * Match::check_bytes,
                                            most_checks_in_a_report * Match::check_bytes);
  }
  wire_->send(line_, Delivery::unreliable, encode<GuestPacket>(report));
}

}  // namespace troupe::app
