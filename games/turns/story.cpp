#include "games/turns/story.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <utility>

namespace dicegame::turns {
namespace {

using paragraph = std::vector<std::string>;

std::vector<paragraph> paragraphs_of(const std::string& text) {
  std::vector<paragraph> all(1);
  for (std::string& line : split(text, '\n'))
    if (!line.empty())
      all.back().push_back(std::move(line));
    else if (!all.back().empty())
      all.emplace_back();
  if (all.back().empty()) all.pop_back();
  return all;
}

std::string in_columns(const paragraph& lines) {
  constexpr std::size_t gutter = 2;
  std::vector<std::vector<std::string>> rows;
  std::vector<std::size_t> widths;
  for (const std::string& line : lines) {
    std::vector<std::string>& cells = rows.emplace_back(split(line, '\t'));
    widths.resize(std::max(widths.size(), cells.size()));
    for (std::size_t i = 0; i < cells.size(); ++i) {
      cells[i] = printable(cells[i]);
      if (i + 1 < cells.size()) widths[i] = std::max(widths[i], display_width(cells[i]));
    }
  }
  std::string text;
  for (const std::vector<std::string>& cells : rows) {
    std::string line;
    for (std::size_t i = 0; i < cells.size(); ++i)
      line += cells[i] +
              std::string(i + 1 < cells.size() ? widths[i] + gutter - display_width(cells[i]) : 0, ' ');
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::string laid_out(const std::string& drawn) {
  std::string board;
  for (const paragraph& each : paragraphs_of(drawn)) board += (board.empty() ? "" : "\n") + in_columns(each);
  return board;
}

/// For a game that draws no board.
std::string in_words(const event& told) {
  std::string line;
  for (const member& each : *told.fields.as<value::table>())
    line += ", " + each.key + " " + to_toml(each.content);
  if (!told.points.empty()) line += ", points " + to_toml(told.points);
  return line.empty() ? "" : line.substr(2);
}

} // namespace

void storyteller::begin(const detail::turn_lane& lane, const position& at) {
  first_player_ = lane.first_player;
  std::rotate(names_.begin(), names_.begin() + first_player_, names_.end());
  tell({event::kind::began}, lane, at);
}

void storyteller::before_step(const detail::turn_lane& lane, position at, step next, bool starts_turn) {
  seat_ = next.who;
  if (starts_turn) {
    tell({event::kind::turn}, lane, at);
    board_shown_ = latest_.board;
  }
  if (next.what != step::kind::dice) return;
  detail::told_throw thrown;
  std::vector<detail::scoring> scores;
  detail::seeded_dice dice{at.dice, &thrown};
  detail::score_keeper score{at.points, &scores};
  rules_.game->roll(at.state.data(), dice, score);
  tell({.what = event::kind::threw, .dice = thrown.dice, .remarks = thrown.remarks}, lane, at, scores);
}

void storyteller::before_move(const detail::turn_lane& lane, position at, const std::byte* move,
                              bool is_forced) {
  event told = std::exchange(dialogue_, {});
  told.what = event::kind::moved;
  told.move = rules_.game->name(move);
  told.is_forced = is_forced;
  rules_.game->narrate_move(at.state.data(), move, move_narrator{told.remarks});
  std::vector<detail::scoring> scores;
  detail::score_keeper score{at.points, &scores};
  rules_.game->play(at.state.data(), move, score);
  tell(std::move(told), lane, at, scores);
}

void storyteller::end(const detail::turn_lane& lane, const position& at) {
  event told{lane.is_unfinished ? event::kind::unfinished : event::kind::ended};
  for (int seat = 0; seat < std::ssize(names_); ++seat)
    if ((lane.winners >> seat & 1) != 0) told.winners.push_back(player_in(seat));
  tell(std::move(told), lane, at);
}

std::string storyteller::prompt(const std::vector<std::string>& moves) {
  constexpr std::size_t widest_line = 78;
  std::string text;
  const std::vector<paragraph> shown = paragraphs_of(std::exchange(board_shown_, latest_.board));
  for (const paragraph& each : paragraphs_of(latest_.board))
    if (std::ranges::count(shown, each) == 0)
      for (const std::string& line : each)
        text += (&line == &each.front() && !text.empty() ? "\n    " : "    ") + line + '\n';

  std::string line = "  Moves:";
  for (const std::string& move : moves) {
    if (display_width(line) + display_width(move) + 2 > widest_line)
      text += std::exchange(line, "        ") + '\n';
    line += " " + move + (&move == &moves.back() ? "" : ",");
  }
  return dialogue_.prompt = text + line + "\n  " + printable(names_[seat_]) + ", type a move or quit: ";
}

void storyteller::quit() {
  tell_({.what = event::kind::quit,
         .player = player_in(seat_),
         .turn = latest_.turn,
         .fields = latest_.fields,
         .points = latest_.points,
         .board = latest_.board,
         .state = latest_.state,
         .prompt = dialogue_.prompt,
         .typed = dialogue_.typed});
}

void storyteller::tell(event told, const detail::turn_lane& lane, const position& after,
                       const std::vector<detail::scoring>& scores) {
  for (const detail::scoring& each : scores) {
    told.scores.push_back({player_in(each.seat), each.points, each.label});
    const auto entry = std::ranges::find_if(ledger_, [&](const detail::scoring& sum) {
      return sum.seat == each.seat && sum.label == each.label;
    });
    if (entry == ledger_.end())
      ledger_.push_back(each);
    else
      entry->points =
          std::clamp<std::int64_t>(std::int64_t{entry->points} + each.points,
                                   std::int64_t{-2} * limits::points, std::int64_t{2} * limits::points);
  }
  told.player = player_in(seat_);
  told.turn = lane.turns;
  std::ranges::copy(after.state, progress_.imagined);
  const void* const in_play = progress_.state;
  progress_.at(lane.game, progress_.imagined);
  told.fields = rules_.fields(after.state.data());
  told.points = after.points;
  told.state = after.state;
  drawing out{names_, ledger_};
  rules_.game->draw(after.state.data(), out);
  progress_.at(lane.game, in_play);
  told.board = laid_out(out.text().empty() ? in_words(told) : out.text());
  tell_(latest_ = std::move(told));
}

} // namespace dicegame::turns
