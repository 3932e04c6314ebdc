// Overdrafts, and the floods that they can add up to. spending.hpp gives the rule.
#include "model/phases.hpp"

namespace troupe::detail {
namespace {

/// How far a turn got beyond its overdraft is chance, so there must be no trace of that, nor of how it ended.
void forget_beyond(const std::vector<Ordered<Overdraft>*>& overdrafts, Lane& lane) {
  const auto of_culprit = [&](const auto& entry) { return entry_of_object(overdrafts, entry.order) != nullptr; };
  const auto too_late = [&](const auto& entry) {
    return of_culprit(entry) && entry.order > entry_of_object(overdrafts, entry.order)->order;
  };
  std::erase_if(lane.crashes, of_culprit);
  std::erase_if(lane.bounces, of_culprit);
  std::erase_if(lane.prints, too_late);
  std::erase_if(lane.marks, too_late);
}

}  // namespace

bool Turn::overdraw(Allowance& allowance, Int amount) {
  if (!std::exchange(progress_.overdrawn, true)) {
    Problem problem = script_machine ? script_machine->running_at() : Problem();
    if (problem.where.file.empty()) problem.where = behaviour_->declared->where;
    lane->overdrafts.push_back({next_order(), {slot, object->random, name_of(step_, handling_), std::move(problem)}});
  }
  allowance.overdraw(amount);
  return !allowance.flooded();
}

void Turn::close_overdraft(std::span<Letter*> inbox) {
  Overdraft& overdraft = lane->overdrafts.back().what;
  overdraft.handled = progress_.handled;
  overdraft.skipped = progress_.skipped;
  for (const Letter* letter : inbox) {
    if (is_message(letter->order)) overdraft.inbox.push_back(bounce_of(*letter));
  }
}

void settle_floods(State& state) {
  if (!state.bytes.flooded() && !state.steps.flooded()) return;
  const auto overdrafts = state.gather(&Lane::overdrafts);
  for (const auto& lane : state.lanes) forget_beyond(overdrafts, *lane);

  // Which allowance ran out first is chance too, so the report names both.
  const std::string complaint = fmt::format(
      "this turn took more than its share of a tick that did too much; the limits are {} (tick_bytes) and {} "
      "(tick_steps)",
      state.limits.tick_bytes, state.limits.tick_steps);
  Lane& lane = *state.lanes.front();
  for (auto* entry : overdrafts) {
    auto& [slot, random, during, problem, handled, skipped, inbox] = entry->what;
    state.objects[slot].random = random;
    lane.totals.handled -= handled;
    lane.totals.skipped -= skipped;
    for (const Bounce& bounce : inbox) lane.bounces.push_back({entry->order, bounce});
    problem.message = complaint;
    report_crash(state, lane, entry->order, slot, std::move(during), std::move(problem));
  }
}

}  // namespace troupe::detail
