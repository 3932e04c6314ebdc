// What the readers of other programs' JSON have in common.
#pragma once

#include "base/fail.hpp"
#include "data/json.hpp"

namespace troupe::detail {

inline constexpr int deepest_foreign_json = 64;

/// Throws Error unless the entry is a whole number in the range. One that is missing is `otherwise`, if that is given.
template <class AnyJson>
Int whole_in(const AnyJson& object, const char* key, Int low, Int high, std::optional<Int> otherwise = {}) {
  if (!object.contains(key) && otherwise) return *otherwise;
  const Number number =
      object.contains(key) && object.at(key).is_number() ? object.at(key).template get<Number>() : 0.5;
  if (number != std::floor(number) || number < Number(low) || number > Number(high)) {
    fail("'{}' must be a whole number from {} to {}", key, low, high);
  }
  return Int(number);
}

/// Turns whatever `read` throws about the file into an Error that names it.
template <class Read>
auto blaming(const std::filesystem::path& file, Read read) {
  try {
    return read();
  } catch (const nlohmann::json::exception& error) {
    const std::string_view reason = error.what();
    fail_at({file.generic_string()}, "{}", reason.substr(reason.find(' ') + 1, 200));
  } catch (const Error& error) {
    Problem problem = error.problems().front();
    if (problem.where.file.empty()) problem.where = {file.generic_string()};
    throw Error({problem});
  }
}

}  // namespace troupe::detail
