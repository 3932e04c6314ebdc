// Stops a script that runs too long or keeps too much, at the same point whatever shares its Lua state.
//
// Time is counted in steps: those that a script counts itself (see source/tolls.hpp), and a share for library calls.
// Memory cannot be judged by the allocator alone, which sees garbage and the neighbours' values too. So at set
// intervals of steps an audit adds up what the object can still reach.
#pragma once

#include <chrono>
#include <optional>
#include <utility>

#include <lua.hpp>

#include <troupe/error.hpp>
#include <troupe/limits.hpp>

#include "script/vm/heap.hpp"

namespace troupe::detail::script {

class Vm;

/// What the budget remembers of one object.
struct Account {
  Int steps_since_audit = 0;
  Int bytes_ever = 0;    ///< This depends on the packing. It only spares audits that could not find anything.
  Int shared_bytes = 0;  ///< No less than what it holds of values that its neighbours may hold too.
  Int weight = -1;       ///< If it is known, and there has been no call since.
  bool let_go = false;
};

/// Thrown to stop a script whose budget is overrun. The budget has the reason.
struct Overrun : std::exception {};

class Budget {
 public:
  static constexpr Int bytes_per_step = 16;
  /// Smaller blocks are never refused, so that reporting an error always works.
  static constexpr std::size_t large_block = 4096;
  /// All the files of a VM count on one meter: a closure that has their two upvalues. It lies at the bottom of the main
  /// thread's stack.
  static constexpr int meter_index = 1;

  /// What it carries from one call to the next.
  struct Image {
    Heap::Image heap;
    Limits limits;
    Int shared_bytes;
    Int garbage;
    bool stopping;
    bool thrifty;
  };

  Budget(Vm& vm, const Limits& limits) : vm_(vm), limits_(limits) {}

  Image save() const { return {heap.save(), limits_, shared_bytes, garbage_, stopping_, thrifty_}; }
  void restore(const Image& image);

  void set_limits(const Limits& limits) { limits_ = limits; }
  lua_State* open_state();
  void be_thrifty();
  void push_meter(lua_State* lua);
  void begin_call(Account& account, Int& steps);
  void end_call() {
    account_ = nullptr;
    footprint = nullptr;
  }
  bool in_call() const { return account_ != nullptr; }
  /// If so, the call's first step must be counted, for that is when the audit comes.
  bool began_with_audit_due() const { return granted_ == 0; }
  bool would_begin_with_audit_due(const Account& account) const {
    return audit_due(account.steps_since_audit + steps_granted_at_once);
  }
  /// What begin_call counts, for a call that does without it.
  void count_call(Account& account);

  /// If so, no frame may be read.
  bool may_be_moving_stack() const { return may_be_moving_stack_; }

  /// For work that Lua does not count. Both throw Overrun.
  void charge(Int steps) {
    if (!add_steps(steps)) throw Overrun();
  }
  void charge_bytes(std::size_t bytes);
  /// A copy of a record, which was made under an Exemption, brings the next audit nearer.
  void note_copy(Int bytes) { note_copy(*account_, bytes); }
  void note_copy(Account& account, Int bytes);
  void note_shared(Account& account, Int bytes) {
    account.shared_bytes += bytes;
    shared_bytes += bytes;
  }
  /// Collects, once enough has been dropped for that to be worth while.
  void note_garbage(Int bytes);
  /// To take a string out of such a copy costs what it would to make it.
  void note_string(std::size_t length);

  /// Once the budget is overrun nothing can catch the error, and the turn is a crash.
  void exceed(std::string message);
  bool overrun() const { return overrun_.has_value(); }
  Problem take_overrun() { return *std::exchange(overrun_, std::nullopt); }
  /// Pushes the error for that. From here on every instruction fails, so no __close handler can keep the script going.
  void push_stop(lua_State* lua);

  /// While one of these lives, an allocation can overrun the budget, but is not refused, and so raises no error.
  class Shelter {
   public:
    explicit Shelter(Budget& budget) : budget_(budget) { ++budget.shelters_; }
    Shelter(const Shelter&) = delete;
    Shelter& operator=(const Shelter&) = delete;
    ~Shelter() { --budget_.shelters_; }

   private:
    Budget& budget_;
  };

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

  Heap heap;
  Footprint* footprint = nullptr;  ///< If there is one, it is told of each new block.
  Int shared_bytes = 0;            ///< Of all the accounts.

 private:
  static constexpr Int steps_granted_at_once = 1000;
  /// About the most that one step can add to what an object keeps.
  static constexpr Int bytes_kept_per_step = 64;

  static void* allocate(void* budget, void* block, std::size_t old_size, std::size_t new_size);
  static int refill(lua_State* lua);
  void* make(std::size_t size, int type);
  void* remake(void* block, std::size_t old_size, std::size_t new_size);
  bool allows(std::size_t growth, std::size_t size, bool is_string);
  bool allows_large(std::size_t size, bool is_string);
  bool allows_growth(std::size_t old_size, std::size_t new_size);
  void stop_at_next_instruction(lua_State* lua);
  bool stalled();
  bool add_steps(Int steps);
  bool audit_due(Int steps_since_audit) const { return steps_since_audit > limits_.memory_bytes / bytes_kept_per_step; }
  void exceed_memory();

  Vm& vm_;
  Limits limits_;
  Account* account_ = nullptr;
  Int* steps_ = nullptr;
  Int growth_in_call_ = 0;
  std::optional<Problem> overrun_;
  bool is_unplaced_ = false;  ///< The overrun has no file and line yet.
  bool may_be_moving_stack_ = false;
  bool stopping_ = false;
  bool thrifty_ = false;
  int shelters_ = 0;
  Int garbage_ = 0;
  Int granted_ = 0;
  std::optional<std::chrono::steady_clock::time_point> stall_check_due_;
  std::chrono::nanoseconds stall_began_{};
};

/// The bytes that the running object can reach, by a fixed price list. Counting stops soon after `enough`.
Int reachable_bytes(lua_State* lua, Int enough);
/// The same by a list that is never above the truth, and leaves out what objects share. Not during a call.
Int own_bytes(lua_State* lua);

}  // namespace troupe::detail::script
