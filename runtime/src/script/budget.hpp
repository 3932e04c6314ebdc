// Stops a script that runs too long or keeps too much, at the same point whatever shares its Lua state.
//
// Time is counted in steps: those that a script counts itself (see metering.hpp), and a share for library calls. Memory
// cannot be judged by the allocator alone, which sees garbage and the neighbours' values too. So at set intervals of
// steps an audit adds up what the object can still reach.
#pragma once

#include <chrono>
#include <optional>
#include <utility>

#include <lua.h>

#include <troupe/error.hpp>
#include <troupe/limits.hpp>

#include "script/heap.hpp"

namespace troupe::detail::script {

class Machine;

/// What the budget remembers of one object.
struct Account {
  Int steps_since_audit = 0;
  Int bytes_ever = 0;  ///< This depends on the packing. It only spares audits that could not find anything.
};

class Budget {
 public:
  static constexpr Int bytes_per_step = 16;

  Budget(Machine& machine, const Limits& limits) : machine_(machine), limits_(limits) {}

  lua_State* open_state();
  void begin_call(Account& account, Int& steps);
  /// All the files of a machine count on one meter: a closure that has their two upvalues. It must be left at this
  /// place on the main thread's stack.
  static constexpr int meter_index = 2;
  void push_meter(lua_State* lua);
  /// Puts the compiled file on top of the stack on the meter.
  void connect(lua_State* lua) const;
  void end_call() { account_ = nullptr; }
  bool in_call() const { return account_ != nullptr; }

  /// For work that Lua does not count. Both raise a Lua error if the budget is overrun.
  void charge(lua_State* lua, Int steps) {
    if (!add_steps(steps)) stop_script(lua);
  }
  void charge_bytes(lua_State* lua, std::size_t bytes);
  /// For memory that a Lua value holds outside Lua.
  void note_outside_bytes(lua_State* lua, std::size_t bytes);

  /// Once the budget is overrun nothing can catch the error, and the turn is a crash.
  void exceed(std::string message);
  bool overrun() const { return overrun_.has_value(); }
  Problem take_overrun() { return *std::exchange(overrun_, std::nullopt); }
  [[noreturn]] static void stop_script(lua_State* lua);

  /// While one of these lives, allocations are nobody's.
  class Exemption {
   public:
    explicit Exemption(Budget& budget) : budget_(budget), account_(std::exchange(budget.account_, nullptr)) {}
    Exemption(const Exemption&) = delete;
    Exemption& operator=(const Exemption&) = delete;
    ~Exemption() { budget_.account_ = account_; }

   private:
    Budget& budget_;
    Account* account_;
  };

 private:
  static void* allocate(void* budget, void* block, std::size_t old_size, std::size_t new_size);
  static int refill(lua_State* lua);
  bool allows(std::size_t growth, std::size_t size, bool is_string);
  [[gnu::noinline]] bool allows_large(std::size_t size, bool is_string);
  bool stalled();
  bool add_steps(Int steps);
  bool audit_due() const;
  void exceed_memory();

  Machine& machine_;
  const Limits limits_;
  Account* account_ = nullptr;
  Int* steps_ = nullptr;
  Int growth_in_call_ = 0;
  std::optional<Problem> overrun_;
  bool stopping_ = false;
  Int granted_ = 0;
  std::optional<std::chrono::steady_clock::time_point> stall_check_due_;
  std::chrono::nanoseconds stall_began_{};
  Heap heap_;
};

/// The bytes that the running object can reach, by a fixed price list. Counting stops soon after `enough`.
Int reachable_bytes(lua_State* lua, Int enough);

}  // namespace troupe::detail::script
