#include "formats/pig/bot_lines.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

namespace dicegame::formats {
namespace {

void append_number(std::string& out, std::integral auto number) {
  const fmt::format_int digits{number};
  out.append(digits.data(), digits.size());
}

} // namespace

void append_pig_question(std::string& out, std::uint64_t game, const pig::position& at) {
  append_number(out, game);
  append_number(out += ' ', at.turn_total);
  append_number(out += ' ', at.own_score);
  for (int next = 0; next + 1 < at.seats; ++next) append_number(out += ' ', int{at.others[next]});
}

std::optional<pig::move> pig_move_in(std::string_view line) {
  const std::string word = keyword(line);
  if (word == "roll" || word == "r") return pig::move::roll;
  if (word == "hold" || word == "h") return pig::move::hold;
  return std::nullopt;
}

std::optional<pig::move> move_reader::take(std::string_view part, bool ends_line) {
  const std::optional<std::string> line = lines_.take(part, ends_line);
  if (!line) return std::nullopt;
  if (const auto move = pig_move_in(*line)) return move;
  throw foul{"answered " + in_quotes(*line) + ", which is no move; print roll or hold"};
}

} // namespace dicegame::formats
