#include "games/turns/drawing.hpp"

#include <algorithm>

namespace dicegame::turns {
namespace {

/// Tabs part the cells, and line ends part the rows.
void add_text(std::string_view text, std::vector<board::row>& rows) {
  for (const char letter : text) {
    board::cell& cell = rows.back().back();
    if (letter == '\n')
      rows.emplace_back(1);
    else if (letter == '\t')
      rows.back().emplace_back();
    else if (!cell.empty() && cell.back().what == board::part::kind::text)
      cell.back().text += letter;
    else
      cell.push_back({{letter}});
  }
}

/// Blank lines part the paragraphs.
board in_paragraphs(std::vector<board::row> rows) {
  board all{{board::paragraph{}}};
  for (board::row& cells : rows)
    if (cells.size() > 1 || !cells.front().empty())
      all.paragraphs.back().push_back(std::move(cells));
    else
      all.paragraphs.emplace_back();
  std::erase(all.paragraphs, board::paragraph{});
  return all;
}

} // namespace

std::optional<board> draw_board(const detail::turn_game& game, const std::byte* state,
                                std::span<const std::string> names, std::span<const detail::scoring> scored,
                                int first_player) {
  using contents = detail::drawing_contents;
  drawing drawn{names, scored};
  game.draw(state, drawn);
  if (contents::parts(drawn).empty()) return std::nullopt;
  const auto seats = static_cast<int>(names.size());
  std::vector<board::row> rows{board::row(1)};
  for (const board::part& part : contents::parts(drawn))
    if (part.what == board::part::kind::text)
      add_text(part.text, rows);
    else
      rows.back().back().push_back({part.text, part.what, (first_player + part.owner) % seats, part.is_kept});
  return in_paragraphs(std::move(rows));
}

} // namespace dicegame::turns
