// troupe relay: passes packets between hosts and guests who cannot reach each other, until Ctrl-C.
#include <thread>

#include "commands/commands.hpp"
#include "console/console.hpp"
#include "sockets/sockets.hpp"

namespace troupe::app {

int relay_command(const Options& options, const Library& /*library*/) {
  Relay relay(options.listen);
  tell("relaying at " + relay.address());
  for (auto now = std::chrono::steady_clock::now(); !interrupted(); now = std::chrono::steady_clock::now()) {
    relay.serve(std::chrono::duration_cast<Time>(now.time_since_epoch()));
    // ENet looks at every connection in each round, so a busy relay does better to take its packets in batches.
    std::this_thread::sleep_until(now + std::chrono::milliseconds(2));
  }
  return 0;
}

}  // namespace troupe::app
