#include <troupe/stopwatch.hpp>

#include "tick/state.hpp"

namespace troupe {

class Stopwatch::Readings final : public detail::Probe {
 public:
  using Probe::Probe;

  void after(detail::Phase phase, const detail::State& state) override {
    const detail::Instant now = detail::Instant::clock::now();
    phase == detail::Phase::waiting ? last_tick.clear() : add_phase({{mark_, now - mark_}, name_of(phase)});
    mark_ = now;
    if (phase == detail::Phase::turns) read_hosts(state);
    if (phase == detail::Phase::publishing) in_parallel += state.scratch.time_in_parallel;
  }

  std::vector<PhaseTime> last_tick;
  std::vector<PhaseTime> all_ticks;
  std::vector<HostTime> hosts;
  detail::Instant::duration in_parallel{};

 private:
  void add_phase(const PhaseTime& phase) {
    if (all_ticks.size() == last_tick.size()) all_ticks.push_back({{phase.began}, phase.name});
    all_ticks[last_tick.size()].length += phase.length;
    last_tick.push_back(phase);
  }

  void read_hosts(const detail::State& state) {
    hosts.clear();
    for (std::uint32_t thread = 0; needs().host_times && thread < state.scratch.threads.size(); ++thread) {
      for (const auto& entry : state.scratch.threads[thread].logs.of<detail::HostSpan>()) {
        const auto [host, began, ended] = entry.what;
        hosts.push_back({{began, ended - began}, host, thread});
      }
    }
  }

  detail::Instant mark_;
};

Stopwatch::Stopwatch(World& world, bool time_hosts)
    : readings_(std::make_shared<Readings>(detail::Notes{.host_times = time_hosts})) {
  detail::state_of(world).probes.attach(readings_);
}

const std::vector<PhaseTime>& Stopwatch::last_tick() const { return readings_->last_tick; }
const std::vector<PhaseTime>& Stopwatch::all_ticks() const { return readings_->all_ticks; }
const std::vector<HostTime>& Stopwatch::hosts() const { return readings_->hosts; }

double Stopwatch::serial_share() const {
  std::chrono::duration<double> whole{};
  for (const PhaseTime& phase : all_ticks()) whole += phase.length;
  return whole.count() > 0 ? 1 - readings_->in_parallel / whole : 0;
}

}  // namespace troupe
