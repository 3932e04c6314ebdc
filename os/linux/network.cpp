#include "os/network.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>

#include <cerrno>
#include <system_error>

namespace troupe::os {

std::optional<std::uint32_t> local_network_address() {
  std::optional<std::uint32_t> found;
  ifaddrs* interfaces = nullptr;
  if (::getifaddrs(&interfaces) != 0) return found;
  for (const ifaddrs* each = interfaces; each != nullptr && !found; each = each->ifa_next) {
    const bool is_in_use = (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
    if (!is_in_use || each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET) continue;
    found = reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr.s_addr;
  }
  ::freeifaddrs(interfaces);
  return found;
}

std::string last_socket_error() { return std::generic_category().message(errno); }

}  // namespace troupe::os
