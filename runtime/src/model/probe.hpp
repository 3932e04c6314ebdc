// How traces, profiles and the inspector see into a tick. Hosts leave notes in their lanes, and probes read them on
// the world's thread. A probe can change nothing, and with none attached no notes are taken.
#pragma once

#include <chrono>
#include <memory>
#include <vector>

#include <troupe/record.hpp>

#include "model/ids.hpp"

namespace troupe::detail {

struct Kind;
struct State;

using Instant = std::chrono::steady_clock::time_point;

/// The parts of a tick, in order. Before `input` there is only the wait for the tick.
enum class Phase : std::uint8_t { waiting, input, turns, deaths, births, controls, systems, mail, output, publishing };

inline std::string_view name_of(Phase phase) {
  constexpr std::array names{"waiting",  "input",   "turns", "deaths", "births",
                             "controls", "systems", "mail",  "output", "publishing"};
  return names.at(static_cast<std::size_t>(phase));
}

/// The parts of a turn, in order.
enum class Step : std::uint8_t { start, mail, timer, tick, run, stop };

/// As scripts name it: "start", "on.shot", "tick", "run" or "stop".
inline std::string name_of(Step step, const RecordType* handling) {
  constexpr std::array names{"start", "on.", "on.", "tick", "run", "stop"};
  return names.at(static_cast<std::size_t>(step)) + (step == Step::mail || step == Step::timer ? handling->name() : "");
}

/// A turn has begun a step. Whatever it does from this entry's order up to the next mark's, it does in this step.
struct Mark {
  Slot slot;
  Step step;
  std::uint64_t source;      ///< The order of the letter that is being read, or the id of the timer.
  const RecordType* type;    ///< Of the message that is being handled, or that a sequence has received.
  AnyRecord timers_message;  ///< No letter carried it, so it is nowhere else.
  Int timers_set;            ///< By this object so far.
};

struct HostSpan {
  std::uint32_t host;
  Instant began;
  Instant ended;
};

struct TurnTime {
  const Kind* kind;
  Instant::duration length;
};

/// The notes that hosts take.
struct Notes {
  bool marks = false;
  bool host_times = false;
  bool turn_times = false;
};

class Probe {
 public:
  explicit Probe(Notes needs) : needs_(needs) {}
  virtual ~Probe() = default;

  Notes needs() const { return needs_; }
  /// Up to and including Phase::output, the lanes' logs are whole, and the departed can still be read.
  virtual void after(Phase phase, const State& state) = 0;

 private:
  Notes needs_;
};

/// A world's probes. Each stays attached for as long as somebody else keeps it.
class Probes {
 public:
  void attach(const std::shared_ptr<Probe>& probe) { attached_.push_back(probe); }
  const Notes& notes() const { return notes_; }

  void begin_tick(const State& state) {
    std::erase_if(attached_, [](const auto& probe) { return probe.expired(); });
    notes_ = {};
    for (const auto& probe : attached_) {
      const Notes needs = probe.lock()->needs();
      notes_ = {notes_.marks || needs.marks, notes_.host_times || needs.host_times,
                notes_.turn_times || needs.turn_times};
    }
    after(Phase::waiting, state);
  }
  void after(Phase phase, const State& state) const {
    for (const auto& probe : attached_) probe.lock()->after(phase, state);
  }

 private:
  std::vector<std::weak_ptr<Probe>> attached_;
  Notes notes_;
};

}  // namespace troupe::detail
