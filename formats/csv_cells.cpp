#include "formats/csv_cells.hpp"

#include "base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace dicegame::formats {

// In much of the world a spreadsheet splits lines at semicolons, whatever our quotes say. So each part after
// a semicolon is guarded as if it began a cell. Tabs and line ends need no guard, as `printable` spells them
// out.
std::string csv_text(std::string_view text) {
  std::vector<std::string> parts = split(printable(text), ';');
  for (std::string& part : parts)
    if (const std::size_t start = part.find_first_not_of(" \"");
        start != std::string::npos && start == part.find_first_of("=+-@"))
      part.insert(0, 1, '\'');
  std::string cell = fmt::to_string(fmt::join(parts, ";"));
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  return fmt::format("\"{}\"", fmt::join(split(cell, '"'), "\"\""));
}

std::string csv_value(const value& setting) {
  if (const auto* text = setting.as<std::string>()) return csv_text(*text);
  const bool is_number = setting.as<std::int64_t>() != nullptr || setting.as<double>() != nullptr;
  return is_number ? to_toml(setting) : csv_text(to_toml(setting));
}

std::string csv_line(const cells& row) {
  return fmt::format("{}\r\n", fmt::join(row, ","));
}

std::string csv_header(cells columns, const plan& planned, const cells& more) {
  for (const std::string& path : planned.swept) columns.push_back(csv_text(path));
  columns.insert(columns.end(), more.begin(), more.end());
  return csv_line(columns);
}

void add_parameters(cells& row, const value& parameters, const plan& planned) {
  for (const std::string& path : planned.swept) {
    const value* setting = parameters.find(path);
    row.push_back(setting != nullptr ? csv_value(*setting) : "");
  }
}

} // namespace dicegame::formats
