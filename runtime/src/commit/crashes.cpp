// Before anything else is committed: floods become crashes, and what crashed turns put out is struck from the logs.
#include "commit/phases.hpp"
#include "turn/turn.hpp"

namespace troupe::detail {
namespace {

/// Of entries in order, the first that is by the same object as the call; or null.
template <class Entry>
const Ordered<Entry>* entry_of_object(const std::vector<Ordered<Entry>*>& entries, Order call) {
  const auto found = std::ranges::lower_bound(entries, call >> call_bits << call_bits, {}, &Ordered<Entry>::order);
  return found != entries.end() && same_object((*found)->order, call) ? *found : nullptr;
}

void forget_beyond(const std::vector<Ordered<Overdraft>*>& overdrafts, TurnLogs& logs) {
  logs.strike<Undone::by_flood>([&](Order order) { return entry_of_object(overdrafts, order) != nullptr; });
  logs.strike<Undone::past_overdraft>([&](Order order) {
    const auto* overdraft = entry_of_object(overdrafts, order);
    return overdraft != nullptr && order > overdraft->order;
  });
}

}  // namespace

/// turn/spending.hpp gives the rule.
void settle_floods(Store& store, Scratch& scratch) {
  if (!scratch.commons.bytes.flooded() && !scratch.commons.steps.flooded()) return;
  const auto overdrafts = scratch.gather<Overdraft>();
  for (Workspace& thread : scratch.threads) forget_beyond(overdrafts, thread.logs);

  // Which allowance ran out first is chance, so the report names both.
  const std::string complaint = fmt::format(
      "this turn took more than its share of a tick that did too much; the limits are {} (tick_bytes) and {} "
      "(tick_steps)",
      store.limits().tick_bytes, store.limits().tick_steps);
  for (auto* entry : overdrafts) {
    auto& [slot, random, during, problem, handled, skipped, inbox] = entry->what;
    store.objects[slot].random = random;
    store.totals.handled -= handled;
    store.totals.skipped -= skipped;
    for (const Bounce& bounce : inbox) scratch.world_logs().add(entry->order, bounce);
    problem.message = complaint;
    scratch.world_logs().add(entry->order, crash_of(store, slot, std::move(during), std::move(problem)));
  }
}

/// Components need no rolling back: the object's drafts are dropped with it, and a restart reads the snapshot.
void take_back_crashed_turns(Store& store, Scratch& scratch, Mailroom& mailroom) {
  const auto crashes = scratch.gather<Crashed>();
  if (crashes.empty()) return;
  const auto of_crashed = [&](Order order) { return entry_of_object(crashes, order) != nullptr; };
  for (Workspace& thread : scratch.threads) {
    for (const auto& spawn : thread.logs.of<Spawn>()) {
      if (of_crashed(spawn.order)) store.population.vacate(RefCodec::slot(spawn.what.ref));
    }
    thread.logs.strike<Undone::by_crash>(of_crashed);
  }
  for (HostId host = 0; host < mailroom.hosts(); ++host) {
    mailroom.each_posted_bin(host, [&](std::vector<Letter>& bin) {
      store.totals.messages -= Int(std::erase_if(bin, [&](const Letter& letter) { return of_crashed(letter.order); }));
    });
  }
  for (const auto* crash : crashes) scratch.world_logs().add(crash->order, Ending{crash->what.slot, Fate::crashed});
}

}  // namespace troupe::detail
