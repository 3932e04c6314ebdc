#include <set>

#include "sockets/address.hpp"
#include "sockets/listener.hpp"
#include "sockets/sockets.hpp"

namespace troupe::app {
namespace {

constexpr std::size_t most_rooms = 500;
constexpr std::size_t most_relay_lines = 2048;
constexpr std::size_t most_guests_in_a_room = 32;
// In each second. A host has its scene to hand out, and may be given a few packets for every guest in every tick.
constexpr std::size_t most_bytes_from_a_host = 16 << 20;
constexpr std::size_t most_bytes_from_a_guest = 1 << 20;
constexpr std::size_t least_bytes_of_a_packet = 512;

}  // namespace

class Relay::Rooms {
 public:
  explicit Rooms(const std::string& address)
      : listener(address, most_relay_lines, [this](const Knock& knock) { return judge(knock); }) {}

  void serve(Time now) {
    listener.wait(Time(20));
    if (now - second_began_ >= std::chrono::seconds(1)) {
      second_began_ = now;
      for (auto& caller : callers_) caller.second.bytes_this_second = 0;
    }
    for (const Wire::Event& event : listener.poll(now)) {
      if (event.what == What::opened) let_in(event.line);
      if (event.what == What::packet) pass_on(event);
      if (event.what == What::closed) see_out(event.line);
    }
    listener.flush();
  }

  Listener listener;

 private:
  using What = Wire::Event::What;

  struct Room {
    std::string owner;
    Line host = 0;
    std::set<Line> guests;
  };

  struct Caller {
    std::string room;
    std::size_t bytes_this_second = 0;
  };

  Admission judge(const Knock& knock) const {
    const auto room = rooms_.find(knock.room);
    if (knock.owner.empty()) {
      if (room == rooms_.end()) return Admission::no_room;
      return room->second.guests.size() < most_guests_in_a_room ? Admission::admitted : Admission::full;
    }
    if (room == rooms_.end()) return rooms_.size() < most_rooms ? Admission::admitted : Admission::full;
    return is_same_secret(room->second.owner, knock.owner) ? Admission::admitted : Admission::taken;
  }

  /// Much may have changed since it knocked.
  void let_in(Line line) {
    const Knock* knock = listener.knock_of(line);
    if (knock == nullptr || judge(*knock) != Admission::admitted) return listener.close(line);
    if (knock->owner.empty()) {
      Room& room = rooms_.at(knock->room);
      room.guests.insert(line);
      listener.send(room.host, Delivery::reliable, encode(Relayed{What::opened, line}));
    } else {
      if (const auto former = rooms_.find(knock->room); former != rooms_.end()) see_out(former->second.host);
      rooms_[knock->room] = {knock->owner, line};
    }
    callers_[line] = {knock->room};
  }

  void pass_on(const Wire::Event& packet) {
    const auto caller = callers_.find(packet.line);
    if (caller == callers_.end()) return;
    const Room& room = rooms_.at(caller->second.room);
    const bool is_host = packet.line == room.host;
    caller->second.bytes_this_second += std::max(packet.bytes.size(), least_bytes_of_a_packet);
    if (caller->second.bytes_this_second > (is_host ? most_bytes_from_a_host : most_bytes_from_a_guest)) {
      return see_out(packet.line);
    }
    if (!is_host)
      return listener.send(room.host, packet.delivery, encode(Relayed{What::packet, packet.line, packet.bytes}));
    const std::optional<Relayed> relayed = decode<Relayed>(packet.bytes);
    if (!relayed || !room.guests.contains(relayed->line)) return;
    relayed->what == What::packet ? listener.send(relayed->line, packet.delivery, relayed->bytes)
                                  : see_out(relayed->line);
  }

  /// A room goes with its host.
  void see_out(Line line) {
    const auto caller = callers_.extract(line);
    if (!caller) return;
    listener.close(line);
    Room& room = rooms_.at(caller.mapped().room);
    if (line != room.host) {
      room.guests.erase(line);
      return listener.send(room.host, Delivery::reliable, encode(Relayed{What::closed, line}));
    }
    while (!room.guests.empty()) see_out(*room.guests.begin());
    rooms_.erase(caller.mapped().room);
  }

  std::map<std::string, Room> rooms_;
  std::map<Line, Caller> callers_;
  Time second_began_{};
};

Relay::Relay(const std::string& address) : rooms_(std::make_unique<Rooms>(address)) {}
Relay::~Relay() = default;

std::string Relay::address() const { return address_to_dial(rooms_->listener.address()); }
void Relay::serve(Time now) { rooms_->serve(now); }

}  // namespace troupe::app
