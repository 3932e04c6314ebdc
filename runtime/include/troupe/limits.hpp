// The bounds of a world. An object that passes one of its own crashes; a scene changes them under [limits].
#pragma once

#include <troupe/record.hpp>

namespace troupe {

/// Each default is far above real use, and low enough that a runaway is caught within a second or so.
struct Limits {
  Int population = 500'000;        ///< Living objects. A spawn beyond it is refused.
  Int sends = 100'000;             ///< Sends and broadcasts in one turn.
  Int spawns = 100'000;            ///< Spawns in one turn.
  Int commands = 100'000;          ///< Kills, watches, pauses and resumes in one turn.
  Int timers = 10'000;             ///< Timers that one object has running.
  Int draws = 100'000;             ///< Draws and sounds in one turn.
  Int print_bytes = 1'000'000;     ///< Text printed in one turn.
  Int mailbox = 100'000;           ///< Messages that wait for one paused object. Later ones bounce.
  Int string_bytes = 65'536;       ///< One string field, name or tag.
  Int list_items = 65'536;         ///< One list field.
  Int steps = 20'000'000;          ///< What a script does in one turn, at about an instruction a step.
  Int memory_bytes = 64 << 20;     ///< What one object's script keeps.
  Int tick_bytes = 256 << 20;      ///< What the turns of one tick may put out beyond their equal shares of it.
  Int tick_steps = 1'000'000'000;  ///< The same, for steps.
  Int script_bytes = 1 << 30;      ///< The same, for what scripts keep.
  using record =
      Record<"limits", &Limits::population, &Limits::sends, &Limits::spawns, &Limits::commands, &Limits::timers,
             &Limits::draws, &Limits::print_bytes, &Limits::mailbox, &Limits::string_bytes, &Limits::list_items,
             &Limits::steps, &Limits::memory_bytes, &Limits::tick_bytes, &Limits::tick_steps, &Limits::script_bytes>;
};

}  // namespace troupe
