#include "sealing/sealed_wire.hpp"

#include <utility>

#include "sealing/sodium.hpp"

namespace troupe::app {
namespace {

// A sealed packet is its number, its text and its tag.
constexpr std::size_t number_bytes = 4;
constexpr std::size_t seal_bytes = number_bytes + crypto_aead_chacha20poly1305_ietf_ABYTES;

std::string nonce_of(std::string_view sealed, Delivery delivery) {
  std::string nonce(sealed.substr(0, number_bytes));
  nonce.resize(crypto_aead_chacha20poly1305_ietf_NPUBBYTES, char(delivery));
  return nonce;
}

}  // namespace

std::vector<Wire::Event> SealedWire::poll(Time now) {
  std::vector<Event> events;
  for (Event& event : inner_->poll(now)) {
    if (event.what == Event::What::opened) greet(event.line);
    if (event.what == Event::What::closed) seals_.erase(event.line);
    if (event.what != Event::What::packet) {
      events.push_back(std::move(event));
      continue;
    }
    const auto seal = seals_.find(event.line);
    if (seal == seals_.end()) continue;
    if (!seal->second.agreed) {
      if (event.delivery == Delivery::reliable) agree(event.line, seal->second, event.bytes);
    } else if (std::optional<std::string> text = open(seal->second.in, event)) {
      events.push_back({event.what, event.line, event.delivery, std::move(*text)});
    }
  }
  return events;
}

void SealedWire::greet(Line line) {
  Seal& seal = seals_[line] = {};
  crypto_kx_keypair(seal.public_key.data(), seal.secret_key.data());
  inner_->send(line, Delivery::reliable, std::string(seal.public_key.begin(), seal.public_key.end()));
}

void SealedWire::agree(Line line, Seal& seal, std::string_view their_key) {
  if (their_key.size() != crypto_kx_PUBLICKEYBYTES) return;
  const auto exchange = side_ == Side::host ? crypto_kx_server_session_keys : crypto_kx_client_session_keys;
  KeyBytes in;
  KeyBytes out;
  if (exchange(in.data(), out.data(), seal.public_key.data(), seal.secret_key.data(), octets(their_key)) != 0) return;
  crypto_generichash(seal.in.key.data(), in.size(), in.data(), in.size(), key_.data(), key_.size());
  crypto_generichash(seal.out.key.data(), out.size(), out.data(), out.size(), key_.data(), key_.size());
  seal.agreed = true;
  for (const std::string& packet : std::exchange(seal.waiting, {})) send(line, Delivery::reliable, packet);
}

void SealedWire::send(Line line, Delivery delivery, std::string_view bytes) {
  const auto found = seals_.find(line);
  if (found == seals_.end()) return;
  Seal& seal = found->second;
  if (!seal.agreed) {
    if (delivery == Delivery::reliable) seal.waiting.emplace_back(bytes);
    return;
  }
  const std::uint32_t number = ++seal.out.counts.at(std::size_t(delivery));
  std::string sealed(bytes.size() + seal_bytes, 0);
  for (std::size_t place = 0; place < number_bytes; ++place) sealed[place] = char(number >> 8 * place);
  const std::string nonce = nonce_of(sealed, delivery);
  crypto_aead_chacha20poly1305_ietf_encrypt(octets(sealed) + number_bytes, nullptr, octets(bytes), bytes.size(),
                                            nullptr, 0, nullptr, octets(nonce), seal.out.key.data());
  inner_->send(line, delivery, sealed);
}

std::optional<std::string> SealedWire::open(Way& way, const Event& packet) {
  const std::string_view sealed = packet.bytes;
  if (sealed.size() < seal_bytes) return std::nullopt;
  std::uint32_t number = 0;
  for (std::size_t place = 0; place < number_bytes; ++place)
    number |= std::uint32_t(octets(sealed)[place]) << 8 * place;
  std::uint32_t& newest = way.counts.at(std::size_t(packet.delivery));
  if (number <= newest) return std::nullopt;
  std::string text(sealed.size() - seal_bytes, 0);
  const std::string nonce = nonce_of(sealed, packet.delivery);
  if (crypto_aead_chacha20poly1305_ietf_decrypt(octets(text), nullptr, nullptr, octets(sealed) + number_bytes,
                                                sealed.size() - number_bytes, nullptr, 0, octets(nonce),
                                                way.key.data()) != 0) {
    return std::nullopt;
  }
  newest = number;
  return text;
}

void SealedWire::close(Line line) {
  seals_.erase(line);
  inner_->close(line);
}

}  // namespace troupe::app
