#include "os/network.hpp"

#include <winsock2.h>
#include <ws2tcpip.h>

#include <array>
#include <span>
#include <system_error>

namespace troupe::os {

std::optional<std::uint32_t> local_network_address() {
  std::array<INTERFACE_INFO, 64> interfaces{};
  DWORD bytes = 0;
  const SOCKET asker = socket(AF_INET, SOCK_DGRAM, 0);
  WSAIoctl(asker, SIO_GET_INTERFACE_LIST, nullptr, 0, interfaces.data(), sizeof interfaces, &bytes, nullptr, nullptr);
  closesocket(asker);
  for (const INTERFACE_INFO& each : std::span(interfaces).first(bytes / sizeof(INTERFACE_INFO))) {
    if ((each.iiFlags & (IFF_UP | IFF_LOOPBACK)) == IFF_UP) return each.iiAddress.AddressIn.sin_addr.s_addr;
  }
  return std::nullopt;
}

std::string last_socket_error() { return std::system_category().message(WSAGetLastError()); }

}  // namespace troupe::os
