// JSON for tools to write, without the cost of compiling a JSON library. Plain values: any thread.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include <troupe/record.hpp>
#include <troupe/snapshot.hpp>

namespace troupe::tools {

/// Null, a boolean, a number, a string, or an object that keeps its keys in the order in which they came.
///
///     Json::object({{"tick", 3}, {"event", "spawn"}}).text()
class Json {
 public:
  Json();
  Json(bool value);
  Json(std::int64_t value);
  Json(std::uint64_t value);
  template <std::integral T>
  Json(T value) : Json(std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>{value}) {}
  Json(double value);
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(Json other) noexcept;
  ~Json();

  static Json object(std::initializer_list<std::pair<std::string_view, Json>> members = {});
  /// The record's fields as a recording has them, except that refs are names and strings are always strings.
  static Json fields(RecordView record, const Snapshot& world);

  // Both are for objects. A key that is there already keeps its place.
  void set(std::string_view key, Json value);
  void set_all(const Json& object);

  /// On one line. Bytes that are not UTF-8 become U+FFFD.
  std::string text() const;

 private:
  struct Tree;

  explicit Json(Tree tree);

  std::unique_ptr<Tree> tree_;
};

}  // namespace troupe::tools
