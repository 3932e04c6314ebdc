// What turns put out, beside letters. Each thread has a log of every kind, which the commit reads and then clears.
//
// Which thread a turn gets is chance, so every entry carries its Order, and the commit sorts by that. To add a kind of
// output, declare its entry here and list it in TurnLogs.
#pragma once

#include <chrono>
#include <cmath>
#include <tuple>

#include <troupe/builtins.hpp>
#include <troupe/detail/datum.hpp>
#include <troupe/world.hpp>

#include "mail/outbox.hpp"
#include "store/blueprint.hpp"
#include "store/object.hpp"

namespace troupe::detail {

/// What strikes an entry out of its log.
enum class Undone : std::uint8_t {
  by_crash,        ///< Any crash of its turn.
  by_flood,        ///< Only the crash that a flood brings, which takes the place of however the turn ended.
  past_overdraft,  ///< The same, if it came after the turn's overdraft: how far a turn gets beyond that is chance.
  never
};

/// A crash, a die or a kill.
struct Ending {
  static constexpr Undone undone = Undone::by_crash;
  Slot slot;
  Fate fate;
};

struct Spawn {
  static constexpr Undone undone = Undone::by_crash;
  Slot slot() const { return RefCodec::slot(ref); }

  Ref ref;
  Ref parent;
  Random random;
  Blueprint blueprint;
};

struct Control {
  static constexpr Undone undone = Undone::by_crash;
  enum class Verb : std::uint8_t { watch, pause, resume, quit };
  Verb verb;
  Slot by;
  Destination target;  ///< For pause and resume, the tag as a name.
};

/// A letter whose receiver was not alive when it was sent, but may be by the end of the commit; or a question or an
/// answer, which the commit must see.
struct UnresolvedLetter {
  static constexpr Undone undone = Undone::by_crash;
  Letter letter;
  Destination to;
};

/// A `set` of the module `store`.
struct Saving {
  static constexpr Undone undone = Undone::by_crash;
  std::string key;
  Datum value;
};

struct Broadcast {
  static constexpr Undone undone = Undone::by_crash;
  Letter letter;
  std::string tag;
};

/// A message that reached an inbox and will never be read.
struct Bounce {
  static constexpr Undone undone = Undone::by_flood;
  static Bounce of(const Letter& letter, Slot receiver, const Schema& schema) {
    return {*letter.from, receiver, schema.types()[letter.type], letter.order,
            letter.sort == Letter::Sort::question ? letter.envelope().ticket : Ticket()};
  }

  Ref sender;
  Slot receiver;
  const RecordType* type;
  Order letter;
  Ticket question;
};

/// Of something that is wrong but stops nothing. Each text is given out once.
struct Warned {
  static constexpr Undone undone = Undone::past_overdraft;
  std::string text;
};

struct Printed {
  static constexpr Undone undone = Undone::past_overdraft;
  std::string line;
};

struct Crashed {
  static constexpr Undone undone = Undone::by_flood;
  Slot slot;
  Crash crash;
};

/// A turn that took more than its share, with what it takes to make a crash of it afterwards.
struct Overdraft {
  static constexpr Undone undone = Undone::never;
  Slot slot;
  Random random;
  std::string during;
  Problem problem;
  Int handled = 0;
  Int skipped = 0;
  std::vector<Bounce> inbox;
};

/// Keeps a huge value from becoming infinite on its way to a figure.
inline float narrow(Number value) { return std::isnan(value) ? 0 : float(std::clamp(value, -1e30, 1e30)); }
inline Figure::Point to_point(Vec vec) { return {narrow(vec.x), narrow(vec.y)}; }

struct Drawn {
  static constexpr Undone undone = Undone::by_crash;
  Figure figure;
  Vec at;  ///< From its owner's position.
};

struct Framed {
  static constexpr Undone undone = Undone::by_crash;
  Ref owner;
  draw::Camera camera;
};

struct Sounded {
  static constexpr Undone undone = Undone::by_crash;
  audio::Effect effect;
};

struct MusicChanged {
  static constexpr Undone undone = Undone::by_crash;
  audio::Track track;
};

struct Emitted {
  static constexpr Undone undone = Undone::by_crash;
  Figure speck;  ///< As it is at birth. A sprite's `frame` is the count of its frames.
  draw::Particles particles;
};

struct WindowAsked {
  static constexpr Undone undone = Undone::by_crash;
  WindowRequest request;
};

/// By a script's test, as is the next.
struct KeyMoved {
  static constexpr Undone undone = Undone::by_crash;
  Ref to;
  Command command;
};

struct TestPassed {
  static constexpr Undone undone = Undone::by_crash;
};

/// An object has gained or lost a component.
struct Membership {
  static constexpr Undone undone = Undone::never;
  const RecordType* type;
  Slot slot;
  bool joined;
};

/// The parts of a turn, in order.
enum class Step : std::uint8_t { start, mail, timer, tick, run, stop };

/// As scripts name it: "start", "on.shot", "tick", "run" or "stop".
inline std::string name_of(Step step, const RecordType* handling) {
  constexpr std::array names{"start", "on.", "on.", "tick", "run", "stop"};
  return names.at(static_cast<std::size_t>(step)) + (step == Step::mail || step == Step::timer ? handling->name() : "");
}

/// For a tracer: whatever a turn does from this entry's order up to the next mark's, it does in this step.
struct Mark {
  static constexpr Undone undone = Undone::past_overdraft;
  Slot slot;
  Step step;
  std::uint64_t source;      ///< The letter's order; the timer's id; or which of those, from 1, a sequence has taken.
  const RecordType* type;    ///< Of the message that is being handled.
  AnyRecord timers_message;  ///< No letter carried it, so it is nowhere else.
  Int timers_set;            ///< By this object so far.
};

using Instant = std::chrono::steady_clock::time_point;

/// For a profile, as is the next. Their order means nothing.
struct HostSpan {
  static constexpr Undone undone = Undone::never;
  HostId host;
  Instant began;
  Instant ended;
};

struct TurnTime {
  static constexpr Undone undone = Undone::never;
  const Kind* kind;
  Instant::duration length;
};

/// What the entries of all logs have in common, so that one copy of the sort serves them all.
struct Numbered {
  Order order;
};

void sort_entries(std::vector<const Numbered*>& entries);

template <class Entry>
struct Ordered : Numbered {
  Ordered(Order place, Entry&& entry) : Numbered{place}, what(std::move(entry)) {}
  Ordered(Order place, const Entry& entry) : Numbered{place}, what(entry) {}
  Entry what;
};

template <class Entry>
using Log = std::vector<Ordered<Entry>>;

template <class... Entries>
class Logs {
 public:
  template <class Entry>
  void add(Order order, Entry&& entry) {
    auto& log = of<std::remove_cvref_t<Entry>>();
    // Each move to a larger block touches fresh memory, which is slow, whereas room that is never used costs nothing.
    if (log.size() == log.capacity()) log.reserve(4 * log.size() + 4);
    log.emplace_back(order, std::forward<Entry>(entry));
    prefetch_to_write(reinterpret_cast<std::byte*>(&log.back()) + 4 * cache_line);  // The last commit read it.
  }
  template <class Entry>
  Log<Entry>& of() {
    return std::get<Log<Entry>>(logs_);
  }
  template <class Entry>
  const Log<Entry>& of() const {
    return std::get<Log<Entry>>(logs_);
  }

  std::size_t size() const { return (of<Entries>().size() + ...); }

  /// Strikes out the entries that are undone in this way, and whose order passes the test.
  template <Undone How, class Test>
  void strike(Test test) {
    const auto strike_from = [&]<class Entry>(Log<Entry>& log) {
      if constexpr (Entry::undone == How) std::erase_if(log, [&](const auto& entry) { return test(entry.order); });
    };
    (strike_from(of<Entries>()), ...);
  }
  /// The room that a burst took, as when a crowd is spawned, is given back once it has passed.
  void clear() {
    const auto clear_one = []<class Entry>(Log<Entry>& log) {
      if (log.capacity() > 16 * log.size() + 4096) log = Log<Entry>();
      log.clear();
    };
    (clear_one(of<Entries>()), ...);
  }

 private:
  std::tuple<Log<Entries>...> logs_;
};

using TurnLogs = Logs<Ending, Spawn, Control, Saving, UnresolvedLetter, Broadcast, Bounce, Warned, Printed, Crashed,
                      Overdraft, Drawn, Framed, Sounded, MusicChanged, Emitted, WindowAsked, KeyMoved, TestPassed,
                      Membership, Mark, HostSpan, TurnTime>;

}  // namespace troupe::detail
