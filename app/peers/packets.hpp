// All that a host and a guest say to each other, under seal. A hello, its answer and the scene travel reliably. The
// rest is in reports, sixty a second each way, each of which repeats whatever has not been acknowledged: so no report
// matters once a later one has come, and a new line takes up where the last left off.
#pragma once

#include "match/input_log.hpp"
#include "wire/codec.hpp"

namespace troupe::app {

/// This and Refusal must keep their form in every release, so that any two can tell each other that they differ.
struct Hello {
  static auto fields(auto& self) { return std::tie(self.release, self.token, self.watch, self.scene_bytes); }

  std::string release;
  std::string token;  ///< The guest's own choice, by which it is known when it comes back.
  bool watch = false;
  std::size_t scene_bytes = 0;  ///< That it has already.
};

struct Refusal {
  enum class Why : std::uint8_t { other_release, no_seat, no_place_to_watch, over };
  static auto fields(auto& self) { return std::tie(self.why, self.release); }

  Why why = Why::over;
  std::string release;
};

/// No seat, or no last tick.
inline constexpr Int none_given = Int{1} << 40;

struct Welcome {
  static auto fields(auto& self) { return std::tie(self.seat, self.seat_known, self.last_tick, self.scene_bytes); }

  Int seat = none_given;
  Tick seat_known = 0;  ///< How far the seat has been played already.
  Tick last_tick = none_given;
  std::size_t scene_bytes = 0;
};

struct ScenePart {
  static auto fields(auto& self) { return std::tie(self.bytes); }

  std::string bytes;
};

/// By these each side learns the round trip, and which of them runs ahead.
struct Timing {
  static auto fields(auto& self) { return std::tie(self.sent_at, self.echo, self.present, self.seen_present); }

  std::uint16_t sent_at = 0;  ///< In milliseconds, as is the next.
  std::uint16_t echo = 0;     ///< The other's last `sent_at`, plus the time since it came. 0 if none has.
  Tick present = 0;
  Tick seen_present = 0;  ///< The other's, as last heard.
};

struct GuestReport {
  static auto fields(auto& self) {
    return std::tie(self.timing, self.scene_bytes, self.leaving, self.known, self.input, self.checks_after,
                    self.checks);
  }

  Timing timing;
  std::size_t scene_bytes = 0;
  bool leaving = false;
  std::vector<Tick> known;  ///< Of each seat's input. Empty until the scene has loaded.
  InputRun input;           ///< It names no seat, and so can only ever be for the sender's.
  Tick checks_after = 0;
  std::string checks;
};

/// How a match has ended.
struct Ending {
  enum class Why : std::uint8_t { not_yet, finished, left, lost, differed };
  static auto fields(auto& self) { return std::tie(self.why, self.seat, self.tick); }
  explicit operator bool() const { return why != Why::not_yet; }

  Why why = Why::not_yet;
  std::size_t seat = 0;  ///< That left, was lost or differed from the host's.
  Tick tick = 0;
};

enum class Presence : std::uint8_t { empty, loading, ready, silent };

struct HostReport {
  static auto fields(auto& self) {
    return std::tie(self.timing, self.started, self.seats, self.inputs, self.checks_agreed, self.ending);
  }

  Timing timing;
  bool started = false;
  std::vector<Presence> seats;
  std::vector<InputRun> inputs;  ///< By seat. That of the guest's own is how its input is acknowledged.
  Tick checks_agreed = 0;
  Ending ending;
};

using GuestPacket = std::variant<Hello, GuestReport>;
using HostPacket = std::variant<Refusal, Welcome, ScenePart, HostReport>;

}  // namespace troupe::app
