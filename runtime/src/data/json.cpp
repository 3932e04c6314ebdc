#include "data/json.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/lines.hpp"
#include "data/formats.hpp"

namespace troupe::detail {
Datum datum_of(const nlohmann::json& json) {
  if (json.is_boolean()) return {json.get<bool>()};
  if (json.is_number_integer() && (!json.is_number_unsigned() || json.get<Int>() >= 0)) return {json.get<Int>()};
  if (json.is_number()) return {json.get<Number>()};
  if (json.is_string()) return {json.get<std::string>()};
  if (json.is_null()) return {};
  Datum::Table table;
  Int place = 0;
  for (const auto& entry : json.items()) {
    const Datum::Key key = json.is_array() ? Datum::Key(++place) : entry.key();
    if (!entry.value().is_null()) table.emplace(key, datum_of(entry.value()));
  }
  return Datum::of(std::move(table));
}

nlohmann::json parse_json(std::string_view text, const std::string& file, int deepest) {
  const auto refuse_depth = [&](int depth, nlohmann::json::parse_event_t /*event*/, const nlohmann::json& /*parsed*/) {
    if (depth > deepest) fail_at({file}, "this is nested too deeply; the limit is {}", deepest);
    return true;
  };
  try {
    return nlohmann::json::parse(text, refuse_depth, true, true);
  } catch (const nlohmann::json::parse_error& error) {
    const std::string_view before = text.substr(0, std::max<std::size_t>(error.byte, 1) - 1);
    const int line = 1 + static_cast<int>(std::ranges::count(before, '\n'));
    const std::string_view reason = error.what();
    throw Error(
        {Problem{{file, line}, std::string(reason.substr(reason.find(": ") + 2, 200)), Lines(text).excerpt(line)}});
  } catch (const nlohmann::json::out_of_range& error) {
    const std::string_view reason = error.what();
    fail_at({file}, "{}", reason.substr(reason.find(' ') + 1, 200));
  }
}

Datum read_json(std::string_view text, const std::string& file) {
  return datum_of(parse_json(text, file, deepest_datum));
}

}  // namespace troupe::detail
