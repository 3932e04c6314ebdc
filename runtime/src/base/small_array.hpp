// An array that mostly has one item.
#pragma once

#include <cstddef>
#include <memory>

namespace troupe::detail {

/// A lone item lies within it, which saves an allocation, and a wait for memory at each use.
template <class T>
class SmallArray {
 public:
  SmallArray() = default;
  explicit SmallArray(std::size_t size) : many_(size > 1 ? std::make_unique<T[]>(size) : nullptr), size_(size) {}

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* begin() { return many_ ? many_.get() : &lone_; }
  const T* begin() const { return many_ ? many_.get() : &lone_; }
  T* end() { return begin() + size_; }
  const T* end() const { return begin() + size_; }
  T& operator[](std::size_t index) { return begin()[index]; }
  const T& operator[](std::size_t index) const { return begin()[index]; }

 private:
  std::unique_ptr<T[]> many_;
  std::size_t size_ = 0;
  T lone_{};
};

}  // namespace troupe::detail
