// A string in half the room of a std::string. A plain value: any thread.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>

#include <troupe/detail/blocks.hpp>

namespace troupe::detail {

/// Up to 15 letters lie within it, and more on the heap.
class CompactString {
 public:
  CompactString() = default;
  CompactString(const CompactString& other) { assign(other.view()); }
  CompactString& operator=(const CompactString&) = delete;
  ~CompactString() {
    if (size_ == on_heap) give_back_block(far().letters, far().size);
  }

  /// The text must lie elsewhere.
  void assign(std::string_view text) {
    if (std::exchange(size_, 0) == on_heap) give_back_block(far().letters, far().size);
    if (text.size() <= bytes_.size()) {
      size_ = static_cast<std::uint8_t>(text.copy(bytes_.data(), text.size()));
      return;
    }
    const Far far{static_cast<char*>(take_block(text.size())), static_cast<std::uint32_t>(text.size())};
    text.copy(far.letters, far.size);
    std::memcpy(bytes_.data(), &far, far_bytes);
    size_ = on_heap;
  }

  std::string_view view() const {
    return size_ == on_heap ? std::string_view(far().letters, far().size) : std::string_view(bytes_.data(), size_);
  }

 private:
  static constexpr std::uint8_t on_heap = 255;
  static constexpr std::size_t far_bytes = sizeof(char*) + sizeof(std::uint32_t);

  struct Far {
    char* letters;
    std::uint32_t size;
  };

  Far far() const {
    Far far;
    std::memcpy(&far, bytes_.data(), far_bytes);
    return far;
  }

  std::array<char, 15> bytes_{};
  std::uint8_t size_ = 0;
};

}  // namespace troupe::detail
