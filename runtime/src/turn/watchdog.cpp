#include "turn/watchdog.hpp"

namespace troupe::detail {

void Watchdog::set_running_system(const std::string* name) {
  const std::scoped_lock lock(reading_);
  running_system_ = name;
}

std::vector<std::string> Watchdog::who_is_at_work(const Store& store, const Scratch& scratch) const {
  const std::scoped_lock lock(reading_);
  if (running_system_ != nullptr) return {fmt::format("the system '{}', in tick {}", *running_system_, store.tick)};
  std::vector<std::string> found;
  for (const Workspace& thread : scratch.threads) {
    const Slot slot = thread.playing.load(std::memory_order_acquire);
    if (slot == no_slot) continue;
    const Kind& kind = store.population.kind(slot);
    found.push_back(fmt::format("'{}' ({}, declared at {}:{}), in tick {}", store.population.name(slot), kind.name,
                                kind.where.file, kind.where.line, store.tick));
  }
  return found;
}

}  // namespace troupe::detail
