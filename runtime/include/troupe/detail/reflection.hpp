// Turns a C++ struct into a RecordType, with no macros. Nothing here is for users.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

#include <troupe/record_type.hpp>

namespace troupe::detail {

template <std::size_t Size>
struct Literal {
  constexpr Literal(const char (&text)[Size]) {  // NOLINT(modernize-avoid-c-arrays): a string literal is one
    std::copy_n(text, Size, letters.begin());
  }
  std::array<char, Size> letters{};
};

/// The compiler spells the template argument as "... &Shot::damage]".
template <auto Member>
std::string member_name() {
  const std::string_view signature = __PRETTY_FUNCTION__;
  const std::size_t argument = signature.find("Member = ");
  const std::size_t end = signature.find_first_of(";]", argument);
  const std::size_t start = signature.rfind("::", end) + 2;
  return std::string(signature.substr(start, end - start));
}

template <class T, class... Alternatives>
constexpr FieldType field_type(const std::variant<Alternatives...>* /*value*/) {
  static_assert((std::is_same_v<T, Alternatives> || ...),
                "a field is an Int, Number, bool, std::string, Vec or Ref, or a std::vector of one of them");
  constexpr std::array matches{std::is_same_v<T, Alternatives>...};
  return static_cast<FieldType>(std::find(matches.begin(), matches.end(), true) - matches.begin());
}

template <class T>
struct Stored {
  using type = T;
};

template <class T>
requires requires { typename T::stored_as; }
struct Stored<T> {
  using type = typename T::stored_as;
  static_assert(sizeof(T) == sizeof(type) && std::is_standard_layout_v<T>, "it must hold its `stored_as` and no more");
};

template <auto Member, class T>
Field field_of(const T& sample) {
  using Held = typename Stored<std::remove_cvref_t<decltype(sample.*Member)>>::type;
  const auto offset = reinterpret_cast<const char*>(&(sample.*Member)) - reinterpret_cast<const char*>(&sample);
  return {member_name<Member>(), field_type<Held>(static_cast<const Value*>(nullptr)), std::size_t(offset)};
}

template <class T>
Piece piece_of(const T& sample) {
  static_assert(alignof(T) <= alignof(std::uint64_t), "records and kinds are stored on 8-byte boundaries");
  static_assert(std::is_copy_constructible_v<T>, "records and kinds are copied, for instance to restart an object");
  return {&sample, std::is_empty_v<T> ? 0 : sizeof(T), resources_of<T>()};
}

template <auto>
struct AnyMember {
  template <class T>
  operator T() const;
};

template <class T, auto... Members>
concept HasMoreMembersThan = requires {
  T{AnyMember<0>{}, AnyMember<Members>{}...};
};

template <class T>
Rule rule_of() {
  if constexpr (requires(const T& record) { record.check(); }) {
    return [](const void* record) { static_cast<const T*>(record)->check(); };
  }
  return nullptr;
}

/// Gives the type the next free id. Every C++ record of the program passes through here before main() starts.
const RecordType& register_record(std::string name, std::vector<Field> fields, const Piece& piece, Rule rule);

template <class T>
const RecordType& registered() {
  static const RecordType& type = T::record::template describe<T>();
  return type;
}

template <class T>
inline const RecordType* const registered_at_start = &registered<T>();

/// An address that stands for the type T.
template <class T>
inline constexpr char type_key = 0;

}  // namespace troupe::detail
