#include "games/match_measures.hpp"

#include "games/turns/notes.hpp"

#include <fmt/format.h>

namespace dicegame {
namespace {

distribution blank_distribution(const match& game, const measure& measured) {
  return measured == measure::length() ? distribution::of_lengths(game.bucket_size()) : distribution{};
}

bool has_right_measures(const match& game, const tally& counts) {
  const game_facts& facts = facts_of(game.rules);
  const std::vector<measure> standard = standard_measures(facts, game.players.size());
  const auto is_counted = [&](const measure& measured) { return counts.measures.contains(measured); };
  const std::size_t notes_of_rules = counts.notes.size() - counts.notes.count(measure::team_points());
  return std::ranges::all_of(standard, is_counted) &&
         counts.measures.size() == standard.size() + counts.notes.size() &&
         (facts.has_notes || notes_of_rules == 0);
}

bool has_right_rows(const match& game, const tally& counts) {
  if (game.listed != listing::games) return counts.rows == game_rows{};
  const auto is_listed = [&](const auto& each) {
    const auto column = counts.rows.measures.find(each.first);
    return column != counts.rows.measures.end() && column->second.size() == counts.games;
  };
  return counts.rows.win_parts.size() == counts.games * game.players.size() &&
         counts.rows.measures.size() == counts.measures.size() &&
         std::ranges::all_of(counts.measures, is_listed);
}

} // namespace

std::optional<measure> measure_of(aim judged_by) {
  if (judged_by == aim::to_win) return std::nullopt;
  if (judged_by == aim::fewest_turns) return measure::length();
  return judged_by == aim::most_points ? measure::points(0) : measure::payoff(0);
}

std::optional<measure> measure_of(const match& game, std::size_t player) {
  if (game.judged_by() == aim::most_points && game.players.size() > 1) return measure::team_points();
  const std::optional<measure> of_first = measure_of(game.judged_by());
  return of_first ? std::optional{of_first->for_player(static_cast<int>(player))} : std::nullopt;
}

std::vector<measure> standard_measures(const game_facts& facts, std::size_t players) {
  std::vector<measure> all{measure::length()};
  for (const std::string& name : facts.player_measures())
    for (int player = 0; player < static_cast<int>(players); ++player) all.push_back({name, player});
  for (int seat = 0; facts.has_payoffs && seat < static_cast<int>(players); ++seat)
    all.push_back(measure::payoff_of_seat(seat));
  return all;
}

std::set<measure> notes_in(const match_result& played_match) {
  std::set<measure> notes;
  for (const auto& [note, seen] : played_match.counts.notes) notes.insert(note);
  if (played_match.exact)
    for (const auto& [measured, mean] : played_match.exact->means)
      if (measured.is_note()) notes.insert(measured);
  return notes;
}

distribution distribution_of(const match& game, const tally& counts, const measure& measured) {
  if (const auto found = counts.measures.find(measured); found != counts.measures.end()) return found->second;
  distribution numbers = blank_distribution(game, measured);
  if (measured.is_note_of_rules()) numbers.add_zeros(counts.finished());
  return numbers;
}

bool could_be_of(const match& game, const tally& counts) {
  if (counts.wins.size() != game.players.size() || !counts.adds_up()) return false;
  if (facts_of(game.rules).has_sole_winner && (!counts.shares.empty() || counts.without_winner() > 0))
    return false;
  if (counts.repeated_parts != 0 && !teams_of(game.rules).has_partners()) return false;
  for (const auto& [measured, numbers] : counts.measures)
    if (!numbers.is_bucketed_like(blank_distribution(game, measured))) return false;
  return has_right_measures(game, counts) && has_right_rows(game, counts) && !flaw_in_names(counts);
}

std::optional<std::string> flaw_in_names(const tally& counts) {
  if (counts.moves.size() > limits::counted_moves)
    return fmt::format("offered more different moves than the {} that --table moves can count",
                       grouped(limits::counted_moves));
  std::vector<measure> notes;
  for (const auto& [note, seen] : counts.notes)
    if (note.is_note_of_rules()) notes.push_back(note);
  try {
    turns::require_fit_names(notes);
  } catch (const detail::broken_rule& flaw) {
    return flaw.what();
  }
  return std::nullopt;
}

} // namespace dicegame
