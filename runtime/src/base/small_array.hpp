// An array that mostly has very few items.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>

namespace troupe::detail {

/// Up to `Few` lie within it, which saves an allocation, and a wait for memory at each use.
template <class T, std::size_t Few = 1>
class SmallArray {
 public:
  SmallArray() = default;
  explicit SmallArray(std::size_t size) : many_(size > Few ? std::make_unique<T[]>(size) : nullptr), size_(size) {}
  SmallArray(const SmallArray& other) : SmallArray(other.size_) { std::copy(other.begin(), other.end(), begin()); }
  SmallArray& operator=(SmallArray&& other) noexcept = default;

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* begin() { return many_ ? many_.get() : few_.data(); }
  const T* begin() const { return many_ ? many_.get() : few_.data(); }
  T* end() { return begin() + size_; }
  const T* end() const { return begin() + size_; }
  /// Those that lie within it. If it has more than that, they are as new.
  std::array<T, Few>& few() { return few_; }
  T& operator[](std::size_t index) { return begin()[index]; }
  const T& operator[](std::size_t index) const { return begin()[index]; }

 private:
  std::unique_ptr<T[]> many_;
  std::size_t size_ = 0;
  std::array<T, Few> few_{};
};

}  // namespace troupe::detail
