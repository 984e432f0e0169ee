#include "games/turns/game_counter.hpp"

#include <numeric>
#include <utility>

namespace dicegame::turns {

game_counter::game_counter(const table_rules& rules, listing listed, std::size_t lanes)
    : notes(rules.seats, lanes), rules_(rules), lists_games_(listed == listing::games),
      has_team_points_(rules.scored_seats() > 1 && rules.team_count() == 1),
      counts_(tally::of_no_games(rules.seats)), points_(rules.scored_seats()),
      payoffs_(rules.code->has_payoffs ? rules.seats : 0), seat_payoffs_(payoffs_.size()) {
  if (listed == listing::moves) moves.emplace(rules, lanes);
}

void game_counter::start(game_range games) {
  games_ = games;
  if (!lists_games_) return;
  counts_.rows = {games.first, std::vector<int>(games.count * rules_.seats)};
  lengths_.by_game.assign(games.count, game_rows::unfinished);
}

void game_counter::count(const detail::turn_lanes& table, std::uint32_t lane, ended_game& ending) {
  const detail::turn_lane& ended = table.lanes[lane];
  ending.game = ended.game;
  if (ended.is_unfinished) {
    ++counts_.games;
    ++counts_.unfinished;
    count_notes(lane, false);
    if (moves) moves->count_ending(lane, {});
    return;
  }

  const std::byte* const state = &table.states[lane * rules_.code->state_bytes];
  const int* const points = table.points.data() + lane * rules_.scored_seats();
  table.progress->at(ended.game, state);
  row_ = ended.game - games_.first;
  first_player_ = ended.first_player;
  ++counts_.games;
  count_winners(rules_.winners(state, ended.winners, points), ending);
  add(lengths_, static_cast<int>(ended.turns));
  if (!points_.empty()) count_points(points);
  if (!payoffs_.empty()) count_payoffs(rules_.payoffs(state));
  if (!notes.columns.empty()) count_notes(lane, true);
  if (moves) moves->count_ending(lane, win_parts_);
  if (lists_games_)
    std::copy_n(win_parts_.begin(), rules_.seats, &counts_.rows.win_parts[row_ * rules_.seats]);
}

inline void game_counter::add(column& counted, int number) {
  counted.numbers.add(number);
  if (!lists_games_) return;
  counted.by_game.resize(games_.count);
  counted.by_game[row_] = number;
}

// It multiplies, since whether a note is 0 would be a branch on chance.
inline void game_counter::add_note(column& counted, int number, int parts_won) {
  add(counted, number);
  ++counted.games;
  const std::uint64_t has_happened = number != 0 ? 1 : 0;
  counted.not_zero.games += has_happened;
  counted.not_zero.win_parts += has_happened * parts_won;
}

inline void game_counter::count_winners(unsigned winners, ended_game& ending) {
  win_parts_ = {};
  if (winners == 0) return;
  const bool has_one_winner = (winners & (winners - 1)) == 0; // std::has_single_bit would call a function
  if (has_one_winner) [[likely]] {
    const int seat = std::countr_zero(winners);
    ending.winner = static_cast<int>(player_in(seat));
    ++counts_.wins[ending.winner];
    ++counts_.seat_wins[seat];
    win_parts_[ending.winner] = detail::parts_of_win;
  } else {
    count_several_winners(winners, ending);
  }
}

void game_counter::count_several_winners(unsigned winners, ended_game& ending) {
  const int teams = rules_.teams.count_among(winners);
  ending.parts_each = detail::parts_of_win / teams;
  counts_.repeated_parts += wide{std::popcount(winners) - teams} * ending.parts_each;
  if (teams > 1 && counts_.shares.empty())
    counts_.shared_wins = counts_.shares = counts_.seat_shares = std::vector<std::uint64_t>(rules_.seats);
  for (unsigned left = winners; left != 0; left &= left - 1) {
    const int seat = std::countr_zero(left);
    const std::size_t player = player_in(seat);
    ending.sharers |= 1U << player;
    win_parts_[player] = ending.parts_each;
    if (teams == 1) {
      ++counts_.wins[player];
      ++counts_.seat_wins[seat];
    } else {
      ++counts_.shared_wins[player];
      counts_.shares[player] += ending.parts_each;
      counts_.seat_shares[seat] += ending.parts_each;
    }
  }
}

void game_counter::count_points(const int* by_seat) {
  for (std::size_t seat = 0; seat < rules_.seats; ++seat) add(points_[player_in(seat)], by_seat[seat]);
  if (!has_team_points_) return;
  int total = 0;
  detail::add_within_limit(total, std::accumulate(by_seat, by_seat + rules_.seats, std::int64_t{0}),
                           "took the team's points past the limit of ");
  add_note(team_points_, total, 0);
}

void game_counter::count_payoffs(const seat_numbers& by_seat) {
  for (std::size_t seat = 0; seat < rules_.seats; ++seat) {
    add(payoffs_[player_in(seat)], by_seat[seat]);
    add(seat_payoffs_[seat], by_seat[seat]);
  }
}

void game_counter::count_notes(std::uint32_t lane, bool is_finished) {
  while (noted_.size() < notes.columns.size()) noted_.emplace_back(rules_.seats);
  for (std::size_t name = 0; name < noted_.size(); ++name) {
    const std::span<int> sums = notes.sums_in(notes.columns[name], lane);
    for (std::size_t seat = 0; seat < sums.size(); ++seat) {
      const int sum = std::exchange(sums[seat], 0);
      if (!is_finished) continue;
      if (notes.columns[name].is_of_table)
        add_note(noted_[name][0], sum, 0);
      else
        add_note(noted_[name][player_in(seat)], sum, win_parts_[player_in(seat)]);
    }
  }
}

// The names of the notes are forgotten too, so that a tally does not depend on what its table played before.
tally game_counter::take() {
  tally counted = std::exchange(counts_, tally::of_no_games(rules_.seats));
  move_into(counted, measure::length(), lengths_);
  lengths_.numbers = distribution::of_lengths();
  if (has_team_points_) move_into(counted, measure::team_points(), team_points_);
  for (int number = 0; number < std::ssize(points_); ++number)
    move_into(counted, measure::points(number), points_[number]);
  for (int number = 0; number < std::ssize(payoffs_); ++number) {
    move_into(counted, measure::payoff(number), payoffs_[number]);
    move_into(counted, measure::payoff_of_seat(number), seat_payoffs_[number]);
  }
  for (std::size_t name = 0; name < noted_.size(); ++name) {
    const detail::note_book::column& noted = notes.columns[name];
    if (noted.is_of_table)
      move_into(counted, {noted.name}, noted_[name][0]);
    else
      for (int player = 0; player < std::ssize(noted_[name]); ++player)
        move_into(counted, {noted.name, player}, noted_[name][player]);
  }
  noted_.clear();
  notes.columns.clear();
  if (moves) counted.moves = moves->take();
  return counted;
}

void game_counter::move_into(tally& counted, const measure& measured, column& from) const {
  column taken = std::exchange(from, {});
  if (measured.is_note()) {
    taken.numbers.add_zeros(counted.finished() - taken.games); // those that ended before it was first taken
    counted.notes[measured] = taken.not_zero;
  }
  counted.measures[measured] = std::move(taken.numbers);
  if (!lists_games_) return;
  taken.by_game.resize(games_.count);
  counted.rows.measures[measured] = std::move(taken.by_game);
}

} // namespace dicegame::turns
