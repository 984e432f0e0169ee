#include "formats/games_csv.hpp"

#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/csv_cells.hpp"

#include <dicegame/error.hpp>
#include <fmt/compile.h>
#include <fmt/format.h>

namespace dicegame::formats {
namespace {

std::size_t games_in(const game_rows& rows) {
  return rows.measures.at(measure::length()).size();
}

void require_temporary_file(bool has_worked) {
  if (!has_worked)
    throw run_failure{"--table games cannot keep its first rows in a temporary file: " + last_system_error() +
                      "; make room in /tmp"};
}

/// The first row with a note that is not 0 and has no column, or else the number of rows.
std::pair<std::size_t, std::string> first_without_column(const game_rows& rows,
                                                         const std::set<measure>& columns) {
  std::pair<std::size_t, std::string> first{games_in(rows), ""};
  for (const auto& [measured, numbers] : rows.measures) {
    if (!measured.is_note_of_rules() || columns.contains(measured.for_player(0))) continue;
    const std::size_t row = std::ranges::find_if(numbers, std::identity{}) - numbers.begin();
    if (row < first.first) first = {row, measured.name};
  }
  return first;
}

} // namespace

games_csv::games_csv(plan planned, sink out) : planned_(std::move(planned)), out_(std::move(out)) {
  const game_facts facts = facts_of(planned_.match_at(0).rules);
  columns_ = {measure::length()};
  for (const std::string& name : facts.player_measures()) columns_.push_back({name, 0});
}

void games_csv::add(const match& game, const game_rows& rows) {
  const std::lock_guard lock{mutex_};
  if (is_finished_) return;
  if (!has_header_ && facts_of(game.rules).has_notes) return hold_back(game, rows);
  if (!has_header_) write_header_and_waiting_rows();
  write(game, rows);
}

void games_csv::finish() {
  const std::lock_guard lock{mutex_};
  if (!std::exchange(is_finished_, true) && !has_header_) write_header_and_waiting_rows();
}

void games_csv::hold_back(const match& game, const game_rows& rows) {
  if (file_ == nullptr) file_.reset(std::tmpfile());
  const auto store = [&](const std::vector<int>& numbers) {
    require_temporary_file(file_ != nullptr && std::fwrite(numbers.data(), sizeof(int), numbers.size(),
                                                           file_.get()) == numbers.size());
  };
  waiting_range held{game.id, rows.first_game, games_in(rows), {}};
  store(rows.win_parts);
  for (const auto& [measured, numbers] : rows.measures) {
    store(numbers);
    held.measures.push_back(measured);
    if (measured.is_note_of_rules()) notes_.insert(measured.for_player(0));
  }
  waiting_.push_back(std::move(held));

  // Only at the end of a match, or where the range dealer always cuts, so that threads cannot move the
  // header.
  const std::uint64_t end = rows.first_game + games_in(rows);
  const bool is_sure_end = end == game.games || end % game.listed_stretch() == 0;
  if (is_sure_end && games_of_whole_matches_ + end >= limits::games_before_header)
    write_header_and_waiting_rows();
  if (end == game.games) games_of_whole_matches_ += end;
}

void games_csv::write_header_and_waiting_rows() {
  has_header_ = true;
  columns_.insert(columns_.end(), notes_.begin(), notes_.end());
  cells header{"match", "game", "name", "seat", "win"};
  for (const measure& each : columns_) header.push_back(csv_text(each.name));
  out_(csv_header(header, planned_));
  if (file_ == nullptr) return;

  require_temporary_file(std::fseek(file_.get(), 0, SEEK_SET) == 0);
  const auto load = [&](std::size_t count) {
    std::vector<int> numbers(count);
    require_temporary_file(std::fread(numbers.data(), sizeof(int), count, file_.get()) == count);
    return numbers;
  };
  for (const waiting_range& each : std::exchange(waiting_, {})) {
    const match game = planned_.match_at(each.match);
    game_rows rows{each.first_game, load(each.games * game.players.size())};
    for (const measure& measured : each.measures) rows.measures[measured] = load(each.games);
    write(game, rows);
  }
  file_.reset();
}

void games_csv::write(const match& game, const game_rows& rows) {
  const int players = static_cast<int>(game.players.size());
  const std::vector<int> zeros(games_in(rows));
  cells names;
  std::vector<std::vector<const int*>> columns(players); // by player
  for (int player = 0; player < players; ++player) {
    names.push_back(csv_text(game.players[player].name));
    for (const measure& each : columns_) {
      const auto found = rows.measures.find(each.for_player(player));
      columns[player].push_back(found != rows.measures.end() ? found->second.data() : zeros.data());
    }
  }
  cells parameters{""};
  add_parameters(parameters, game.parameters, planned_);
  const std::string end_of_row = csv_line(parameters);

  fmt::memory_buffer text;
  const std::vector<int>& lengths = rows.measures.at(measure::length());
  const auto [end_row, late_note] = first_without_column(rows, notes_);
  for (std::size_t row = 0; row < end_row; ++row) {
    const std::uint64_t number = rows.first_game + row;
    if (std::pair{game.id, number} < next_) continue;
    next_ = {game.id, number + 1};
    const auto starter = static_cast<int>(first_player(game.order, number, players));
    for (int player = 0; player < players; ++player) {
      const double win = static_cast<double>(rows.win_parts[row * players + player]) / detail::parts_of_win;
      fmt::format_to(fmt::appender(text), FMT_COMPILE("{},{},{},{},{}"), game.id, number, names[player],
                     game.seat_of(starter, player) + 1, win);
      for (const int* const numbers : columns[player]) {
        text.push_back(',');
        if (lengths[row] != game_rows::unfinished)
          fmt::format_to(fmt::appender(text), FMT_COMPILE("{}"), numbers[row]);
      }
      text.append(end_of_row);
    }
  }
  out_({text.data(), text.size()});
  if (end_row == lengths.size()) return;
  is_finished_ = true;
  throw run_failure{
      fmt::format("game {} of match {} takes the note {}, which has no column, since no earlier game "
                  "took it; have `observe` take it with the amount 0 in every game",
                  rows.first_game + end_row, game.id, in_quotes(late_note))};
}

} // namespace dicegame::formats
