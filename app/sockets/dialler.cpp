#include "sockets/dialler.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <troupe/error.hpp>

#include "sockets/address.hpp"
#include "sockets/sockets.hpp"

namespace troupe::app {
namespace {

constexpr Time knock_interval{200};
constexpr Time longest_silence{2500};  // ENet pings twice a second.

}  // namespace

Dialler::Dialler(const std::string& address, Knock knock) : remote_(read_address(address)), knock_(std::move(knock)) {
  if (remote_.host == ENET_HOST_ANY || remote_.port == 0) {
    throw Error(fmt::format("'{}' is only for listening on; dial the address that is shown there", address), {});
  }
  knock_.nonce = make_token();
}

std::vector<Wire::Event> Dialler::poll(Time now) {
  std::vector<Event> events = Endpoint::poll(now);
  for (const Event& event : events) {
    if (event.what == Event::What::opened) phase_ = Phase::connected;
    if (event.what == Event::What::closed && phase_ == Phase::connected) phase_ = Phase::idle;
  }
  if (phase_ == Phase::idle || now - heard_at_ > longest_silence) dial();
  if (std::exchange(may_connect_, false) && phase_ == Phase::knocking) {
    connect(remote_);
    phase_ = Phase::connecting;
  } else if (phase_ == Phase::knocking && now >= next_knock_) {
    send_knock(remote_, encode(knock_));
    next_knock_ = now + knock_interval;
  }
  return events;
}

void Dialler::dial() {
  open(nullptr, 1);  // If the system has no socket to give, the silence brings another try.
  phase_ = Phase::knocking;
  may_connect_ = false;
  heard_at_ = now();
}

void Dialler::close(Line line) {
  if (address_of(line) != nullptr) phase_ = Phase::idle;
  Endpoint::close(line);
}

void Dialler::hear_knock(const ENetAddress& from, std::string_view bytes) {
  if (!is_remote(from) || phase_ != Phase::knocking || bytes.empty()) return;
  if (bytes.front() != wire_version) return void(admission_ = Admission::other_release);
  const std::optional<KnockAnswer> answer = decode<KnockAnswer>(bytes.substr(1));
  if (!answer || answer->nonce != knock_.nonce || answer->cookie.size() != token_bytes) return;
  heard_at_ = now();
  if (answer->admission != Admission::knock_again) {
    admission_ = answer->admission;
    may_connect_ = admission_ == Admission::admitted;
  } else if (answer->cookie != knock_.cookie) {
    next_knock_ = now();
  }
  knock_.cookie = answer->cookie;
}

bool Dialler::listens_to(const ENetAddress& from) {
  if (!is_remote(from) || phase_ == Phase::knocking) return false;
  heard_at_ = now();
  return true;
}

bool Dialler::is_remote(const ENetAddress& address) const {
  return address.host == remote_.host && address.port == remote_.port;
}

std::unique_ptr<Wire> dial_host(const std::string& address, const std::string& room) {
  return std::make_unique<Dialler>(address, Knock{.room = room});
}

}  // namespace troupe::app
