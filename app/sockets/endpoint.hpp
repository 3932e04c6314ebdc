// One UDP socket and ENet's connections on it, behind a check of every datagram.
#pragma once

#include <enet/enet.h>

#include <map>
#include <memory>

#include "wire/wire.hpp"

namespace troupe::app {

class Endpoint : public Wire {
 public:
  Endpoint() = default;
  Endpoint(const Endpoint&) = delete;
  Endpoint& operator=(const Endpoint&) = delete;
  ~Endpoint() override { shut(); }

  std::vector<Event> poll(Time now) override;
  /// A line that is too far behind with what it has been sent is closed.
  void send(Line line, Delivery delivery, std::string_view bytes) override;
  void close(Line line) override;
  void flush() override;

  /// Returns sooner if a datagram comes.
  void wait(Time longest) const;
  ENetAddress address() const;

 protected:
  /// With no address, on any port. Returns false if the system refuses.
  bool open(const ENetAddress* address, std::size_t most_lines);
  /// Closes every line, with an event for each.
  void shut();
  void connect(const ENetAddress& address);
  void send_knock(const ENetAddress& to, std::string_view bytes) const;
  /// Null if the line has closed.
  const ENetAddress* address_of(Line line) const;
  Time now() const { return now_; }

 private:
  /// What ENet's peer of the same index is used for.
  struct Berth {
    Line line = 0;
    std::size_t bytes_queued = 0;
  };

  /// Hears a knock, or the answer to one, from after its mark.
  virtual void hear_knock(const ENetAddress& from, std::string_view bytes) = 0;
  virtual bool listens_to(const ENetAddress& from) = 0;

  static int intercept(ENetHost* host, ENetEvent* event);
  void note(const ENetEvent& event);
  void drop(Line line);

  ENetHost* host_ = nullptr;
  std::vector<Berth> berths_;
  std::map<Line, ENetPeer*> peers_;
  Line last_line_ = 0;
  std::vector<Event> events_;
  Time now_{};
};

}  // namespace troupe::app
