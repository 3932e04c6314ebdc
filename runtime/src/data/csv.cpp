// Tables as spreadsheets save them. This is the only file that includes libcsv.
#include <csv.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <vector>

#include "base/fail.hpp"
#include "data/formats.hpp"

namespace troupe::detail {
namespace {

struct Row {
  int line = 1;
  std::vector<std::string> cells;
};

/// Whichever of the three the first line has most of, outside quotes.
char delimiter_of(std::string_view text) {
  std::string marks;
  bool quoted = false;
  for (const char letter : text.substr(std::min(text.find_first_not_of('\n'), text.size()))) {
    quoted = quoted != (letter == '"');
    if (!quoted && letter == '\n') break;
    if (!quoted) marks += letter;
  }
  constexpr std::array separators{',', ';', '\t'};
  return *std::ranges::max_element(separators, {}, [&](char each) { return std::ranges::count(marks, each); });
}

/// Rows with nothing in them are left out.
std::vector<Row> rows_of(std::string_view text, char delimiter, Location place) {
  std::vector<Row> rows{{place.line}};
  const auto add_cell = [](void* cell, std::size_t size, void* all) {
    static_cast<std::vector<Row>*>(all)->back().cells.emplace_back(static_cast<const char*>(cell), size);
  };
  const auto end_row = [](int /*terminator*/, void* all) { static_cast<std::vector<Row>*>(all)->emplace_back(); };
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT_FINI | CSV_STRICT);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> freed(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
  csv_set_space_func(&parser, [](unsigned char letter) { return int(letter == ' '); });
  // A line at a time, since the library does not count them.
  for (bool row_begins = true; !text.empty(); ++place.line) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    if (row_begins) rows.back().line = place.line;
    const std::size_t before = rows.size();
    if (csv_parse(&parser, line.data(), line.size(), add_cell, end_row, &rows) != line.size()) {
      fail_at(place, "a quote is out of place: put the whole cell in quotes, and double those inside it");
    }
    row_begins = rows.size() > before || (row_begins && line.find_first_not_of(" \n") == std::string_view::npos);
  }
  if (csv_fini(&parser, add_cell, end_row, &rows) != 0)
    fail_at({place.file, rows.back().line}, "a quote is never closed");
  std::erase_if(rows, [](const Row& row) { return std::ranges::all_of(row.cells, &std::string::empty); });
  return rows;
}

template <class T>
bool parses(std::string_view text, T& number) {
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  return failure == std::errc() && end == text.data() + text.size();
}

/// Such as 1.200, which is over a thousand to those who write 1,2.
bool may_be_grouped(std::string_view text) {
  text.remove_prefix(text.starts_with('-') ? 1 : 0);
  const std::size_t dot = text.find('.');
  return dot >= 1 && dot <= 3 && text.size() == dot + 4 && text[0] != '0' &&
         std::ranges::count_if(text, [](char letter) { return letter < '0' || letter > '9'; }) == 1;
}

bool has_decimal_comma(const Row& row) {
  return std::ranges::any_of(row.cells, [](const std::string& cell) {
    return std::ranges::count(cell, ',') == 1 && cell.size() > 2 &&
           cell.find_first_not_of("-0123456789,") == std::string::npos;
  });
}

/// Where the comma does not part cells, it is the decimal mark.
Datum cell_of(const std::string& text, char delimiter) {
  if (text == "true" || text == "TRUE" || text == "True") return {true};
  if (text == "false" || text == "FALSE" || text == "False") return {false};
  std::string digits = text.substr(text.starts_with('+') ? 1 : 0);
  if (delimiter != ',') std::ranges::replace(digits, ',', '.');
  const bool is_code = digits.size() > 1 && digits[0] == '0' && digits[1] != '.';  // Such as 007.
  if (Int integer = 0; !is_code && parses(digits, integer)) return {integer};
  if (Number number = 0; !is_code && parses(digits, number) && std::isfinite(number)) return {number};
  return {text};
}

}  // namespace

Datum read_csv(std::string_view text, const std::string& file) {
  const bool declared = text.starts_with("sep=") && text.find('\n') == 5;
  const char delimiter = declared ? text[4] : delimiter_of(text);
  const std::vector<Row> rows = rows_of(text.substr(declared ? 6 : 0), delimiter, {file, declared ? 2 : 1});
  const bool writes_commas = delimiter != ',' && std::ranges::any_of(rows, has_decimal_comma);
  Datum::Table list;
  for (std::size_t index = 1; index < rows.size(); ++index) {
    const std::vector<std::string>& names = rows.front().cells;
    Datum::Table row;
    for (std::size_t column = 0; const std::string& cell : rows[index].cells) {
      if (++column, cell.empty()) continue;
      if (column > names.size() || names[column - 1].empty()) {
        fail_at({file, rows[index].line}, "column {} has '{}', but no name in the first row", column,
                cell.substr(0, 80));
      }
      if (writes_commas && may_be_grouped(cell)) {
        fail_at({file, rows[index].line},
                "'{}' may be thousands or a decimal, as this file has decimal commas; "
                "write it with a comma, or with no mark",
                cell);
      }
      if (!row.emplace(names[column - 1], cell_of(cell, delimiter)).second) {
        fail_at({file, rows.front().line}, "two columns are named '{}'", names[column - 1]);
      }
    }
    list.emplace(Int(index), Datum::of(std::move(row)));
  }
  return Datum::of(std::move(list));
}

}  // namespace troupe::detail
