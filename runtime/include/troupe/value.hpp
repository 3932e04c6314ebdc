// The types that a record's field can have. Plain values: any thread.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <troupe/ref.hpp>

namespace troupe {

using Int = std::int64_t;
using Number = double;

/// A moment or a duration, in sixtieths of a second.
using Tick = std::int64_t;
inline constexpr Tick ticks_per_second = 60;
inline constexpr Tick forever = std::numeric_limits<Tick>::max();

/// A point or a direction. x goes right and y goes down.
struct Vec {
  Number x = 0;
  Number y = 0;

  constexpr bool operator==(const Vec&) const = default;
  constexpr Vec operator-() const { return {-x, -y}; }
  constexpr Vec operator+(Vec other) const { return {x + other.x, y + other.y}; }
  constexpr Vec operator-(Vec other) const { return {x - other.x, y - other.y}; }
  constexpr Vec operator*(Number factor) const { return {x * factor, y * factor}; }
  constexpr Vec operator/(Number divisor) const { return {x / divisor, y / divisor}; }
  constexpr Number dot(Vec other) const { return x * other.x + y * other.y; }
  Number length() const { return std::sqrt(dot(*this)); }
};

/// Whatever a field can hold.
using Value = std::variant<Int, Number, bool, std::string, Vec, Ref, std::vector<Int>, std::vector<Number>,
                           std::vector<bool>, std::vector<std::string>, std::vector<Vec>, std::vector<Ref>>;

/// The alternatives of Value, in its order.
enum class FieldType : std::uint8_t {
  integer,
  number,
  boolean,
  string,
  vec,
  ref,
  integer_list,
  number_list,
  boolean_list,
  string_list,
  vec_list,
  ref_list
};

inline FieldType field_type_of(const Value& value) { return static_cast<FieldType>(value.index()); }

/// The type as errors name it: "an integer", "a list of refs".
std::string_view describe(FieldType type);

}  // namespace troupe
