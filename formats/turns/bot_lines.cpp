// The questions and answers of a program that plays a turn game.
#include "base/foul.hpp"
#include "base/text.hpp"
#include "formats/turns/formats.hpp"

namespace dicegame::formats {

std::string turn_question(const detail::turn_questions& asked, std::size_t index, const value& fields,
                          const std::vector<std::string>& moves) {
  const auto points = std::span{asked.points}.subspan(index * asked.scored_seats, asked.scored_seats);
  const json question = json_object{}
                            .add("game", asked.heads[index].game)
                            .add("seat", asked.heads[index].seat)
                            .add("state", fields)
                            .add_if(!points.empty(), "points", std::vector(points.begin(), points.end()))
                            .add("moves", moves);
  return question.text;
}

std::string episode_line(const turns::episode& ended) {
  const json line = json_object{}
                        .add("seat", ended.seat)
                        .add("state", ended.fields)
                        .add_if(!ended.points.empty(), "points", ended.points)
                        .add("unfinished", ended.is_unfinished)
                        .add("reward", ended.reward);
  return line.text;
}

std::optional<detail::move_index> move_in(std::string_view line, const std::vector<std::string>& moves) {
  auto found = std::ranges::find(moves, line);
  if (found == moves.end()) found = std::ranges::find(moves, keyword(line), keyword);
  return found == moves.end() ? std::nullopt : std::optional<detail::move_index>{found - moves.begin()};
}

detail::move_index move_answered(const std::string& line, const std::vector<std::string>& moves) {
  if (const auto move = move_in(line, moves)) return *move;
  throw foul{"answered " + in_quotes(line) + ", which is no legal move; print one of the question's `moves`"};
}

} // namespace dicegame::formats
