// Addresses as people write them.
#pragma once

#include <enet/enet.h>

#include <string>

namespace troupe::app {

/// Throws Error.
ENetAddress read_address(const std::string& text);
/// For the address that stands for all of this machine's, it gives the one that a neighbour would most likely use.
std::string address_to_dial(ENetAddress address);

}  // namespace troupe::app
