#include "world/sync_test.hpp"

#include <fmt/format.h>

#include "probes/facts.hpp"

namespace troupe::detail {

void SyncTest::play_tick(State& state, Executor& executor) {
  if (depth_ <= 0) return detail::play_tick(state, executor);
  if (!follows_on(state)) recent_ = {{.outcome = take_checkpoint(state, executor)}};
  auto input = state.mailroom.input;
  detail::play_tick(state, executor);
  recent_.push_back({std::move(input), take_checkpoint(state, executor), observable_digest(state)});
  if (std::ssize(recent_) > depth_ + 1) recent_.pop_front();

  // Better now than when it is too late to come back.
  if (const std::string obstacle = obstacle_to(*recent_.back().outcome); !obstacle.empty()) {
    throw Error("the sync test cannot go back, as " + obstacle, {});
  }
  restore(state, *recent_.front().outcome, executor);
  const Probes::Blindfold unseen(state.probes);
  play_again(state, executor);
  restore(state, *recent_.back().outcome, executor);
  restores_ = state.restores;
}

/// A spawn from outside, a reload or a restore is not played again, so the test goes back no further than that.
bool SyncTest::follows_on(const State& state) const {
  if (recent_.empty()) return false;
  const Checkpoint& last = *recent_.back().outcome;
  return last.ledger.population.births() == state.store.population.births() &&
         last.rules.schema == state.rules.schema && state.restores == restores_;
}

void SyncTest::play_again(State& state, Executor& executor) {
  for (auto played = recent_.begin() + 1; played != recent_.end(); ++played) {
    state.mailroom.input = played->input;
    for (auto& [to, message] : state.mailroom.input) {
      to = ref_after_restore(state.store.population, to);
      mend_refs_after_restore(state.store.population, message);
    }
    detail::play_tick(state, executor);
    ++report.resimulated_ticks;
    if (observable_digest(state) == played->digest) continue;

    const std::vector<Fact> second_time = facts_of(state);
    restore(state, *played->outcome, executor);
    report.difference = printable(fmt::format("tick {} went differently when it was played again: {}", state.store.tick,
                                              first_difference(facts_of(state), second_time)));
    return;
  }
}

}  // namespace troupe::detail
