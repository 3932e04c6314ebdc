// The probes that an Inspection keeps in a world. The world's thread only.
#pragma once

#include <deque>
#include <map>

#include <troupe/tools/inspection.hpp>

#include "tick/state.hpp"

namespace troupe::detail {

std::optional<Vec> drafted_position(const Store& store, Slot slot);

/// Keeps recent mail, dead letters and crashes, in bounded room.
class MailLookout final : public Probe {
 public:
  /// Starts with what the last tick left.
  explicit MailLookout(const State& state);

  void after(Phase phase, const State& state) override;
  /// Of a crowd's mail only a sample is kept, but that of this object is kept in full.
  void follow(Int birth);
  void report(tools::Answer& answer, bool arrows) const;

 private:
  /// Its words are only made if someone asks.
  struct Noted {
    Order order;
    tools::Passed passed;
    AnyRecord message;
  };

  void note_letters(Tick tick, Order highest);
  void note_troubles();
  void keep_if_followed(const Noted& noted);
  tools::Party party(Ref object) const;

  const State& state_;
  const Store& store_;
  Int followed_ = 0;
  std::deque<Noted> everyones_;
  std::deque<tools::Passed> followed_mail_;
  std::deque<tools::Passed> dead_letters_;
  std::deque<Crash> crashes_;
};

/// Adds up the time that turns take, by kind.
class CostLookout final : public Probe {
 public:
  CostLookout() : Probe({.turn_times = true}) {}

  void after(Phase phase, const State& state) override;
  std::vector<tools::KindCost> costs() const;

 private:
  std::map<std::string, tools::KindCost> sums_;  ///< By name, as a kind may go in a reload.
  double ticks_ = 0;
};

}  // namespace troupe::detail
