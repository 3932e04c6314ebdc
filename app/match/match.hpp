// One machine's part in an online game, with no network and no clock. It has two worlds. The confirmed one is an
// ordinary session, which plays a tick only once every seat's input for it is known: all that is printed, stored,
// recorded or compared comes from there, and so happens once. The predicted one runs ahead, to be seen and heard. Use a
// Match from one thread at a time.
#pragma once

#include <deque>

#include "match/prediction.hpp"
#include "session/session.hpp"

namespace troupe::app {

/// A watcher has none.
using SeatNumber = std::optional<std::size_t>;

class Match {
 public:
  static constexpr Tick longest_rollback = 20;
  static constexpr Tick longest_delay = 60;
  static constexpr std::size_t check_bytes = 2;

  struct Figures {
    Int rollbacks = 0;
    Tick longest_rollback = 0;
    Tick stalled_ticks = 0;
  };

  /// The scene is from Recorder::pack, and is as confined as a stranger's recording. Throws Error if it cannot be
  /// played.
  Match(std::string_view packed_scene, const Library& library, Options options, SeatNumber seat);

  Session& session() { return session_; }
  const Seating& seating() const { return seating_; }
  SeatNumber seat() const { return seat_; }
  const Figures& figures() const { return figures_; }
  /// Why it makes no guesses, and waits for all input instead. Empty if it does make them, or only watches.
  const std::string& why_lockstep() const { return why_lockstep_; }

  /// The tick that is shown.
  Tick present() const { return present_; }
  Tick confirmed() const { return session_.tick(); }
  /// The confirmed world has played its last tick.
  bool over() { return confirmed() >= last_ || session_.world().ended(); }
  const RenderList& picture() { return prediction_ ? prediction_->picture() : session_.world().output().render; }
  /// Of the last beat.
  std::vector<audio::Effect> take_sounds() { return std::exchange(sounds_, {}); }
  /// For each confirmed tick, a few bits that depend on the deep digests of that tick and all before it.
  const std::string& checks() const { return checks_; }

  /// A key of this machine's. It goes into the next tick whose input is still open.
  void press(const std::string& object, const Command& command);
  /// For a machine that takes over a seat in mid-match.
  void release_keys();
  void add_input(std::size_t seat, const InputRun& run);

  /// Does the work of a sixtieth of a second: as a rule, one tick. Keys take `delay` ticks to have effect. With `hold`
  /// it stays where it is, to let the others catch up.
  void beat(Tick delay, bool hold = false);

 private:
  Match(Replay&& packed, Options options, SeatNumber seat);
  void close_input_through(Tick tick);
  Tick next_present(Tick delay) const;
  void confirm_through(Tick tick);
  void predict();

  SeatNumber seat_;
  Tick last_;
  InputFile script_;
  Session session_;
  Seating seating_;
  std::optional<Prediction> prediction_;
  std::string why_lockstep_;
  std::deque<Move> keys_waiting_;
  Tick present_ = 0;
  Tick first_wrong_ = forever;
  std::uint64_t digest_ = 0;
  std::string checks_;
  std::vector<audio::Effect> sounds_;
  Figures figures_;
};

}  // namespace troupe::app
