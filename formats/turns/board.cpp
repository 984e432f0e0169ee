// A turn game's position as lines of text.
#include "base/text.hpp"
#include "formats/transformed.hpp"
#include "formats/turns/formats.hpp"

#include <fmt/ranges.h>

namespace dicegame::formats {
namespace {

std::string at_terminal(const turns::board::cell& parts) {
  std::string text;
  for (const turns::board::part& each : parts) text += each.at_terminal();
  return printable(text);
}

std::string in_columns(const turns::board::paragraph& drawn) {
  constexpr std::size_t gutter = 2;
  std::vector<std::vector<std::string>> rows;
  std::vector<std::size_t> widths; // to which a row's last cell adds nothing
  for (const turns::board::row& row : drawn) {
    const std::vector<std::string>& cells = rows.emplace_back(transformed(row, at_terminal));
    widths.resize(std::max(widths.size(), cells.size()));
    for (std::size_t i = 0; i + 1 < cells.size(); ++i)
      widths[i] = std::max(widths[i], display_width(cells[i]));
  }
  std::string text;
  for (const std::vector<std::string>& cells : rows) {
    std::string line;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      line += cells[i];
      if (i + 1 < cells.size()) line.append(widths[i] + gutter - display_width(cells[i]), ' ');
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

/// One line, for a game that draws no board.
std::vector<std::string> line_of_fields(const turns::scene& shown) {
  std::vector<std::string> parts;
  for (const member& each : *shown.fields.as<value::table>())
    parts.push_back(each.key + " " + to_toml(each.content));
  if (!shown.points.empty()) parts.push_back("points " + to_toml(shown.points));
  if (parts.empty()) return {};
  return {printable(fmt::to_string(fmt::join(parts, ", "))) + '\n'};
}

} // namespace

std::vector<std::string> paragraphs_of(const turns::scene& shown) {
  if (shown.recorded_text) return {printable_lines(*shown.recorded_text)};
  if (!shown.drawn) return line_of_fields(shown);
  return transformed(shown.drawn->paragraphs, in_columns);
}

std::string board_text(const std::vector<std::string>& paragraphs) {
  return fmt::to_string(fmt::join(paragraphs, "\n"));
}

std::string indented(const std::string& board) {
  std::string text;
  for (const std::string& line : split(board, '\n')) text += line.empty() ? "\n" : "    " + line + '\n';
  return text.substr(0, text.find_last_not_of('\n') + 1) + (board.empty() ? "" : "\n");
}

} // namespace dicegame::formats
