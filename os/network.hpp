// What ENet does not tell of the network. Any thread.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace troupe::os {

/// The IPv4 address, in network order, of the first interface that is up and is not the loopback.
std::optional<std::uint32_t> local_network_address();

/// Why this thread's last call on a socket failed.
std::string last_socket_error();

}  // namespace troupe::os
