// Bounds what all the scripts of a world keep, together. Any thread may report and weigh.
//
// Each object has an equal share of `script_bytes`. Every so many steps there is a reckoning: if what scripts keep
// beyond their shares comes to more than the limit, those of the kind that keeps the most crash. To weigh a script is
// slow, and its weight is never more than what its VM has in use, so nobody is weighed until the VMs together pass the
// limit. That depends on the layout, but the verdict does not.
#pragma once

#include <atomic>
#include <vector>

#include "base/prefetch.hpp"
#include "store/store.hpp"

namespace troupe::detail {

/// What runs the scripts of one host's objects.
class ScriptVm {
 public:
  /// All that a VM held at one moment between ticks. It keeps that VM, since no other can take it.
  class Image {
   public:
    virtual ~Image() = default;
    /// Gives the VM as it was. What its objects have in it is void, but for the copies made for this restore.
    virtual std::shared_ptr<ScriptVm> restore() const = 0;
    /// Its share of what the VM's images hold together.
    virtual Int bytes() const = 0;
  };

  virtual ~ScriptVm() = default;
  virtual std::unique_ptr<Image> save() = 0;
  /// The script line that is running, if any is.
  virtual Problem running_at() const = 0;
  /// At least the weight of all its objects.
  virtual Int bytes_in_use() const = 0;
  /// From now on it collects its garbage sooner, which is slower. Not during a call.
  virtual void be_thrifty() = 0;
  /// From now on it runs the scripts that this kind came with. Objects that it has already keep the code that they
  /// have.
  virtual void reload(const KindDeclaration& any_script, const Limits& limits) = 0;

  Int unreported_steps = 0;
  Int reported_bytes = 0;
};

class ScriptMemory {
 public:
  void renew(const Store& store) {
    limit_ = store.schema().model().blames_by_kind() ? store.limits().script_bytes : forever;
    share_ = limit_ / std::max<Int>(store.population.living(), 1);
    steps_ = store.steps_since_reckoning;
    const std::size_t kinds = store.schema().declared().kinds.size();
    if (weighing_.exchange(false) || accounts_.size() != kinds) accounts_ = std::vector<Account>(kinds);
  }

  /// After a turn that ran a script. A tick could fill the machine before its commit, so a script that is certain to be
  /// blamed there is let go of now.
  void after_turn(ScriptVm& vm, ScriptState& script, const Kind& kind, bool overdrawn) {
    if (vm.unreported_steps > most_unreported_steps) report(vm);
    if (weighing_.load(std::memory_order_relaxed)) weigh(script, accounts_[kind.number], overdrawn);
  }
  [[gnu::noinline]] void report(ScriptVm& vm) {
    steps_ += std::exchange(vm.unreported_steps, 0);
    const Int now = vm.bytes_in_use();
    bytes_ += now - std::exchange(vm.reported_bytes, now);
    if (bytes_ > plenty) vm.be_thrifty();
    if (may_be_over() && reckoning_due()) weighing_ = true;
  }
  void forget_vms() { bytes_ = 0; }
  void take_in(ScriptVm& vm) { bytes_ += vm.reported_bytes = vm.bytes_in_use(); }

  Int bytes() const { return bytes_; }
  Int steps() const { return steps_; }
  bool reckoning_due() const { return steps_ > limit_ / bytes_per_step; }
  /// True too if that was so earlier in the tick, before scripts were let go of.
  bool may_be_over() const { return bytes_ > limit_ || weighing_; }
  Int excess_of(ScriptState& script) const { return std::max<Int>(script.weight() - share_, 0); }

 private:
  static constexpr Int bytes_per_step = 16;
  /// While all the VMs together hold less, time matters more than room.
  static constexpr Int plenty = 64 << 20;
  static constexpr Int most_unreported_steps = 1 << 16;

  /// A turn that has overdrawn may yet crash in a flood, and then counts for nothing. So only the others make the blame
  /// certain for all; but it is bound to crash in one way or the other.
  struct Account {
    std::atomic<Int> of_all = 0;
    std::atomic<Int> of_those_within_their_shares = 0;
  };

  [[gnu::noinline]] void weigh(ScriptState& script, Account& account, bool overdrawn) const {
    const Int excess = excess_of(script);
    if (excess == 0) return;
    account.of_all += excess;
    if (!overdrawn) account.of_those_within_their_shares += excess;
    if ((overdrawn ? account.of_all : account.of_those_within_their_shares) > limit_) script.let_go();
  }

  Int limit_ = forever;
  Int share_ = forever;
  std::vector<Account> accounts_;
  std::atomic<bool> weighing_ = false;
  alignas(cache_line) std::atomic<Int> steps_ = 0;
  std::atomic<Int> bytes_ = 0;  ///< Unlike the rest, this is carried on from tick to tick, as the VMs are.
};

}  // namespace troupe::detail
