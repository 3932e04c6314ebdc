// A network with no sockets and no clock, whose bad luck comes from a seed.
#pragma once

#include <list>
#include <map>
#include <memory>

#include <troupe/random.hpp>

#include "wire/wire.hpp"

namespace troupe::app {

/// Between the host and one guest, the same both ways.
struct Link {
  Time delay{};
  Time jitter{};
  double loss = 0;
  double doubling = 0;
  Time outage_from = Time::max();
  Time outage_until = Time::max();
};

/// It must outlive its wires.
class SimulatedNetwork {
 public:
  explicit SimulatedNetwork(std::uint64_t seed) : random_(seed) {}

  std::unique_ptr<Wire> host_wire();
  std::unique_ptr<Wire> guest_wire(const Link& link);

  /// Every packet that has been sent, in order.
  std::vector<std::string> overheard;

 private:
  class End;
  using Inbox = std::multimap<Time, Wire::Event>;

  struct Connection {
    Link link;
    Line line = 0;
    Time dials_at{};
    Time last_reliable{};
    Inbox inbox;  ///< The guest's.
  };

  void keep_up(Connection& connection);
  void hang_up(Connection& connection);
  void carry(Connection& connection, Inbox& to, Wire::Event packet);
  Time transit(const Link& link) { return link.delay + Time(random_.between(0, link.jitter.count())); }

  Random random_;
  Time now_{};
  Line last_line_ = 0;
  Inbox hosts_inbox_;
  std::list<Connection> connections_;
};

}  // namespace troupe::app
