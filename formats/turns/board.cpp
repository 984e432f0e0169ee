// A turn game's position as lines of text.
#include "base/text.hpp"
#include "formats/turns/formats.hpp"

#include <fmt/ranges.h>

namespace dicegame::formats {
namespace {

std::string in_columns(turns::board::paragraph rows) {
  constexpr std::size_t gutter = 2;
  std::vector<std::size_t> widths; // to which a row's last cell adds nothing
  for (turns::board::row& cells : rows) {
    widths.resize(std::max(widths.size(), cells.size()));
    for (std::size_t i = 0; i < cells.size(); ++i) {
      cells[i] = printable(cells[i]);
      if (i + 1 < cells.size()) widths[i] = std::max(widths[i], display_width(cells[i]));
    }
  }
  std::string text;
  for (const turns::board::row& cells : rows) {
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
turns::board board_of_fields(const turns::scene& shown) {
  std::vector<std::string> parts;
  for (const member& each : *shown.fields.as<value::table>())
    parts.push_back(each.key + " " + to_toml(each.content));
  if (!shown.points.empty()) parts.push_back("points " + to_toml(shown.points));
  if (parts.empty()) return {};
  const turns::board::row line{fmt::to_string(fmt::join(parts, ", "))};
  return {{turns::board::paragraph{line}}};
}

} // namespace

std::vector<std::string> paragraphs_of(const turns::scene& shown) {
  turns::board drawn = shown.drawn ? *shown.drawn : board_of_fields(shown);
  std::vector<std::string> texts;
  texts.reserve(drawn.paragraphs.size());
  for (turns::board::paragraph& each : drawn.paragraphs) texts.push_back(in_columns(std::move(each)));
  return texts;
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
