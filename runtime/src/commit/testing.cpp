// Keeps the bench of a script's test up to date.
#include "commit/phases.hpp"

namespace troupe::detail {

void attend_to_test(Store& store, const Mailroom& mailroom, const Scratch& scratch) {
  TestBench& bench = *store.test_bench;
  const Snapshot world(store);
  for (const Letter& letter : mailroom.posted_in_order(store.population)) {
    const Ref to = store.population.ref(letter.to);
    bench.mail.push_back(
        {store.tick + 1, *letter.from, to, world.name(*letter.from), world.name(to), letter.message(store.schema())});
  }
  bench.keys.clear();
  for (const auto* entry : scratch.gather<KeyMoved>()) bench.keys.emplace_back(entry->what.to, entry->what.command);
  bench.passed = bench.passed || !scratch.gather<TestPassed>().empty();
}

}  // namespace troupe::detail
