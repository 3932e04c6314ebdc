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

/// turn/allowances.hpp gives the rule.
bool settle_floods(Store& store, Scratch& scratch) {
  const std::vector<bool> blamed = scratch.commons.allowances.blamed();
  if (blamed.empty()) return false;
  auto overdrafts = scratch.gather<Overdraft>();
  std::erase_if(overdrafts, [&](const auto* entry) { return !blamed[store.population.kind(entry->what.slot).number]; });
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
  return true;
}

/// turn/script_memory.hpp gives the rule. How many steps a flood took is chance, so there is a reckoning after each.
void reckon_script_memory(Store& store, Scratch& scratch, bool flooded) {
  const ScriptMemory& memory = scratch.commons.script_memory;
  const bool due = flooded || memory.reckoning_due();
  store.steps_since_reckoning = due ? 0 : memory.steps();
  if (!due || !memory.may_be_over()) return;

  std::set<Slot> going;
  for (const auto* crash : scratch.gather<Crashed>()) going.insert(crash->what.slot);
  for (const auto* ending : scratch.gather<Ending>()) {
    if (ending->what.fate == Fate::died) going.insert(ending->what.slot);
  }
  std::vector<Slot> hoarders;
  std::vector<Int> excess_by_kind(store.schema().declared().kinds.size());
  store.population.each([&](Slot slot) {
    const auto& script = store.objects[slot].script;
    const Int excess = script && !going.contains(slot) ? memory.excess_of(*script) : 0;
    excess_by_kind[store.population.kind(slot).number] += excess;
    if (excess > 0) hoarders.push_back(slot);
  });
  std::vector<bool> blamed(excess_by_kind.size());
  blame_the_largest(excess_by_kind, store.limits().script_bytes, blamed);
  for (const Slot slot : hoarders) {
    const Kind& kind = store.population.kind(slot);
    if (!blamed[kind.number]) continue;
    Problem problem{kind.where, fmt::format("the objects of the kind '{}' together keep too much memory; the limit "
                                            "(script_bytes) is {}",
                                            kind.name, store.limits().script_bytes)};
    const Order after_its_turn = first_order_of(store.population.birth(slot) + 1) - 1;
    scratch.world_logs().add(after_its_turn, crash_of(store, slot, "tick", std::move(problem)));
    store.objects[slot].script->let_go();
  }
}

/// Components need no rolling back: the object's drafts are dropped with it, and a restart reads the snapshot.
void take_back_crashed_turns(Store& store, Scratch& scratch, Mailroom& mailroom) {
  const auto crashes = scratch.gather<Crashed>();
  if (crashes.empty()) return;
  const auto of_crashed = [&](Order order) { return entry_of_object(crashes, order) != nullptr; };
  for (Workspace& thread : scratch.threads) {
    for (const auto& spawn : thread.logs.of<Spawn>()) {
      if (of_crashed(spawn.order)) store.population.vacate(spawn.what.slot());
    }
    thread.logs.strike<Undone::by_crash>(of_crashed);
  }
  mailroom.each_posted_card([&](Postcard& card) {
    if (!of_crashed(card.order)) return;
    card.type = Postcard::struck_out;
    --store.totals.messages;
  });
  for (const auto* crash : crashes) scratch.world_logs().add(crash->order, Ending{crash->what.slot, Fate::crashed});
}

}  // namespace troupe::detail
