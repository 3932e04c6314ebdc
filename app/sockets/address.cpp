#include "sockets/address.hpp"

#include <array>
#include <charconv>

#include <fmt/format.h>

#include <troupe/error.hpp>

#include "os/network.hpp"

namespace troupe::app {

ENetAddress read_address(const std::string& text) {
  const std::size_t colon = text.rfind(':');
  if (colon != text.find(':')) throw Error(fmt::format("'{}' has too many colons; only IPv4 is spoken", text), {});
  ENetAddress address{};
  const std::string_view port = colon == std::string::npos ? "" : std::string_view(text).substr(colon + 1);
  const auto [end, failure] = std::from_chars(port.begin(), port.end(), address.port);
  if (colon == 0 || failure != std::errc() || end != port.end()) {
    throw Error(
        fmt::format("'{}' is not an address and a port, such as 192.0.2.7:7460, or to listen on, 0.0.0.0:7460", text),
        {});
  }
  const std::string host = text.substr(0, colon);
  enet_initialize();
  if (enet_address_set_host(&address, host.c_str()) != 0) throw Error(fmt::format("'{}' cannot be found", host), {});
  return address;
}

std::string address_to_dial(ENetAddress address) {
  if (address.host == ENET_HOST_ANY) address.host = os::local_network_address().value_or(htonl(INADDR_LOOPBACK));
  std::array<char, 16> host{};
  enet_address_get_host_ip(&address, host.data(), host.size());
  return fmt::format("{}:{}", host.data(), address.port);
}

}  // namespace troupe::app
