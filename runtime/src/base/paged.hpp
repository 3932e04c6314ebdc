// An array whose items never move.
#pragma once

#include <array>
#include <memory>
#include <vector>

namespace troupe::detail {

/// Letters point at their senders' refs, and sequences at their objects' data, so growth must leave both in place.
template <class T>
class Paged {
 public:
  Paged() = default;
  Paged(const Paged& other) {
    for (const auto& page : other.pages_) pages_.push_back(std::make_unique<Page>(*page));
  }
  Paged(Paged&& other) noexcept = default;
  Paged& operator=(Paged other) noexcept {
    pages_.swap(other.pages_);
    return *this;
  }
  T& operator[](std::size_t index) { return (*pages_[index / page_size])[index % page_size]; }
  const T& operator[](std::size_t index) const { return (*pages_[index / page_size])[index % page_size]; }

  void grow_to(std::size_t size) {
    while (pages_.size() * page_size < size) pages_.push_back(std::make_unique<Page>());
  }

 private:
  static constexpr std::size_t page_size = 1024;
  using Page = std::array<T, page_size>;

  std::vector<std::unique_ptr<Page>> pages_;
};

}  // namespace troupe::detail
