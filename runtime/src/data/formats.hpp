// Plain data to and from text. Each reader throws Error at the line that it cannot read. Plain values: any thread.
#pragma once

#include <string_view>

#include <troupe/detail/datum.hpp>

namespace troupe::detail {

inline constexpr int deepest_datum = 32;

/// A null is left out of its list or object.
Datum read_json(std::string_view text, const std::string& file);

/// A list of rows, each a table by the names in the first row. Numbers, true and false are converted, and empty cells
/// left out.
Datum read_csv(std::string_view text, const std::string& file);

/// The store's own format, which loses nothing: docs/modules.md describes it.
Datum::Table read_store(std::string_view text, const std::string& file);
std::string write_store(const Datum::Table& values);
/// True if it is a store in good order but for its version.
bool is_later_store(std::string_view text);

/// Roughly what it takes in that format.
Int bytes_of(const Datum& datum);

}  // namespace troupe::detail
