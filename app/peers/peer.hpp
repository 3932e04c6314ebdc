// One machine in an online game: the host, or a guest. Guests speak only to the host, which passes on every seat's
// input, compares every machine's checks with its own, and says when the match starts and ends. Use a Peer from one
// thread at a time.
#pragma once

#include "match/match.hpp"
#include "peers/pacing.hpp"

namespace troupe::app {

class Peer {
 public:
  static constexpr Time silence_shown{1000};
  static constexpr Time silence_borne{30'000};
  static constexpr std::size_t most_watchers = 8;

  /// Why it never got into a match.
  struct Failure {
    std::string text;
    bool is_users_mistake = false;
  };

  /// All that there is to tell the player.
  struct Status {
    bool started = false;
    std::vector<Presence> seats;
    Time silence{};  ///< The longest of any player's.
    Int ping = 0;    ///< In milliseconds, to the furthest player.
    Int watchers = 0;
    Int percent_fetched = 0;  ///< Of the host's scene.
    Ending ending;
    std::optional<Failure> failure;
    bool done = false;  ///< The goodbyes have been said, and it needs no more beats.
  };

  virtual ~Peer() = default;

  /// Call it sixty times a second.
  virtual void beat(Time now) = 0;
  /// The beats go on until it is done.
  virtual void leave() = 0;

  const Status& status() const { return status_; }
  /// Null until a guest has the scene.
  Match* match() const { return match_.get(); }
  Tick delay() const { return pacing_.delay(); }
  Admission admission() const { return wire_->admission(); }

 protected:
  /// Peers of different releases do not play together.
  Peer(std::unique_ptr<Wire> wire, const Options& options, std::string release)
      : wire_(std::move(wire)), release_(std::move(release)), pacing_(options.delay) {}

  std::unique_ptr<Wire> wire_;
  std::string release_;
  Pacing pacing_;
  std::unique_ptr<Match> match_;
  Status status_;
};

/// In a report. Whoever is far behind is sent more, to catch up sooner.
inline constexpr std::size_t usual_moves_in_a_run = 24;
inline constexpr std::size_t most_moves_in_a_run = 72;
inline constexpr Tick most_checks_in_a_report = 256;

}  // namespace troupe::app
