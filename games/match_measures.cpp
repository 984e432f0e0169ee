#include "games/match_measures.hpp"

namespace dicegame {
namespace {

bool is_note(const game_facts& facts, const measure& measured) {
  if (measured.is_of_table()) return measured != measure::length();
  return std::ranges::count(facts.player_measures(), measured.name) == 0;
}

distribution blank_distribution(const match& game, const measure& measured) {
  return measured == measure::length() ? distribution::of_lengths(game.bucket_size()) : distribution{};
}

bool has_standard_measures(const game_facts& facts, const tally& counts) {
  const auto has_it = [&](const std::string& name) { return counts.measures.contains({name, 0}); };
  return counts.measures.contains(measure::length()) && std::ranges::all_of(facts.player_measures(), has_it);
}

} // namespace

std::optional<measure> measure_of(aim judged_by) {
  if (judged_by == aim::to_win) return std::nullopt;
  return judged_by == aim::most_points ? measure::points(0) : measure::length();
}

std::set<measure> notes_in(const game_facts& facts, const match_result& played_match) {
  std::set<measure> notes;
  for (const auto& [measured, numbers] : played_match.counts.measures)
    if (is_note(facts, measured)) notes.insert(measured);
  if (played_match.exact)
    for (const auto& [measured, mean] : played_match.exact->means)
      if (is_note(facts, measured)) notes.insert(measured);
  return notes;
}

distribution distribution_of(const match& game, const tally& counts, const measure& measured) {
  const auto found = counts.measures.find(measured);
  return found != counts.measures.end() ? found->second : blank_distribution(game, measured);
}

bool could_be_of(const match& game, const tally& counts) {
  const game_facts& facts = facts_of(game.rules);
  if (counts.wins.size() != game.players.size() || !counts.adds_up()) return false;
  if (facts.has_sole_winner && (!counts.shares.empty() || counts.without_winner() > 0)) return false;
  for (const auto& [measured, numbers] : counts.measures)
    if (!numbers.is_bucketed_like(blank_distribution(game, measured))) return false;
  return has_standard_measures(facts, counts);
}

} // namespace dicegame
