#include "online/network.hpp"

#include <algorithm>

namespace troupe::app {

class SimulatedNetwork::End final : public Wire {
 public:
  /// The host's has no connection of its own.
  End(SimulatedNetwork& network, Connection* own) : network_(network), own_(own) {}

  std::vector<Event> poll(Time now) override {
    network_.now_ = now;
    if (own_ != nullptr) network_.keep_up(*own_);
    Inbox& inbox = own_ != nullptr ? own_->inbox : network_.hosts_inbox_;
    std::vector<Event> events;
    while (!inbox.empty() && inbox.begin()->first <= now) events.push_back(inbox.extract(inbox.begin()).mapped());
    return events;
  }

  void send(Line line, Delivery delivery, std::string_view bytes) override {
    if (Connection* connection = find(line)) {
      network_.carry(*connection, own_ != nullptr ? network_.hosts_inbox_ : connection->inbox,
                     {Event::What::packet, line, delivery, std::string(bytes)});
    }
  }

  void close(Line line) override {
    if (Connection* connection = find(line)) network_.hang_up(*connection);
  }

  void flush() override {}

 private:
  Connection* find(Line line) {
    const auto found = std::ranges::find(network_.connections_, line, &Connection::line);
    return line == 0 || found == network_.connections_.end() ? nullptr : &*found;
  }

  SimulatedNetwork& network_;
  Connection* own_;
};

std::unique_ptr<Wire> SimulatedNetwork::host_wire() { return std::make_unique<End>(*this, nullptr); }

std::unique_ptr<Wire> SimulatedNetwork::guest_wire(const Link& link) {
  return std::make_unique<End>(*this, &connections_.emplace_back(Connection{link}));
}

/// As a real guest does, it gives up a line that has been silent for a while, and dials another.
void SimulatedNetwork::keep_up(Connection& connection) {
  const Link& link = connection.link;
  const bool is_out = now_ >= link.outage_from && now_ < link.outage_until;
  if (is_out && connection.line != 0 && now_ - link.outage_from > Time(2500)) hang_up(connection);
  if (is_out || connection.line != 0 || now_ < connection.dials_at) return;
  connection.line = ++last_line_;
  connection.last_reliable = now_;
  for (Inbox* inbox : {&hosts_inbox_, &connection.inbox}) {
    inbox->emplace(now_, Wire::Event{Wire::Event::What::opened, connection.line});
  }
}

void SimulatedNetwork::hang_up(Connection& connection) {
  for (Inbox* inbox : {&hosts_inbox_, &connection.inbox}) {
    std::erase_if(*inbox, [&](const auto& due) { return due.second.line == connection.line; });
    inbox->emplace(now_, Wire::Event{Wire::Event::What::closed, connection.line});
  }
  connection.line = 0;
  connection.dials_at = now_ + 6 * connection.link.delay;
}

void SimulatedNetwork::carry(Connection& connection, Inbox& to, Wire::Event packet) {
  overheard.push_back(packet.bytes);
  const Link& link = connection.link;
  const bool is_out = now_ >= link.outage_from && now_ < link.outage_until;
  if (packet.delivery == Delivery::reliable) {
    Time due = (is_out ? link.outage_until : now_) + transit(link);
    while (random_.fraction() < link.loss) due += 3 * link.delay;
    connection.last_reliable = std::max(connection.last_reliable, due);
    to.emplace(connection.last_reliable, std::move(packet));
  } else if (!is_out && random_.fraction() >= link.loss) {
    if (random_.fraction() < link.doubling) to.emplace(now_ + 3 * transit(link), packet);
    to.emplace(now_ + transit(link), std::move(packet));
  }
}

}  // namespace troupe::app
