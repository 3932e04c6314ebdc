// A wire that only those who know the code can read or write to.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "sealing/secrets.hpp"
#include "wire/wire.hpp"

namespace troupe::app {

/// Each line begins with an exchange of fresh public keys, whose outcome is mixed with the match's key. So a packet
/// means nothing on another line, and a code that is found out later opens no earlier traffic. Packets are numbered,
/// and one that is no newer than the last of its sort is dropped.
class SealedWire final : public Wire {
 public:
  enum class Side : std::uint8_t { host, guest };

  SealedWire(std::unique_ptr<Wire> inner, const MatchKey& key, Side side)
      : inner_(std::move(inner)), key_(key.key), side_(side) {}

  std::vector<Event> poll(Time now) override;
  void send(Line line, Delivery delivery, std::string_view bytes) override;
  void close(Line line) override;
  void flush() override { inner_->flush(); }
  Admission admission() const override { return inner_->admission(); }

 private:
  struct Way {
    KeyBytes key{};
    std::array<std::uint32_t, 2> counts{};  ///< By delivery.
  };

  struct Seal {
    KeyBytes public_key{};
    KeyBytes secret_key{};
    bool agreed = false;
    Way in;
    Way out;
    std::vector<std::string> waiting;  ///< Reliable packets, until the keys are agreed.
  };

  void greet(Line line);
  void agree(Line line, Seal& seal, std::string_view their_key);
  static std::optional<std::string> open(Way& way, const Event& packet);

  std::unique_ptr<Wire> inner_;
  KeyBytes key_;
  Side side_;
  std::map<Line, Seal> seals_;
};

}  // namespace troupe::app
