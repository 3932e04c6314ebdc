// An online game, as the player is told of it.
#pragma once

#include "peers/peer.hpp"

namespace troupe::app {

/// One sentence, which changes only when there is news.
std::string standing_of(const Peer& peer);
std::string name_of(Presence presence);

}  // namespace troupe::app
