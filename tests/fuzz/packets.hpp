#pragma once

#include <string>

namespace troupe::fuzz {

/// The bytes are a run of packets, each after a byte that gives its length. A host hears them from a guest that has the
/// code, and a guest from such a host; and each is also read as a datagram from a stranger.
void try_packets(const std::string& bytes);

}  // namespace troupe::fuzz
