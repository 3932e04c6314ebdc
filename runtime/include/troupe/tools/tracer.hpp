// All that happens in a world, each event with its cause. Use it between ticks, on the thread that has the World.
//
// The headers in this folder serve the `troupe` program, and may change between releases.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <troupe/world.hpp>

namespace troupe::tools {

/// Why something was done. Events are named by their ids, and 0 is none.
struct Cause {
  std::string during;  ///< "start", "on.shot", "tick", "run" or "stop", if an object did it.
  Int event = 0;       ///< The message that was being handled; or the death, crash or letter that the world acted on.
  Int after = 0;       ///< Failing that, a guess: the last message that the object had handled, or else its spawn.
};

/// One line of a trace.
struct Event {
  enum class What : std::uint8_t { input, message, notice, timer, dead_letter, spawn, death, crash, deadlock };

  bool is_mail() const { return what <= What::dead_letter; }

  What what = What::input;
  std::string object;  ///< The receiver of mail, or of a deadlocked question.
  std::string by;      ///< The sender, parent or killer.
  std::string type;    ///< Of mail, or else the object's kind.
  Cause cause;
  AnyRecord message;   ///< Empty for a dead letter, whose cause has it.
  std::string reason;  ///< Of a death; the outcome of a crash; or of mail, "question", "answer" or "gone".
  Problem problem;     ///< Of a crash.
  Tick tick = 0;
  Int id = 0;  ///< Counts from 1, and is the same in every replay.
};

std::string_view name_of(Event::What what);

/// Follows the world for as long as it exists, and must be there before the first tick.
class Tracer {
 public:
  explicit Tracer(World& world);

  /// Those of the last tick, causes before their effects.
  const std::vector<Event>& events() const;

 private:
  class Follower;
  std::shared_ptr<Follower> follower_;
};

/// As a script would write them, on one line, with refs as names and long values cut short.
std::string to_text(const Value& value, const Snapshot& world);
std::string to_text(RecordView record, const Snapshot& world);

}  // namespace troupe::tools
