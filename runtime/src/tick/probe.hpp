// How traces, profiles and the inspector see into a tick. Hosts leave notes in their logs, and probes read them on
// the world's thread. A probe can change nothing, and with none attached no notes are taken.
#pragma once

#include <memory>
#include <vector>

#include "turn/scratch.hpp"

namespace troupe::detail {

struct State;

/// The parts of a tick, in order. Before `input` there is only the wait for the tick.
enum class Phase : std::uint8_t { waiting, input, turns, deaths, births, controls, systems, mail, output, publishing };

inline std::string_view name_of(Phase phase) {
  constexpr std::array names{"waiting",  "input",   "turns", "deaths", "births",
                             "controls", "systems", "mail",  "output", "publishing"};
  return names.at(static_cast<std::size_t>(phase));
}

class Probe {
 public:
  explicit Probe(Notes needs) : needs_(needs) {}
  virtual ~Probe() = default;

  Notes needs() const { return needs_; }
  /// Up to and including Phase::output, the logs are whole, and the departed can still be read.
  virtual void after(Phase phase, const State& state) = 0;

 private:
  Notes needs_;
};

/// A world's probes. Each stays attached for as long as somebody else keeps it.
class Probes {
 public:
  /// While one of these lives, no probe sees a tick.
  class Blindfold {
   public:
    explicit Blindfold(Probes& probes) : probes_(probes), attached_(std::exchange(probes.attached_, {})) {}
    Blindfold(const Blindfold&) = delete;
    Blindfold& operator=(const Blindfold&) = delete;
    ~Blindfold() { probes_.attached_ = std::move(attached_); }

   private:
    Probes& probes_;
    std::vector<std::weak_ptr<Probe>> attached_;
  };

  explicit Probes(Notes always) : always_(always) {}

  void attach(const std::shared_ptr<Probe>& probe) { attached_.push_back(probe); }

  /// Returns the notes that anyone needs.
  Notes begin_tick() {
    std::erase_if(attached_, [](const auto& probe) { return probe.expired(); });
    Notes notes = always_;
    for (const auto& probe : attached_) {
      for (const auto note : {&Notes::marks, &Notes::host_times, &Notes::turn_times}) {
        notes.*note = notes.*note || probe.lock()->needs().*note;
      }
    }
    return notes;
  }
  void after(Phase phase, const State& state) {
    for (const auto& probe : attached_) probe.lock()->after(phase, state);
  }

 private:
  Notes always_;
  std::vector<std::weak_ptr<Probe>> attached_;
};

}  // namespace troupe::detail
