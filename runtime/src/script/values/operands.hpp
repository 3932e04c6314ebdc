// Lua's operators and arithmetic, on the operands of a kernel. Each sets `to` as Lua would, or returns false.
#pragma once

#include <cmath>
#include <optional>

#include "records/fields.hpp"
#include "script/source/kernel.hpp"

namespace troupe::detail::script::operands {

template <class T>
const T* as(const Operand& operand) {
  return std::get_if<T>(&operand);
}

inline bool is_nil(const Operand& operand) { return as<std::monostate>(operand) != nullptr; }
inline bool is_true(const Operand& operand) {
  return as<bool>(operand) != nullptr ? *as<bool>(operand) : !is_nil(operand);
}

template <class T>
bool put(Operand& to, T value) {
  to.emplace<T>(value);
  if constexpr (std::is_same_v<T, Number>) return !std::isnan(value);
  if constexpr (std::is_same_v<T, Vec>) return !std::isnan(value.x) && !std::isnan(value.y);
  if constexpr (std::is_same_v<T, std::string_view>) return value.size() <= Kernel::longest_text;
  return true;
}
inline bool put(Operand& to, Ref ref) { return ref ? put<Ref>(to, ref) : put(to, std::monostate()); }

/// A plain assignment would read the operand in larger pieces than it was just written in, which stalls the processor.
inline bool copy(Operand& to, const Operand& from) {
  return std::visit([&](auto value) { return to.emplace<decltype(value)>(value), true; }, from);
}

inline std::optional<Number> number_in(const Operand& operand) {
  if (const auto* number = as<Number>(operand)) return *number;
  if (const auto* integer = as<Int>(operand)) return static_cast<Number>(*integer);
  return std::nullopt;
}

inline std::optional<Int> integer_in(const Operand& operand) {
  if (const auto* integer = as<Int>(operand)) return *integer;
  const auto* number = as<Number>(operand);
  if (number == nullptr || std::floor(*number) != *number || std::abs(*number) >= 0x1p63) return std::nullopt;
  return static_cast<Int>(*number);
}

inline bool load(Operand& to, const Field& field, const void* record) {
  if (field.type == FieldType::integer) return put(to, member<Int>(field, record));
  if (field.type == FieldType::number) return put(to, member<Number>(field, record));
  switch (field.type) {
    case FieldType::boolean: return put(to, member<bool>(field, record));
    case FieldType::string: return put<std::string_view>(to, member<std::string>(field, record));
    case FieldType::vec: return put(to, member<Vec>(field, record));
    case FieldType::ref: return put(to, member<Ref>(field, record));
    default: return false;
  }
}

/// Not of a string, since operands may be looking at the one that it would replace.
inline bool store(const Operand& value, const Field& field, void* record) {
  const auto assign = [&](const auto& given) {
    if (given) member<std::remove_cvref_t<decltype(*given)>>(field, record) = *given;
    return static_cast<bool>(given);
  };
  if (field.type == FieldType::integer) return assign(integer_in(value));
  switch (field.type) {
    case FieldType::number: return assign(number_in(value));
    case FieldType::boolean: return assign(as<bool>(value));
    case FieldType::vec: return assign(as<Vec>(value));
    case FieldType::ref: return is_nil(value) ? assign(std::optional(Ref())) : assign(as<Ref>(value));
    default: return false;
  }
}

template <class Function>
bool on_numbers(Operand& to, const Operand& left, const Operand& right, Function function) {
  const std::optional<Number> first = number_in(left);
  const std::optional<Number> second = number_in(right);
  return first && second && put(to, function(*first, *second));
}

template <class Function>
bool on_number(Operand& to, const Operand& operand, Function function) {
  const std::optional<Number> number = number_in(operand);
  return number && put(to, function(*number));
}

/// Integers wrap round.
template <class Function>
bool on_bits(Operand& to, const Operand& left, const Operand& right, Function function) {
  const std::optional<Int> first = integer_in(left);
  const std::optional<Int> second = integer_in(right);
  return first && second && put(to, static_cast<Int>(function(std::uint64_t(*first), std::uint64_t(*second))));
}

inline bool are_integers(const Operand& left, const Operand& right) {
  return as<Int>(left) != nullptr && as<Int>(right) != nullptr;
}

template <class Function>
bool add_or_subtract(Operand& to, const Operand& left, const Operand& right, Function function) {
  if (are_integers(left, right)) return on_bits(to, left, right, function);
  if (as<Vec>(left) == nullptr) return on_numbers(to, left, right, function);
  return as<Vec>(right) != nullptr && put(to, function(*as<Vec>(left), *as<Vec>(right)));
}

/// If the 0 of `-0.0 - 0` is a constant, Lua adds it instead.
inline bool subtract(Operand& to, const Operand& left, const Operand& right) {
  const bool may_lose_sign = as<Number>(left) != nullptr && *as<Number>(left) == 0 && std::signbit(*as<Number>(left));
  return !may_lose_sign && add_or_subtract(to, left, right, std::minus());
}

inline bool multiply(Operand& to, const Operand& left, const Operand& right) {
  if (are_integers(left, right)) return on_bits(to, left, right, std::multiplies());
  if (const auto* vec = as<Vec>(left)) return on_number(to, right, [&](Number factor) { return *vec * factor; });
  if (const auto* vec = as<Vec>(right)) return on_number(to, left, [&](Number factor) { return *vec * factor; });
  return on_numbers(to, left, right, std::multiplies());
}

inline bool divide(Operand& to, const Operand& left, const Operand& right) {
  if (const auto* vec = as<Vec>(left)) return on_number(to, right, [&](Number divisor) { return *vec / divisor; });
  return on_numbers(to, left, right, std::divides());
}

/// These two round downwards. Of integers, they leave a divisor below 1 to Lua.
inline bool floor_divide(Operand& to, const Operand& left, const Operand& right) {
  if (!are_integers(left, right))
    return on_numbers(to, left, right, [](Number x, Number y) { return std::floor(x / y); });
  const Int dividend = *as<Int>(left);
  const Int divisor = *as<Int>(right);
  return divisor > 0 && put(to, dividend / divisor - (dividend % divisor < 0 ? 1 : 0));
}

inline bool modulo(Operand& to, const Operand& left, const Operand& right) {
  const auto wrapped = [](auto rest, auto divisor) {
    return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
  };
  if (!are_integers(left, right))
    return on_numbers(to, left, right, [&](Number x, Number y) { return wrapped(std::fmod(x, y), y); });
  const Int divisor = *as<Int>(right);
  return divisor > 0 && put(to, wrapped(*as<Int>(left) % divisor, divisor));
}

inline bool negate(Operand& to, const Operand& operand) {
  if (as<Int>(operand) != nullptr) return on_bits(to, Int{0}, operand, std::minus());
  return as<Vec>(operand) != nullptr ? put(to, -*as<Vec>(operand)) : on_number(to, operand, std::negate());
}

inline bool dot(Operand& to, const Operand& left, const Operand& right) {
  return as<Vec>(left) != nullptr && as<Vec>(right) != nullptr && put(to, as<Vec>(left)->dot(*as<Vec>(right)));
}

/// Upwards, or for a count below 0 downwards.
inline std::uint64_t shifted(std::uint64_t bits, std::uint64_t count) {
  return count < 64 ? bits << count : -count < 64 ? bits >> -count : 0;
}

/// Lua compares an integer with a number exactly, so one that might be rounded is left to it.
template <class Comparison>
bool compare(Operand& to, const Operand& left, const Operand& right, Comparison comparison) {
  if (are_integers(left, right)) return put(to, comparison(*as<Int>(left), *as<Int>(right)));
  const auto* integer = as<Int>(left) != nullptr ? as<Int>(left) : as<Int>(right);
  constexpr Int exact = Int{1} << 53;
  return (integer == nullptr || (*integer > -exact && *integer < exact)) && on_numbers(to, left, right, comparison);
}

inline bool equal(Operand& to, const Operand& left, const Operand& right) {
  if (number_in(left) && number_in(right)) return compare(to, left, right, std::equal_to());
  if (is_nil(left) || is_nil(right)) return put(to, is_nil(left) && is_nil(right));
  return as<Row>(left) == nullptr && as<Row>(right) == nullptr && put(to, left == right);
}

/// math.floor and math.ceil.
template <class Round>
bool round_to_integer(Operand& to, const Operand& operand, Round round) {
  const std::optional<Int> integer = integer_in(as<Number>(operand) != nullptr ? round(*as<Number>(operand)) : operand);
  return integer && put(to, *integer);
}

inline bool absolute(Operand& to, const Operand& operand) {
  if (const auto* integer = as<Int>(operand)) return *integer < 0 ? negate(to, operand) : put(to, *integer);
  return on_number(to, operand, [](Number number) { return std::abs(number); });
}

/// math.min and math.max: the left one, unless the right one comes before it.
template <class Comparison>
bool first_of(Operand& to, const Operand& left, const Operand& right, Comparison comes_before) {
  return compare(to, right, left, comes_before) && copy(to, is_true(to) ? right : left);
}

}  // namespace troupe::detail::script::operands
