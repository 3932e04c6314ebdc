// JSON, and plain data as JSON. Plain values: any thread.
#pragma once

#include <nlohmann/json.hpp>

#include <troupe/detail/datum.hpp>

namespace troupe::detail {

using Json = nlohmann::ordered_json;

/// Throws Error, at its line of the file, if the text is not JSON or is nested too deeply.
nlohmann::json parse_json(std::string_view text, const std::string& file, int deepest);

/// A null is left out of its list or object.
Datum datum_of(const nlohmann::json& json);

}  // namespace troupe::detail
