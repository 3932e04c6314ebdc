// Axes and typed text, on their way from the window or a file to a world. They go in the guise of commands, so that
// whatever carries those, as seats do, carries these too. Any thread.
#pragma once

#include <troupe/builtins.hpp>
#include <troupe/world.hpp>

namespace troupe::app {

Command axis_signal(std::string_view name, Int hundredths);
Command text_signal(std::string_view text);

/// Gives the world the message that the command stands for. Only with `signals` does it get any but a plain command.
void deliver(World& world, const Address& to, const Command& command, bool signals);
/// Whether the scene has asked for them.
bool takes_signals(const Scene& scene);

}  // namespace troupe::app
