// The end that is knocked at.
#pragma once

#include <functional>

#include "sockets/endpoint.hpp"
#include "sockets/knock.hpp"

namespace troupe::app {

class Listener final : public Endpoint {
 public:
  /// Is asked only about a knock that has a good cookie.
  using Porter = std::function<Admission(const Knock&)>;

  /// Throws Error.
  Listener(const std::string& address, std::size_t most_lines, Porter porter);

  std::vector<Event> poll(Time now) override;
  /// That by which the line was admitted, or null.
  const Knock* knock_of(Line line) const;

 private:
  struct Visitor {
    Knock knock;
    Time heard_at;
  };

  void hear_knock(const ENetAddress& from, std::string_view bytes) override;
  bool listens_to(const ENetAddress& from) override;
  Admission admit(const ENetAddress& from, const Knock& knock);
  std::string cookie_for(const ENetAddress& from, Time at) const;

  std::size_t most_visitors_;
  Porter porter_;
  std::string secret_ = make_token();
  std::map<std::uint64_t, Visitor> visitors_;  ///< By address.
  Time swept_at_{};
};

}  // namespace troupe::app
