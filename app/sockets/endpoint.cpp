#include "sockets/endpoint.hpp"

#include <utility>

#include "sockets/knock.hpp"

namespace troupe::app {
namespace {

constexpr std::size_t channels = 2;  // One for each sort of delivery.
constexpr std::size_t most_bytes_queued = 4 << 20;
constexpr std::size_t queued_packet_overhead = 256;
constexpr int most_events_in_a_poll = 4096;
constexpr enet_uint32 tunnel_safe_mtu = 1200;

/// ENet's intercept takes no argument of ours.
thread_local Endpoint* being_polled = nullptr;

std::size_t& queue_of(const ENetPacket* packet) { return *static_cast<std::size_t*>(packet->userData); }

}  // namespace

bool Endpoint::open(const ENetAddress* address, std::size_t most_lines) {
  enet_initialize();
  shut();
  host_ = enet_host_create(address, most_lines, channels, 0, 0);
  if (host_ == nullptr) return false;
  berths_.assign(most_lines, {});
  host_->intercept = intercept;
  host_->checksum = enet_crc32;
  host_->mtu = tunnel_safe_mtu;
  host_->maximumPacketSize = largest_packet;
  host_->maximumWaitingData = 4 * largest_packet;
  enet_socket_set_option(host_->socket, ENET_SOCKOPT_BROADCAST, 0);
  enet_socket_set_option(host_->socket, ENET_SOCKOPT_RCVBUF, 4 << 20);
  return true;
}

void Endpoint::shut() {
  while (!peers_.empty()) drop(peers_.begin()->first);
  enet_host_destroy(std::exchange(host_, nullptr));
}

void Endpoint::connect(const ENetAddress& address) { enet_host_connect(host_, &address, channels, 0); }

void Endpoint::send_knock(const ENetAddress& to, std::string_view bytes) const {
  std::string datagram = std::string(knock_mark) + wire_version + std::string(bytes);
  ENetBuffer buffer{};  // The order of its fields depends on the system.
  buffer.data = datagram.data();
  buffer.dataLength = datagram.size();
  if (host_ != nullptr) enet_socket_send(host_->socket, &to, &buffer, 1);
}

int Endpoint::intercept(ENetHost* host, ENetEvent* /*event*/) {
  const std::string_view datagram(reinterpret_cast<const char*>(host->receivedData), host->receivedDataLength);
  if (!datagram.starts_with(knock_mark)) return being_polled->listens_to(host->receivedAddress) ? 0 : 1;
  being_polled->hear_knock(host->receivedAddress, datagram.substr(knock_mark.size()));
  return 1;
}

std::vector<Wire::Event> Endpoint::poll(Time now) {
  now_ = now;
  being_polled = this;
  // ENet breaks off after a few hundred datagrams, or at one that is too large, even if more are waiting.
  for (int budget = most_events_in_a_poll; host_ != nullptr && budget > 0;) {
    const enet_uint32 received = host_->totalReceivedPackets;
    ENetEvent event{};
    int outcome = enet_host_check_events(host_, &event);
    if (outcome == 0) outcome = enet_host_service(host_, &event, 0);
    if (outcome == 0 && host_->totalReceivedPackets == received) break;
    if (outcome > 0) note(event);
    budget -= outcome > 0 ? 1 : 128;
  }
  return std::exchange(events_, {});
}

void Endpoint::note(const ENetEvent& event) {
  Line& line = berths_[event.peer->incomingPeerID].line;
  if (event.type == ENET_EVENT_TYPE_CONNECT) {
    peers_[line = ++last_line_] = event.peer;
    // Left to itself, ENet drops unreliable packets whenever the round trip wavers.
    enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    enet_peer_timeout(event.peer, 0, 8000, 12000);
    events_.push_back({Event::What::opened, line});
  } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
    const std::unique_ptr<ENetPacket, void (*)(ENetPacket*)> packet(event.packet, enet_packet_destroy);
    events_.push_back({Event::What::packet, line, Delivery(event.channelID),
                       std::string(reinterpret_cast<const char*>(packet->data), packet->dataLength)});
  } else if (peers_.erase(line) > 0) {
    events_.push_back({Event::What::closed, line});
  }
}

void Endpoint::send(Line line, Delivery delivery, std::string_view bytes) {
  const auto peer = peers_.find(line);
  if (peer == peers_.end()) return;
  std::size_t& queued = berths_[peer->second->incomingPeerID].bytes_queued;
  if (queued > most_bytes_queued) return drop(line);
  const auto flags = delivery == Delivery::reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT;
  ENetPacket* packet = enet_packet_create(bytes.data(), bytes.size(), flags);
  if (packet == nullptr) throw std::bad_alloc();
  packet->userData = &queued;
  queued += bytes.size() + queued_packet_overhead;
  packet->freeCallback = [](ENetPacket* done) { queue_of(done) -= done->dataLength + queued_packet_overhead; };
  if (enet_peer_send(peer->second, enet_uint8(delivery), packet) != 0) enet_packet_destroy(packet);
}

void Endpoint::close(Line line) {
  if (const auto peer = peers_.extract(line)) enet_peer_disconnect_now(peer.mapped(), 0);
}

void Endpoint::drop(Line line) {
  close(line);
  events_.push_back({Event::What::closed, line});
}

void Endpoint::flush() {
  if (host_ != nullptr) enet_host_flush(host_);
}

void Endpoint::wait(Time longest) const {
  enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
  enet_socket_wait(host_->socket, &condition, enet_uint32(longest.count()));
}

ENetAddress Endpoint::address() const { return host_->address; }

const ENetAddress* Endpoint::address_of(Line line) const {
  const auto peer = peers_.find(line);
  return peer == peers_.end() ? nullptr : &peer->second->address;
}

}  // namespace troupe::app
