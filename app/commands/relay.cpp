// troupe relay: passes packets between hosts and guests who cannot reach each other, until Ctrl-C.
#include "commands/commands.hpp"
#include "console/console.hpp"
#include "sockets/sockets.hpp"

namespace troupe::app {

int relay_command(const Options& options, const Library& /*library*/) {
  Relay relay(options.listen);
  tell("relaying at " + relay.address());
  while (!interrupted())
    relay.serve(std::chrono::duration_cast<Time>(std::chrono::steady_clock::now().time_since_epoch()));
  return 0;
}

}  // namespace troupe::app
