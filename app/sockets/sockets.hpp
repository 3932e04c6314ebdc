// The wires that are real: UDP over IPv4. An address is "HOST:PORT". Each function throws Error if its address is bad,
// or cannot be listened on.
#pragma once

#include <memory>

#include "wire/wire.hpp"

namespace troupe::app {

struct Listening {
  std::unique_ptr<Wire> wire;
  std::string address;  ///< For guests to dial. If it listens on all of this machine's addresses, this is one of them.
};

/// `room` names the match.
Listening listen_for_guests(const std::string& address, const std::string& room);
Listening listen_through_relay(const std::string& relay, const std::string& room);
/// To a host, or to its relay.
std::unique_ptr<Wire> dial_host(const std::string& address, const std::string& room);

/// Pairs hosts with their guests by the names of their rooms, and passes on packets that it cannot read.
class Relay {
 public:
  explicit Relay(const std::string& address);
  ~Relay();

  std::string address() const;
  /// Waits a few milliseconds for packets, and passes on those that came.
  void serve(Time now);

 private:
  class Rooms;
  std::unique_ptr<Rooms> rooms_;
};

}  // namespace troupe::app
