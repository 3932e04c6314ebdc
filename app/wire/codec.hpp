// Turns packets into bytes and back. A packet is a struct whose `fields` ties its members; numbers take seven bits to a
// byte, and a list or a string is its length and then its items. Plain values: any thread.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>
#include <vector>

namespace troupe::app {

template <class T>
concept IsWhole = std::is_integral_v<T> || std::is_enum_v<T>;

class PacketWriter {
 public:
  /// No number is negative.
  void write(IsWhole auto whole) {
    auto rest = std::uint64_t(whole);
    for (; rest >= 0x80; rest >>= 7) bytes += char(rest | 0x80);
    bytes += char(rest);
  }
  void write(const std::string& text) {
    write(text.size());
    bytes += text;
  }
  template <class T>
  void write(const std::vector<T>& list) {
    write(list.size());
    for (const T& item : list) write(item);
  }
  template <class... Ts>
  void write(const std::variant<Ts...>& choice) {
    write(choice.index());
    std::visit([this](const auto& chosen) { this->write(chosen); }, choice);
  }
  template <class T>
  requires requires(const T& packet) { T::fields(packet); }
  void write(const T& packet) {
    std::apply([this](const auto&... field) { (this->write(field), ...); }, T::fields(packet));
  }

  std::string bytes;
};

/// Each `read` returns false for bytes that no writer could have made.
class PacketReader {
 public:
  explicit PacketReader(std::string_view bytes) : rest_(bytes) {}

  bool finished() const { return rest_.empty(); }

  /// A number has at most 49 bits, so that sums of a few cannot overflow.
  template <IsWhole T>
  bool read(T& whole) {
    std::uint64_t bits = 0;
    for (int shift = 0; shift < 49 && !rest_.empty(); shift += 7) {
      const auto byte = std::uint8_t(rest_.front());
      rest_.remove_prefix(1);
      bits |= std::uint64_t(byte & 0x7f) << shift;
      if (byte < 0x80) return std::uint64_t(whole = T(bits)) == bits;
    }
    return false;
  }
  bool read(std::string& text) {
    std::size_t size = 0;
    if (!read(size) || size > rest_.size()) return false;
    text = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return true;
  }
  template <class T>
  bool read(std::vector<T>& list) {
    std::size_t size = 0;
    if (!read(size)) return false;
    while (list.size() < size) {
      if (!read(list.emplace_back())) return false;
    }
    return true;
  }
  template <class... Ts>
  bool read(std::variant<Ts...>& choice) {
    std::size_t index = 0;
    return read(index) && ((index-- == 0 && read(choice.template emplace<Ts>())) || ...);
  }
  template <class T>
  requires requires(T& packet) { T::fields(packet); }
  bool read(T& packet) {
    return std::apply([this](auto&... field) { return (this->read(field) && ...); }, T::fields(packet));
  }

 private:
  std::string_view rest_;
};

template <class Packet>
std::string encode(const Packet& packet) {
  PacketWriter writer;
  writer.write(packet);
  return std::move(writer.bytes);
}

template <class Packet>
std::optional<Packet> decode(std::string_view bytes) {
  PacketReader reader(bytes);
  Packet packet;
  return reader.read(packet) && reader.finished() ? std::optional(std::move(packet)) : std::nullopt;
}

}  // namespace troupe::app
