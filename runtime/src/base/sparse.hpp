// An array in which few places have an item.
#pragma once

#include <array>
#include <memory>
#include <vector>

namespace troupe::detail {

/// A stretch of places with no item takes next to no room. Different threads may erase different places at once.
template <class T>
class Sparse {
 public:
  Sparse() = default;
  Sparse(const Sparse& other) {
    for (std::size_t page = 0; page < other.pages_.size(); ++page) {
      for (std::size_t index = page * page_size; other.pages_[page] && index < (page + 1) * page_size; ++index) {
        if (const T* item = other.find(index)) open(index) = *item;
      }
    }
  }
  Sparse(Sparse&& other) noexcept = default;
  Sparse& operator=(Sparse other) noexcept {
    pages_.swap(other.pages_);
    return *this;
  }

  const T* find(std::size_t index) const { return has_page_of(index) ? place(index).get() : nullptr; }
  T* find(std::size_t index) { return has_page_of(index) ? place(index).get() : nullptr; }
  /// Makes the item if there is none yet. It never moves.
  T& open(std::size_t index) {
    if (index / page_size >= pages_.size()) pages_.resize(index / page_size + 1);
    if (!has_page_of(index)) pages_[index / page_size] = std::make_unique<Page>();
    if (!place(index)) place(index) = std::make_unique<T>();
    return *place(index);
  }
  void erase(std::size_t index) {
    if (has_page_of(index)) place(index).reset();
  }

 private:
  static constexpr std::size_t page_size = 256;
  using Page = std::array<std::unique_ptr<T>, page_size>;

  bool has_page_of(std::size_t index) const { return index / page_size < pages_.size() && pages_[index / page_size]; }
  std::unique_ptr<T>& place(std::size_t index) const { return (*pages_[index / page_size])[index % page_size]; }

  std::vector<std::unique_ptr<Page>> pages_;
};

}  // namespace troupe::detail
