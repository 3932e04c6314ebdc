#include "match/input_log.hpp"

#include <algorithm>
#include <map>

namespace troupe::app {

bool InputRun::is_well_formed() const {
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const Move& move = moves[index];
    if (!move.fits() || move.tick <= after || move.tick > after + ticks) return false;
    if (index >= Move::most_in_a_tick && moves[index - Move::most_in_a_tick].tick == move.tick) return false;
  }
  return std::ranges::is_sorted(moves, {}, &Move::tick);
}

std::span<const Move> InputLog::moves_in(Tick tick) const {
  return {std::ranges::lower_bound(moves_, tick, {}, &Move::tick),
          std::ranges::upper_bound(moves_, tick, {}, &Move::tick)};
}

std::vector<Move> InputLog::keys_held() const {
  std::map<std::pair<std::string, std::string>, Move> newest;
  for (const Move& move : moves_) newest[{move.object, move.command}] = move;
  std::vector<Move> held;
  for (const auto& key : newest) {
    if (key.second.pressed) held.push_back(key.second);
  }
  return held;
}

InputRun InputLog::run_after(Tick tick, std::size_t enough_moves) const {
  InputRun run{std::min(tick, known_), std::max<Tick>(known_ - tick, 0)};
  for (auto move = std::ranges::upper_bound(moves_, tick, {}, &Move::tick); move != moves_.end(); ++move) {
    if (run.moves.size() >= enough_moves && move->tick > run.moves.back().tick) {
      run.ticks = move->tick - 1 - tick;
      break;
    }
    run.moves.push_back(*move);
  }
  return run;
}

Tick InputLog::add(const InputRun& run) {
  if (run.after > known_ || !run.is_well_formed()) return forever;
  const auto news = std::ranges::upper_bound(run.moves, known_, {}, &Move::tick);
  moves_.insert(moves_.end(), news, run.moves.end());
  known_ = std::max(known_, run.after + run.ticks);
  return news == run.moves.end() ? forever : news->tick;
}

}  // namespace troupe::app
