#include "script/vm/budget.hpp"

#include <ctime>

#include "script/vm/vm.hpp"

namespace troupe::detail::script {
namespace {

/// Shorter strings are shared within a state, so whether making one allocates depends on the neighbours.
constexpr std::size_t longest_shared_string_block = 128;
/// Sixteen bytes a slot, and some slots for reporting an overflow.
constexpr std::size_t largest_stack = std::size_t{16} * (LUAI_MAXSTACK + 1000);
/// What Lua adds to the letters of a string.
constexpr std::size_t string_overhead = 25;
/// The audit's prices are never this many times the real ones.
constexpr Int audit_margin = 8;
constexpr std::chrono::nanoseconds longest_step(500);
constexpr std::chrono::milliseconds stall_check_interval(50);

/// The growth, in percent, that brings a collection of the young, and of all.
struct Pace {
  int minor;
  int major;
};
constexpr Pace roomy_pace{15, 50};
constexpr Pace thrifty_pace{10, 15};

/// Nearly all that a turn makes is dead by its end, while the objects themselves live on.
void set_pace(lua_State* lua, Pace pace) {
  lua_gc(lua, LUA_GCGEN, pace.minor, pace.major);
  lua_gc(lua, LUA_GCSETPAUSE, 100 + pace.major);
}

}  // namespace

lua_State* Budget::open_state() {
  lua_State* lua = lua_newstate(allocate, this);
  if (lua == nullptr) throw std::bad_alloc();
  lua_atpanic(lua, [](lua_State*) -> int { throw std::bad_alloc(); });
  set_pace(lua, roomy_pace);
  return lua;
}

void Budget::be_thrifty() {
  if (std::exchange(thrifty_, true)) return;
  set_pace(vm_.main, thrifty_pace);
  lua_gc(vm_.main, LUA_GCSTEP, 0);  // Or the next collection would still be due by the old pace.
}

void Budget::restore(const Image& image) {
  heap.restore(image.heap);
  limits_ = image.limits;
  shared_bytes = image.shared_bytes;
  garbage_ = image.garbage;
  stopping_ = image.stopping;
  thrifty_ = image.thrifty;
}

void Budget::begin_call(Account& account, Int& steps) {
  account_ = &account;
  steps_ = &steps;
  growth_in_call_ = 0;
  stall_check_due_.reset();
  overrun_.reset();
  if (std::exchange(stopping_, false)) lua_sethook(vm_.main, nullptr, 0, 0);
  account.weight = -1;
  count_call(account);
  granted_ = audit_due(account.steps_since_audit) ? 0 : steps_granted_at_once;
  lua_pushinteger(vm_.main, granted_);
  lua_setupvalue(vm_.main, meter_index, 1);
}

/// A call may end before it asks for more.
void Budget::count_call(Account& account) {
  account.steps_since_audit += steps_granted_at_once;
  vm_.unreported_steps += steps_granted_at_once;
}

void Budget::push_meter(lua_State* lua) {
  if (luaL_loadstring(lua, "local left, refill = 0, ... return function() return left, refill end") != LUA_OK)
    throw std::bad_alloc();
  lua_pushcfunction(lua, guarded<refill>);
  lua_call(lua, 1, 1);
  lua_pushvalue(lua, -1);
  vm_.keep(lua, Kept::meter);
}

int Budget::refill(lua_State* lua) {
  Budget& budget = Vm::of(lua).budget;
  budget.charge(budget.stalled() ? forever : budget.granted_ - lua_tointeger(lua, 1));
  if (budget.audit_due(budget.account_->steps_since_audit)) {
    const Int limit = budget.limits_.memory_bytes;
    budget.account_->steps_since_audit = 0;
    if (budget.account_->bytes_ever * audit_margin > limit) {
      const Exemption exempt(budget);
      if (reachable_bytes(lua, limit) > limit) budget.exceed_memory();
    }
  }
  if (budget.overrun()) throw Overrun();
  lua_pushinteger(lua, budget.granted_ = steps_granted_at_once);
  return 1;
}

bool Budget::add_steps(Int steps) {
  const Int counted = std::min(steps, limits_.steps + 1);
  *steps_ += counted;
  account_->steps_since_audit += counted;
  vm_.unreported_steps += counted;
  const bool ran_out = *steps_ > limits_.steps && !overrun();
  if (ran_out) {
    exceed(fmt::format("this turn ran too long (an endless loop?); the limit (steps) is {}", limits_.steps));
  }
  if (Turn* turn = vm_.turn; turn != nullptr && *steps_ > turn->commons.allowances.blameless_steps()) {
    const Int excess = turn->commons.allowances.excess_steps(*steps_, counted, ran_out);
    if (!turn->overdraw(Cost::steps, excess)) exceed("the tick ran too long");
  }
  return !overrun();
}

void Budget::charge_bytes(std::size_t bytes) {
  account_->bytes_ever += static_cast<Int>(bytes);
  charge(static_cast<Int>(bytes) / bytes_per_step);
}

void Budget::note_copy(Account& account, Int bytes) {
  account.bytes_ever += bytes;
  account.steps_since_audit += bytes / bytes_per_step;
  vm_.unreported_steps += bytes / bytes_per_step;
}

void Budget::note_garbage(Int bytes) {
  if ((garbage_ += bytes) < static_cast<Int>(heap.bytes_in_use() / 4)) return;
  garbage_ = 0;
  lua_gc(vm_.main, LUA_GCCOLLECT);
}

void Budget::note_string(std::size_t length) {
  const std::size_t size = length + string_overhead;
  if (size <= longest_shared_string_block) return;
  account_->bytes_ever += static_cast<Int>(size);
  if (!add_steps(static_cast<Int>(size) / bytes_per_step) && size >= large_block) throw Overrun();
}

void Budget::exceed(std::string message) {
  if (overrun_) return;
  is_unplaced_ = may_be_moving_stack_;
  overrun_ = problem_at(vm_.running, std::move(message));
}

void Budget::exceed_memory() {
  exceed(fmt::format("the script uses too much memory; the limit (memory_bytes) is {}", limits_.memory_bytes));
}

void Budget::push_stop(lua_State* lua) {
  if (std::exchange(is_unplaced_, false) && overrun_) overrun_ = problem_at(lua, overrun_->message);
  stop_at_next_instruction(lua);
  lua_pushliteral(lua, "the script has overrun its budget");
}

void Budget::stop_at_next_instruction(lua_State* lua) {
  const auto stop_again = [](lua_State* thread, lua_Debug* /*frame*/) {
    Vm::of(thread).budget.push_stop(thread);
    lua_error(thread);
  };
  stopping_ = true;
  lua_sethook(lua, stop_again, LUA_MASKCOUNT, 1);
}

/// The last resort, for work inside single instructions, which no count can see: comparing huge strings, or passing on
/// a million arguments. Honest steps take a fortieth of this time, so they run out long before.
bool Budget::stalled() {
  const auto now = std::chrono::steady_clock::now();
  if (stall_check_due_ && now < *stall_check_due_) return false;
  const bool first_check = !std::exchange(stall_check_due_, now + stall_check_interval);
  // Processor time, so that neither a busy machine nor a suspended program counts.
  timespec clock{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &clock);
  const auto worked = std::chrono::seconds(clock.tv_sec) + std::chrono::nanoseconds(clock.tv_nsec);
  if (first_check) stall_began_ = worked;
  return worked - stall_began_ > longest_step * limits_.steps + std::chrono::seconds(1);
}

inline bool Budget::allows(std::size_t growth, std::size_t size, bool is_string) {
  if (account_ == nullptr) return true;
  account_->bytes_ever += static_cast<Int>(growth);
  growth_in_call_ += static_cast<Int>(growth);
  return size <= longest_shared_string_block || allows_large(size, is_string);
}

bool Budget::allows_large(std::size_t size, bool is_string) {
  // The second test is a last resort, for growth so fast that it gets far between two audits.
  const bool too_much =
      size > std::size_t(limits_.memory_bytes) || growth_in_call_ > (limits_.memory_bytes + (32 << 20)) * audit_margin;
  if (size >= large_block && too_much) exceed_memory();
  // A ring of __call metamethods never ends an instruction, but it does keep growing the stack.
  if (size >= large_block && stalled()) add_steps(forever);
  if (is_string) add_steps(static_cast<Int>(size) / bytes_per_step);
  return size < large_block || !overrun() || shelters_ > 0;
}

/// From Lua 5.4.5, no frame can be read while a stack is being resized, and nothing tells a stack from another block.
/// So a block that may be one is granted even as it overruns the budget, and the next instruction takes the blame.
bool Budget::allows_growth(std::size_t old_size, std::size_t new_size) {
  const bool was_overrun = overrun();
  may_be_moving_stack_ = new_size <= largest_stack;
  const bool allowed = allows(new_size - old_size, new_size, false);
  may_be_moving_stack_ = false;
  if (was_overrun || !overrun() || !is_unplaced_) return allowed;
  stop_at_next_instruction(vm_.running);
  return allowed || *steps_ <= limits_.steps;  // What has stalled will never come to another instruction.
}

void* Budget::allocate(void* budget, void* block, std::size_t old_size, std::size_t new_size) {
  Budget& self = *static_cast<Budget*>(budget);
  // For a new block, Lua passes its type in place of the old size.
  if (new_size > 0)
    return block == nullptr ? self.make(new_size, int(old_size)) : self.remake(block, old_size, new_size);
  if (block == nullptr) return nullptr;
  self.growth_in_call_ -= static_cast<Int>(old_size);
  self.heap.give_back(block, old_size);
  return nullptr;
}

[[gnu::noinline]] void* Budget::make(std::size_t size, int type) {
  if (!allows(size, size, type == LUA_TSTRING)) return nullptr;
  const bool stamped = type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD;
  void* block = stamped ? heap.take_stamped(size) : heap.take(size);
  if (footprint != nullptr && block != nullptr && type != LUA_TSTRING && type != LUA_TUSERDATA)
    footprint->add(block, size);
  return block;
}

[[gnu::noinline]] void* Budget::remake(void* block, std::size_t old_size, std::size_t new_size) {
  if (new_size > old_size && !allows_growth(old_size, new_size)) return nullptr;
  if (new_size < old_size) growth_in_call_ -= static_cast<Int>(old_size - new_size);
  return heap.resize(block, old_size, new_size);
}

}  // namespace troupe::detail::script
