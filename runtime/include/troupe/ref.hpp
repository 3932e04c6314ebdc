// The identity of an object, and the two ways to address one. Plain values: any thread.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace troupe {

namespace detail {
struct RefCodec;
}

/// Reaches one object and never its successor. Refs sort in birth order, even after their objects have gone.
/// A default Ref is empty: it reaches nobody and is false.
class Ref {
 public:
  constexpr explicit operator bool() const { return high_ != 0; }
  constexpr auto operator<=>(const Ref&) const = default;  // NOLINT(modernize-use-nullptr): a clang-tidy 14 misreading

 private:
  friend struct detail::RefCodec;
  std::uint64_t high_ = 0;
  std::uint64_t low_ = 0;
};

/// A parameter that takes a ref, or a name for whoever holds it. It borrows the name, so don't keep one.
struct Address {
  Address(Ref to) : ref(to) {}
  Address(std::string_view to) : name(to), by_name(true) {}
  Address(const std::string& to) : name(to), by_name(true) {}
  Address(const char* to) : name(to), by_name(true) {}

  Ref ref;
  std::string_view name;
  bool by_name = false;
};

}  // namespace troupe
