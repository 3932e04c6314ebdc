// The end that knocks. When its line drops or falls silent it dials again from a new port, which also gets it past a
// router that has forgotten the old one.
#pragma once

#include "sockets/endpoint.hpp"
#include "sockets/knock.hpp"

namespace troupe::app {

class Dialler final : public Endpoint {
 public:
  /// Throws Error.
  Dialler(const std::string& address, Knock knock);

  std::vector<Event> poll(Time now) override;
  void close(Line line) override;
  Admission admission() const override { return admission_; }

 private:
  enum class Phase : std::uint8_t { idle, knocking, connecting, connected };

  void hear_knock(const ENetAddress& from, std::string_view bytes) override;
  bool listens_to(const ENetAddress& from) override;
  bool is_remote(const ENetAddress& address) const;
  void dial();

  ENetAddress remote_;
  Knock knock_;
  Phase phase_ = Phase::idle;
  Admission admission_ = Admission::unanswered;
  bool may_connect_ = false;
  Time heard_at_{};
  Time next_knock_{};
};

}  // namespace troupe::app
