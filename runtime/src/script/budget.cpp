#include "script/budget.hpp"

#include <ctime>

#include "script/failure.hpp"
#include "script/machine.hpp"

namespace troupe::detail::script {
namespace {

constexpr Int steps_granted_at_once = 1000;
/// Shorter strings are shared within a state, so whether making one allocates depends on the neighbours.
constexpr std::size_t longest_shared_string_block = 128;
/// Smaller blocks are never refused, so that reporting an error always works.
constexpr std::size_t large_block = 4096;
/// About the most that one step can add to what an object keeps.
constexpr Int bytes_kept_per_step = 64;
/// The audit's prices are never this many times the real ones.
constexpr Int audit_margin = 8;
constexpr std::chrono::nanoseconds longest_step(500);
constexpr std::chrono::milliseconds stall_check_interval(50);

}  // namespace

lua_State* Budget::open_state() {
  lua_State* lua = lua_newstate(allocate, this);
  if (lua == nullptr) throw std::bad_alloc();
  lua_atpanic(lua, [](lua_State*) -> int { throw std::bad_alloc(); });
  // Nearly all that a turn makes is dead by its end, while the objects themselves live on.
  lua_gc(lua, LUA_GCGEN, 0, 0);
  return lua;
}

void Budget::begin_call(Account& account, Int& steps) {
  account_ = &account;
  steps_ = &steps;
  growth_in_call_ = 0;
  stall_check_due_.reset();
  overrun_.reset();
  if (std::exchange(stopping_, false)) lua_sethook(machine_.main, nullptr, 0, 0);
  account.steps_since_audit += steps_granted_at_once;  // A call may end before it asks for more.
  granted_ = audit_due() ? 0 : steps_granted_at_once;
  lua_pushinteger(machine_.main, granted_);
  lua_setupvalue(machine_.main, meter_index, 1);
}

void Budget::push_meter(lua_State* lua) {
  if (luaL_loadstring(lua, "local left, refill = 0, ... return function() return left, refill end") != LUA_OK)
    throw std::bad_alloc();
  lua_pushcfunction(lua, refill);
  lua_call(lua, 1, 1);
  lua_pushvalue(lua, -1);
  machine_.keep(lua, Kept::meter);
}

void Budget::connect(lua_State* lua) const {
  machine_.push(lua, Kept::meter);
  for (const int upvalue : {1, 2}) lua_upvaluejoin(lua, -2, upvalue, -1, upvalue);
  lua_pop(lua, 1);
}

bool Budget::audit_due() const { return account_->steps_since_audit > limits_.memory_bytes / bytes_kept_per_step; }

int Budget::refill(lua_State* lua) {
  Budget& budget = Machine::of(lua).budget;
  budget.charge(lua, budget.stalled() ? forever : budget.granted_ - lua_tointeger(lua, 1));
  if (budget.audit_due()) {
    const Int limit = budget.limits_.memory_bytes;
    budget.account_->steps_since_audit = 0;
    if (budget.account_->bytes_ever * audit_margin > limit) {
      const Exemption exempt(budget);
      if (reachable_bytes(lua, limit) > limit) budget.exceed_memory();
    }
  }
  if (budget.overrun()) stop_script(lua);
  lua_pushinteger(lua, budget.granted_ = steps_granted_at_once);
  return 1;
}

bool Budget::add_steps(Int steps) {
  const Int counted = std::min(steps, limits_.steps + 1);
  *steps_ += counted;
  account_->steps_since_audit += counted;
  if (*steps_ > limits_.steps && !overrun()) {
    exceed(fmt::format("this turn ran too long (an endless loop?); the limit (steps) is {}", limits_.steps));
  }
  if (Turn* turn = machine_.turn; turn != nullptr && *steps_ > turn->commons.steps.share()) {
    const Int excess = std::min(counted, *steps_ - turn->commons.steps.share());
    if (!turn->overdraw(turn->commons.steps, excess)) exceed("the tick ran too long");
  }
  return !overrun();
}

void Budget::charge_bytes(lua_State* lua, std::size_t bytes) {
  account_->bytes_ever += static_cast<Int>(bytes);
  charge(lua, static_cast<Int>(bytes) / bytes_per_step);
}

void Budget::note_outside_bytes(lua_State* lua, std::size_t bytes) {
  account_->bytes_ever += static_cast<Int>(bytes);
  account_->steps_since_audit += static_cast<Int>(bytes) / bytes_per_step;
  // The collector sees only a small userdata, and would otherwise leave great heaps of them about.
  if (bytes >= large_block) lua_gc(lua, LUA_GCSTEP, static_cast<int>(bytes / 1024));
}

void Budget::exceed(std::string message) {
  if (!overrun_) overrun_ = problem_at(machine_.running, std::move(message));
}

void Budget::exceed_memory() {
  exceed(fmt::format("the script uses too much memory; the limit (memory_bytes) is {}", limits_.memory_bytes));
}

void Budget::stop_script(lua_State* lua) {
  // From here on every instruction fails, so no __close handler can keep the script going.
  Machine::of(lua).budget.stopping_ = true;
  lua_sethook(
      lua, [](lua_State* thread, lua_Debug*) { stop_script(thread); }, LUA_MASKCOUNT, 1);
  lua_pushliteral(lua, "the script has overrun its budget");
  lua_error(lua);
  std::terminate();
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

bool Budget::allows(std::size_t growth, std::size_t size, bool is_string) {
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
  return size < large_block || !overrun();
}

void* Budget::allocate(void* budget, void* block, std::size_t old_size, std::size_t new_size) {
  Budget& self = *static_cast<Budget*>(budget);
  const auto refuses = [&](std::size_t growth, bool is_string) {
    return self.account_ != nullptr && !self.allows(growth, new_size, is_string);
  };
  if (block == nullptr) {
    // For a new block, Lua passes its type in place of the old size.
    return new_size == 0 || refuses(new_size, old_size == LUA_TSTRING) ? nullptr : self.heap_.take(new_size);
  }
  if (new_size > old_size && refuses(new_size - old_size, false)) return nullptr;
  if (new_size < old_size) self.growth_in_call_ -= static_cast<Int>(old_size - new_size);
  if (new_size > 0) return self.heap_.resize(block, old_size, new_size);
  self.heap_.give_back(block, old_size);
  return nullptr;
}

}  // namespace troupe::detail::script
