// The datagrams that come before a connection. ENet answers whoever calls, again and again, so it hears only from an
// address that has shown that it can receive, by knocking with a cookie that was sent there. An answer is smaller than
// its knock, and nothing is remembered of a knock that has no good cookie.
#pragma once

#include "sealing/secrets.hpp"
#include "wire/codec.hpp"
#include "wire/wire.hpp"

namespace troupe::app {

/// No datagram of ENet's begins so.
inline constexpr std::string_view knock_mark = "\xff\xfftroupe";
/// Of all that two releases must agree on to exchange a sealed packet.
inline constexpr char wire_version = 1;

struct Knock {
  static auto fields(auto& self) { return std::tie(self.room, self.nonce, self.cookie, self.owner); }
  bool is_whole() const {
    return room.size() == token_bytes && nonce.size() == token_bytes && cookie.size() == token_bytes;
  }

  std::string room;
  std::string nonce;  ///< Comes back in the answer, so that a stranger cannot make one up.
  std::string cookie = std::string(token_bytes, 0);
  std::string owner;  ///< From a host to a relay: its claim to the room, by which it can come back.
};

struct KnockAnswer {
  static auto fields(auto& self) { return std::tie(self.admission, self.nonce, self.cookie); }

  Admission admission = Admission::unanswered;
  std::string nonce;
  std::string cookie;
};

/// What passes between a relay and a host: an event on a guest's line.
struct Relayed {
  static auto fields(auto& self) { return std::tie(self.what, self.line, self.bytes); }

  Wire::Event::What what = Wire::Event::What::packet;
  Line line = 0;
  std::string bytes;
};

}  // namespace troupe::app
