#include "formats/csv.hpp"

#include "base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace dicegame::formats {

std::string csv_text(std::string_view text) {
  std::string cell = printable(text);
  if (trimmed(cell).find_first_of("=+-@") == 0) cell.insert(0, 1, '\'');
  // In much of the world a spreadsheet also splits cells at semicolons.
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  return fmt::format("\"{}\"", fmt::join(split(cell, '"'), "\"\""));
}

std::string csv_line(const std::vector<std::string>& cells) {
  return fmt::format("{}\r\n", fmt::join(cells, ","));
}

} // namespace dicegame::formats
