#include "sockets/listener.hpp"

#include <cstring>

#include <fmt/format.h>

#include <troupe/error.hpp>

#include "os/network.hpp"
#include "sockets/address.hpp"
#include "sockets/sockets.hpp"

namespace troupe::app {
namespace {

constexpr Time cookie_life = std::chrono::seconds(5);
constexpr Time visitor_life = std::chrono::seconds(15);

std::uint64_t number_of(const ENetAddress& address) { return std::uint64_t{address.host} << 16 | address.port; }

}  // namespace

Listener::Listener(const std::string& address, std::size_t most_lines, Porter porter)
    : most_visitors_(4 * most_lines), porter_(std::move(porter)) {
  const ENetAddress own = read_address(address);
  if (!open(&own, most_lines))
    throw Error(fmt::format("cannot listen on {}: {}", address, os::last_socket_error()), {});
}

std::vector<Wire::Event> Listener::poll(Time now) {
  std::vector<Event> events = Endpoint::poll(now);
  if (now - swept_at_ >= std::chrono::seconds(1)) {
    std::erase_if(visitors_, [&](const auto& visitor) { return now - visitor.second.heard_at > visitor_life; });
    swept_at_ = now;
  }
  return events;
}

const Knock* Listener::knock_of(Line line) const {
  const ENetAddress* from = address_of(line);
  const auto visitor = from != nullptr ? visitors_.find(number_of(*from)) : visitors_.end();
  return visitor == visitors_.end() ? nullptr : &visitor->second.knock;
}

void Listener::hear_knock(const ENetAddress& from, std::string_view bytes) {
  if (bytes.size() < 2) return;
  if (bytes.front() != wire_version) return send_knock(from, "");
  const std::optional<Knock> knock = decode<Knock>(bytes.substr(1));
  if (!knock || !knock->is_whole()) return;
  send_knock(from, encode(KnockAnswer{admit(from, *knock), knock->nonce, cookie_for(from, now())}));
}

Admission Listener::admit(const ENetAddress& from, const Knock& knock) {
  const auto was_given_at = [&](Time at) { return is_same_secret(knock.cookie, cookie_for(from, at)); };
  if (!was_given_at(now()) && !was_given_at(now() - cookie_life)) return Admission::knock_again;
  if (visitors_.size() >= most_visitors_ || knock.owner.size() > token_bytes) return Admission::full;
  const Admission admission = porter_(knock);
  if (admission == Admission::admitted) visitors_[number_of(from)] = {knock, now()};
  return admission;
}

std::string Listener::cookie_for(const ENetAddress& from, Time at) const {
  return sign(secret_, fmt::format("{} {}", number_of(from), at / cookie_life));
}

bool Listener::listens_to(const ENetAddress& from) {
  const auto visitor = visitors_.find(number_of(from));
  if (visitor != visitors_.end()) visitor->second.heard_at = now();
  return visitor != visitors_.end();
}

Listening listen_for_guests(const std::string& address, const std::string& room) {
  constexpr std::size_t most_lines = 64;  // Enough for every guest to have dialled several times over.
  auto listener = std::make_unique<Listener>(address, most_lines, [room](const Knock& knock) {
    if (!knock.owner.empty()) return Admission::no_room;
    return is_same_secret(knock.room, room) ? Admission::admitted : Admission::wrong_code;
  });
  std::string to_dial = address_to_dial(listener->address());
  return {std::move(listener), std::move(to_dial)};
}

}  // namespace troupe::app
