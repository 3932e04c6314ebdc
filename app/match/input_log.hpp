// All that one seat has pressed, as far as this machine knows. Plain values: any thread.
#pragma once

#include <span>
#include <string>
#include <tuple>
#include <vector>

#include <troupe/value.hpp>

namespace troupe::app {

/// A key went down or up. Its object is named as in the bindings.
struct Move {
  static constexpr std::size_t longest_name = 200;  ///< Of the object and the command together.
  static constexpr std::size_t most_in_a_tick = 32;

  static auto fields(auto& self) { return std::tie(self.tick, self.object, self.command, self.pressed); }
  bool operator==(const Move&) const = default;
  bool fits() const { return object.size() + command.size() <= longest_name; }

  Tick tick = 0;
  std::string object;
  std::string command;
  bool pressed = false;
};

/// The whole of a seat's input in the ticks that follow `after`.
struct InputRun {
  static auto fields(auto& self) { return std::tie(self.after, self.ticks, self.moves); }
  bool is_well_formed() const;

  Tick after = 0;
  Tick ticks = 0;
  std::vector<Move> moves;
};

class InputLog {
 public:
  /// Its input is final up to this tick. Beyond it the guess is that no key moves.
  Tick known() const { return known_; }
  std::span<const Move> moves_in(Tick tick) const;
  /// The keys that are down at its end.
  std::vector<Move> keys_held() const;

  /// It stops at the end of the tick in which it has enough moves.
  InputRun run_after(Tick tick, std::size_t enough_moves) const;
  /// Takes what is new in it, unless it is ill formed or leaves a gap. Returns the first tick whose guess was wrong, or
  /// `forever`.
  Tick add(const InputRun& run);

 private:
  Tick known_ = 0;
  std::vector<Move> moves_;
};

}  // namespace troupe::app
