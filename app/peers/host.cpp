#include "peers/host.hpp"

#include <algorithm>

namespace troupe::app {
namespace {

constexpr Time time_for_hello{8000};
constexpr Time time_to_reach_relay{10'000};
constexpr Time time_for_relay_to_forget{25'000};  // A host of the same code that has crashed.
/// After which a newcomer may have the seat: as a rule, the same player in a new process.
constexpr Time silence_that_frees_a_seat{3000};
constexpr Time time_for_goodbyes{3000};
constexpr std::size_t scene_part_bytes = 16 << 10;
constexpr std::size_t most_scene_bytes_in_flight = 256 << 10;
constexpr int most_reports_in_a_beat = 64;
/// No honest guest's input is further ahead of the host's own.
constexpr Tick nearest_future = Match::longest_rollback + Match::longest_delay + 2;

}  // namespace

Host::Host(std::unique_ptr<Wire> wire, std::string packed_scene, const Library& library, const Options& options,
           std::string release)
    : Peer(std::move(wire), options, std::move(release)),
      scene_(std::move(packed_scene)),
      last_tick_(options.ticks.value_or(none_given)) {
  match_ = std::make_unique<Match>(scene_, library, options, 0);
  take_attendance();
}

void Host::beat(Time now) {
  now_ = now;
  for (Member& member : members_) member.reports_in_this_beat = 0;
  for (const Wire::Event& event : wire_->poll(now)) hear(event);
  take_attendance();
  if (status_.started && !status_.ending) play();
  for (Member& member : members_) {
    send_scene(member);
    send_report(member);
  }
  wire_->flush();
  status_.done = status_.ending && (members_.empty() || now - ended_at_ > time_for_goodbyes);

  mind_the_relay();
}

/// One that has once let it in is tried for as long as the match lasts.
void Host::mind_the_relay() {
  if (!began_at_) began_at_ = now_;
  was_admitted_ |= admission() == Admission::admitted;
  const Time patience = admission() == Admission::taken ? time_for_relay_to_forget : time_to_reach_relay;
  if (was_admitted_ || now_ - *began_at_ < patience) return;
  status_.failure = {admission() == Admission::taken           ? "that code is in use at the relay"
                     : admission() == Admission::full          ? "the relay is full"
                     : admission() == Admission::other_release ? "the relay is of another release of Troupe"
                                                               : "no relay answers at that address"};
  status_.done = true;
}

void Host::leave() { end(Ending::Why::left, 0, match_->confirmed()); }

void Host::end(Ending::Why why, std::size_t seat, Tick tick) {
  if (status_.ending) return;
  status_.ending = {why, seat, tick};
  ended_at_ = now_;
}

void Host::hear(const Wire::Event& event) {
  const auto member = std::ranges::find(members_, event.line, &Member::line);
  if (event.what == Wire::Event::What::opened) return void(strangers_[event.line] = now_);
  if (event.what == Wire::Event::What::closed) {
    strangers_.erase(event.line);
    if (member != members_.end()) member->line = 0;
    return;
  }
  if (member != members_.end() && ++member->reports_in_this_beat > most_reports_in_a_beat) return;
  const std::optional<GuestPacket> packet = decode<GuestPacket>(event.bytes);
  if (!packet) return;
  if (const auto* hello = std::get_if<Hello>(&*packet)) {
    if (strangers_.contains(event.line)) greet(event.line, *hello);
  } else if (member != members_.end()) {
    const auto& report = std::get<GuestReport>(*packet);
    take_report(*member, report);
    if (!report.leaving) return;
    if (member->seat && status_.started) end(Ending::Why::left, *member->seat, match_->confirmed());
    wire_->close(member->line);
    members_.erase(member);
  }
}

void Host::greet(Line line, const Hello& hello) {
  const auto refuse = [&](Refusal::Why why) {
    wire_->send(line, Delivery::reliable, encode<HostPacket>(Refusal{why, release_}));
  };
  if (hello.release != release_) return refuse(Refusal::Why::other_release);
  const auto known = std::ranges::find(members_, hello.token, &Member::token);
  // A newcomer that has a scene already has lost its place, or is looking for an earlier match with the same code.
  if (known == members_.end() && (status_.ending || hello.scene_bytes > 0)) return refuse(Refusal::Why::over);
  Member* member = known != members_.end() ? &*known : enrol(hello);
  if (member == nullptr) return refuse(hello.watch ? Refusal::Why::no_place_to_watch : Refusal::Why::no_seat);

  strangers_.erase(line);
  wire_->close(std::exchange(member->line, line));
  member->heard_at = now_;
  member->scene_bytes = member->scene_bytes_sent = std::min(hello.scene_bytes, scene_.size());
  Welcome welcome{.last_tick = last_tick_, .scene_bytes = scene_.size()};
  if (member->seat) welcome.seat = Int(*member->seat);
  if (member->seat) welcome.seat_known = match_->seating().logs[*member->seat].known();
  wire_->send(line, Delivery::reliable, encode<HostPacket>(welcome));
}

Host::Member* Host::enrol(const Hello& hello) {
  if (hello.watch) {
    if (std::ranges::count(members_, SeatNumber(), &Member::seat) >= Int{most_watchers}) return nullptr;
    return &members_.emplace_back(Member{hello.token});
  }
  for (std::size_t seat = 1; seat < status_.seats.size(); ++seat) {
    if (std::ranges::count(members_, seat, &Member::seat) == 0)
      return &members_.emplace_back(Member{hello.token, seat});
  }
  for (Member& member : members_) {
    if (!member.seat || now_ - member.heard_at < silence_that_frees_a_seat) continue;
    wire_->close(member.line);
    return &(member = Member{hello.token, member.seat});
  }
  return nullptr;
}

void Host::take_report(Member& member, const GuestReport& report) {
  member.heard_at = now_;
  member.gauge.hear(report.timing, now_, match_->present());
  member.scene_bytes = std::min(report.scene_bytes, member.scene_bytes_sent);
  if (report.known.size() != status_.seats.size()) return;
  member.known = report.known;
  if (!status_.started || status_.ending) return;
  const bool is_near = report.input.after + report.input.ticks <= match_->seating().logs[0].known() + nearest_future;
  if (member.seat && is_near) match_->add_input(*member.seat, report.input);
  compare_checks(member, report);
}

void Host::compare_checks(Member& member, const GuestReport& report) {
  const auto check_of = [](std::string_view checks, Tick index) {
    return checks.substr(std::size_t(index) * Match::check_bytes, Match::check_bytes);
  };
  if (report.checks_after > member.checks_agreed) return;
  const Tick both_have =
      std::min(match_->confirmed(), report.checks_after + Tick(report.checks.size() / Match::check_bytes));
  for (Tick& agreed = member.checks_agreed; agreed < both_have; ++agreed) {
    if (check_of(report.checks, agreed - report.checks_after) == check_of(match_->checks(), agreed)) continue;
    if (member.seat) return end(Ending::Why::differed, *member.seat, agreed + 1);
    member.ending = {Ending::Why::differed, 0, agreed + 1};
    return;
  }
}

void Host::take_attendance() {
  std::erase_if(strangers_, [&](const auto& stranger) {
    const bool is_late = now_ - stranger.second > time_for_hello;
    if (is_late) wire_->close(stranger.first);
    return is_late;
  });
  members_.remove_if([&](const Member& member) {
    if (now_ - member.heard_at <= silence_borne) return false;
    if (member.seat && status_.started) end(Ending::Why::lost, *member.seat, match_->confirmed());
    wire_->close(member.line);
    return true;
  });

  status_.seats.assign(match_->seating().logs.size(), Presence::empty);
  status_.seats[0] = Presence::ready;
  status_.silence = {};
  if (!status_.ending) status_.ping = 0;
  status_.watchers = std::ranges::count(members_, SeatNumber(), &Member::seat);
  for (const Member& member : members_) {
    if (!member.seat) continue;
    const Time silence = now_ - member.heard_at;
    const Presence if_heard = member.known.empty() ? Presence::loading : Presence::ready;
    status_.seats[*member.seat] = silence > silence_shown && !member.known.empty() ? Presence::silent : if_heard;
    status_.silence = std::max(status_.silence, silence);
    status_.ping = std::max(status_.ping, Int(member.gauge.round_trip()));
  }
  if (!status_.ending)
    status_.started |= std::ranges::count(status_.seats, Presence::ready) == std::ssize(status_.seats);
}

void Host::play() {
  std::vector<Gauge*> gauges;
  for (Member& member : members_) {
    if (member.seat) gauges.push_back(&member.gauge);
  }
  const auto [delay, hold] = pacing_.next(gauges, 1, !match_->why_lockstep().empty());
  match_->beat(delay, hold);
  const auto is_through = [&](const Member& member) {
    return !member.seat || member.checks_agreed == match_->confirmed();
  };
  if (match_->over() && std::ranges::all_of(members_, is_through)) end(Ending::Why::finished, 0, match_->confirmed());
}

void Host::send_scene(Member& member) {
  std::size_t& sent = member.scene_bytes_sent;
  while (member.line != 0 && sent < scene_.size() && sent - member.scene_bytes < most_scene_bytes_in_flight) {
    const ScenePart part{scene_.substr(sent, scene_part_bytes)};
    sent += part.bytes.size();
    wire_->send(member.line, Delivery::reliable, encode<HostPacket>(part));
  }
}

void Host::send_report(const Member& member) {
  HostReport report{.timing = member.gauge.timing(now_, match_->present()),
                    .started = status_.started,
                    .seats = status_.seats,
                    .checks_agreed = member.checks_agreed,
                    .ending = member.ending ? member.ending : status_.ending};
  for (std::size_t seat = 0; seat < member.known.size(); ++seat) {
    const InputLog& log = match_->seating().logs[seat];
    const bool is_far_behind = log.known() - member.known[seat] > 2 * nearest_future;
    report.inputs.push_back(
        log.run_after(member.known[seat], is_far_behind ? most_moves_in_a_run : usual_moves_in_a_run));
  }
  wire_->send(member.line, Delivery::unreliable, encode<HostPacket>(report));
}

}  // namespace troupe::app
