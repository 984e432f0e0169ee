#include "base/text.hpp"
#include "formats/csv_cells.hpp"
#include "formats/figures.hpp"
#include "formats/results.hpp"

#include <fmt/format.h>

#include <cstring>
#include <utility>

namespace dicegame::formats {
namespace {

void add_mean_columns(cells& columns, const measure& measured) {
  for (const char* form : {"mean_{}", "{}_low", "{}_high", "exact_{}"})
    columns.push_back(csv_text(fmt::format(fmt::runtime(form), measured.name)));
  if (!measured.is_note()) return;
  columns.push_back(csv_text("share_" + measured.name));
  if (!measured.is_of_table()) columns.push_back(csv_text("win_rate_when_" + measured.name));
}

/// The measures that have columns in the table of matches. Player 0 stands for the player of each row.
std::vector<measure> measures_in_columns(const result& played, const game_facts& facts) {
  // Released columns keep their places: those of points and turns come with that of shared wins.
  std::vector<measure> measures;
  if (!facts.has_sole_winner) measures = {measure::points(0), measure::length()};
  if (facts.has_payoffs) measures.push_back(measure::payoff(0));
  std::set<measure> notes;
  for (const auto& [id, played_match] : played.matches)
    for (const measure& note : notes_in(played_match)) notes.insert(note.for_player(0));
  measures.insert(measures.end(), notes.begin(), notes.end());
  return measures;
}

std::string cell_of(std::optional<double> figure) {
  return figure ? fmt::to_string(*figure) : "";
}

std::string exact_cell(const rate& figures) {
  return figures.exact ? stored_decimals(*figures.exact) : "";
}

void add_rate_cells(cells& row, const rate& figures) {
  row.push_back(cell_of(figures.simulated));
  for (const std::size_t end : {0, 1})
    row.push_back(figures.interval ? stored_decimals((*figures.interval)[end]) : "");
  row.push_back(exact_cell(figures));
}

void add_mean_cells(cells& row, const match_result& played_match, const measure& measured) {
  add_rate_cells(row, mean_of(played_match, measured));
  if (!measured.is_note()) return;
  const auto [share, win_rate_when] = frequency_of(played_match.counts, measured);
  row.push_back(cell_of(share));
  if (!measured.is_of_table()) row.push_back(cell_of(win_rate_when));
}

/// The aim of the entrants who are judged by a mean, or `to_win` if none are.
aim aim_in(const std::vector<ranking_row>& rows) {
  const auto by_mean =
      std::ranges::find_if(rows, [](const ranking_row& each) { return each.judged_by != aim::to_win; });
  return by_mean != rows.end() ? by_mean->judged_by : aim::to_win;
}

cells columns_of_aim(aim judged_by) {
  cells columns;
  if (const auto measured = measure_of(judged_by)) add_mean_columns(columns, *measured);
  if (judged_by == aim::fewest_turns)
    columns.insert(columns.end(), {"loss_rate", "loss_low", "loss_high", "exact_loss_rate"});
  return columns;
}

void add_cells_of_aim(cells& row, const ranking_row& entrant, aim judged_by) {
  if (judged_by != aim::to_win) add_rate_cells(row, entrant.mean);
  if (judged_by == aim::fewest_turns) add_rate_cells(row, entrant.losses);
}

/// A row for each bucket, which after `start` has its ends and its games.
void write_buckets(const cells& start, const distribution& numbers, const match& game, const plan& planned,
                   const sink& out) {
  for (std::int64_t bucket = 0; bucket < std::ssize(numbers.counts); ++bucket) {
    const std::int64_t lowest = numbers.lowest() + bucket * numbers.width();
    const bool is_open = numbers.is_open_ended() && bucket + 1 == std::ssize(numbers.counts);
    cells row = start;
    row.insert(row.end(),
               {std::to_string(lowest), is_open ? "" : std::to_string(lowest + numbers.width() - 1),
                std::to_string(numbers.counts[bucket])});
    add_parameters(row, game.parameters, planned);
    out(csv_line(row));
  }
}

} // namespace

void write_matches_csv(const result& played, const sink& out) {
  const game_facts facts = facts_of(played.played.match_at(0).rules);
  const std::vector<measure> measures = measures_in_columns(played, facts);
  cells more;
  if (!facts.has_sole_winner) more.emplace_back("shared_wins");
  for (const measure& measured : measures) add_mean_columns(more, measured);
  if (facts.has_secrets) more.emplace_back("exploitability");
  out(csv_header({"match", "name", "strategy", "games", "wins", "win_rate", "low", "high", "exact", "status"},
                 played.played, more));
  for (const auto& [id, played_match] : played.matches) {
    const match game = played.played.match_at(id);
    const bool has_tallies = played.simulated && !played_match.forfeit;
    const auto tallied = [&](std::uint64_t count) { return has_tallies ? std::to_string(count) : ""; };
    for (std::size_t i = 0; i < game.players.size(); ++i) {
      cells row{std::to_string(game.id), csv_text(game.players[i].name),
                csv_text(game.players[i].plays->strategy), tallied(played_match.counts.games),
                tallied(wins_of(played_match, side::player, i))};
      add_rate_cells(row, rate_of(played_match, side::player, i));
      row.emplace_back(name_of(played_match.status));
      add_parameters(row, game.parameters, played.played);
      if (!facts.has_sole_winner) row.push_back(tallied(played_match.counts.shared_wins_of(i)));
      for (const measure& measured : measures)
        add_mean_cells(row, played_match, measured.for_player(static_cast<int>(i)));
      if (facts.has_secrets) row.push_back(exact_cell(exploitability_in(played_match, i)));
      out(csv_line(row));
    }
  }
}

void write_ranking_csv(const result& played, const sink& out) {
  const std::vector<ranking_row> rows = ranking(played);
  const aim judged_by = aim_in(rows);
  out(csv_header({"name", "rank", "win_rate", "low", "high", "exact", "forfeits", "too_close_to_next"},
                 played.played, columns_of_aim(judged_by)));
  for (const ranking_row& each : rows) {
    cells row{csv_text(each.name), std::to_string(each.rank)};
    add_rate_cells(row, win_rate_of(each, played.simulated));
    row.push_back(std::to_string(each.forfeits));
    row.push_back(fmt::to_string(each.too_close_to_next));
    add_parameters(row, each.parameters, played.played);
    add_cells_of_aim(row, each, judged_by);
    out(csv_line(row));
  }
}

void write_grades_csv(const result& played, const sink& out) {
  std::map<std::pair<std::uint64_t, std::string>, std::string> causes; // the first, by point and name
  for (const auto& [id, played_match] : played.matches)
    if (const std::optional<forfeit>& why = played_match.forfeit)
      causes.try_emplace(
          {id / played.played.matches_per_point, played.played.match_at(id).players[why->player].name},
          why->cause);
  const std::vector<ranking_row> rows = ranking(played);
  const aim judged_by = aim_in(rows);
  cells more = columns_of_aim(judged_by);
  // Under --exact the ranks go by a figure that `win_rate` does not hold.
  const bool has_exact = played.simulated && std::ranges::any_of(rows, [](const ranking_row& each) {
                           return each.judged_by == aim::to_win && each.exact;
                         });
  if (has_exact) more.emplace_back("exact");
  out(csv_header({"name", "rank", "win_rate", "low", "high", "matches", "forfeits", "cause"}, played.played,
                 more));
  for (const ranking_row& each : rows) {
    cells row{csv_text(each.name), std::to_string(each.rank)};
    rate wins = win_rate_of(each, played.simulated);
    if (wins.known()) wins.simulated = rounded(*wins.known());
    add_rate_cells(row, wins);
    row.pop_back(); // the exact figure, which in this table comes last
    row.insert(row.end(), {std::to_string(each.matches), std::to_string(each.forfeits),
                           csv_text(causes[{each.point, each.name}])});
    add_parameters(row, each.parameters, played.played);
    add_cells_of_aim(row, each, judged_by);
    if (has_exact) row.push_back(exact_cell(wins));
    out(csv_line(row));
  }
}

void write_seats_csv(const result& played, const sink& out) {
  const bool has_payoffs = facts_of(played.played.match_at(0).rules).has_payoffs;
  const cells more = has_payoffs ? columns_of_aim(aim::most_payoff) : cells{};
  out(csv_header({"match", "seat", "games", "wins", "win_rate", "low", "high", "exact"}, played.played,
                 more));
  for (const auto& [id, played_match] : played.matches) {
    const match game = played.played.match_at(id);
    const auto tallied = [&](std::uint64_t count) { return played.simulated ? std::to_string(count) : ""; };
    for (std::size_t seat = 0; !played_match.forfeit && seat < game.players.size(); ++seat) {
      cells row{std::to_string(game.id), std::to_string(seat + 1), tallied(played_match.counts.games),
                tallied(wins_of(played_match, side::seat, seat))};
      add_rate_cells(row, rate_of_seat(game, played_match, seat));
      add_parameters(row, game.parameters, played.played);
      if (has_payoffs) add_rate_cells(row, standing_of_seat(game, played_match, seat));
      out(csv_line(row));
    }
  }
}

void write_lengths_csv(const result& played, const sink& out) {
  out(csv_header({"match", "shortest", "longest", "games"}, played.played));
  for (const auto& [id, played_match] : played.matches) {
    const match game = played.played.match_at(id);
    write_buckets({std::to_string(game.id)}, distribution_of(game, played_match.counts, measure::length()),
                  game, played.played, out);
  }
}

void write_notes_csv(const result& played, const sink& out) {
  out(csv_header({"match", "note", "name", "lowest", "highest", "games"}, played.played));
  for (const auto& [id, played_match] : played.matches) {
    const match game = played.played.match_at(id);
    for (const measure& note : notes_in(played_match)) {
      const std::string owner = note.is_of_table() ? "" : game.players[note.player].name;
      write_buckets({std::to_string(game.id), csv_text(note.name), csv_text(owner)},
                    distribution_of(game, played_match.counts, note), game, played.played, out);
    }
  }
}

void write_moves_csv(const result& played, const sink& out) {
  out(csv_header({"match", "name", "move", "offered", "chosen", "win_rate_when"}, played.played));
  for (const auto& [id, played_match] : played.matches) {
    const match game = played.played.match_at(id);
    std::vector<std::pair<measure, move_use>> moves(played_match.counts.moves.begin(),
                                                    played_match.counts.moves.end());
    std::ranges::sort(moves, [](const auto& one, const auto& other) {
      if (one.first.player != other.first.player) return one.first.player < other.first.player;
      return strverscmp(one.first.name.c_str(), other.first.name.c_str()) < 0; // 2 comes before 10
    });
    for (const auto& [move, use] : moves) {
      cells row{std::to_string(game.id),    csv_text(game.players[move.player].name),
                csv_text(move.name),        std::to_string(use.offered),
                std::to_string(use.chosen), cell_of(use.in_games.win_rate())};
      add_parameters(row, game.parameters, played.played);
      out(csv_line(row));
    }
  }
}

} // namespace dicegame::formats
