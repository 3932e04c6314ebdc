// The private side of an object. Its host touches it during turns, and the world during the commit.
#pragma once

#include <memory>
#include <set>

#include <troupe/detail/kind_declaration.hpp>

#include "base/prefetch.hpp"
#include "population/ids.hpp"
#include "store/sequences.hpp"

namespace troupe::detail {

/// What an object has in its host's script VM.
class ScriptState : public InBlock {
 public:
  virtual ~ScriptState() = default;
  /// The bytes that it alone keeps, by a price list that is the same in every run. Not during a call into it.
  virtual Int weight() = 0;
  /// Frees them, for an object that will take no more turns. Its weight stays as it was.
  virtual void let_go() = 0;
  virtual std::unique_ptr<ScriptState> copy(CopyFor purpose) const = 0;

  /// Its kernels have lately done all its work.
  bool leaves_vm_alone() const { return calls_without_vm > 8; }

  std::uint32_t calls_without_vm = 0;
  Footprint footprint;  ///< Of what it made as it began, which is what most turns use.
};

/// All that a turn may write of its object, beside its components. It fills one cache line.
struct alignas(cache_line) Object {
  const Timers* timers() const { return pending ? pending->timers.get() : nullptr; }
  bool has_sequences() const { return pending && !pending->sequences.empty(); }

  AnyRecord data;
  Tick epoch = 0;  ///< Age is the tick minus this. A pause pushes it back.
  Random random;
  std::unique_ptr<ScriptState> script;
  std::unique_ptr<Pending> pending;  ///< Last, as a sequence's locals may refer to the data, and so must go first.
};

/// What ties an object to others. Refs sort in object order, which the sets rely on.
struct Links {
  std::vector<std::string> tags;  ///< Beyond those of its kind.
  std::set<Ref> watchers;
  std::size_t watchers_after_sweep = 0;
  std::vector<Envelope> askers;  ///< Those who may still wait for it to answer.
  std::size_t askers_after_sweep = 0;
  std::set<Ref> linked_children;
  std::vector<Tick> crash_ticks;  ///< Of its predecessors.
};

/// Why an object went. If several hold, the first counts.
enum class Fate : std::uint8_t { crashed, died, killed, replaced, missing };

inline std::string describe(Fate fate) {
  constexpr std::array names{"crashed", "died", "killed", "replaced", "missing"};
  return names.at(static_cast<std::size_t>(fate));
}

/// What the world notes on an object. The serial part of the commit reads it, so it is small.
struct Lifecycle {
  Fate fate = Fate::missing;
  bool killed : 1 = false;
  bool linked : 1 = false;
  bool tied : 1 = false;    ///< It has had tags or links, or is linked.
  std::uint16_t scope = 0;  ///< Its kind's, or failing that its parent's.
};

/// What an object was born with, and a restart goes back to. Turns only read it.
struct Beginning {
  AnyRecord data;
  Ref parent;
};

}  // namespace troupe::detail
