// A turn game's exact odds.
#include "actors/caches.hpp"
#include "actors/turns/solving.hpp"
#include "games/turns/exact/objectives.hpp"
#include "games/turns/secrets/round.hpp"
#include "runs/each_game.hpp"

#include <fmt/format.h>

namespace dicegame::runs {
namespace {

constexpr double rounding_of_figures = 1e-12; // of our sums, and of the 12 decimals that are stored

turns::table_odds odds_when(const shared_table& table, int first_player) {
  const std::vector<player>& players = table->game->players;
  // One solve gives every seat's odds. A best response's is preferred, since that player needs it anyway.
  const auto responder = std::ranges::find_if(
      players, [](const player& each) { return each.plays->is(detail::form::best_response); });
  const int solved_for =
      responder == players.end() ? first_player : static_cast<int>(responder - players.begin());
  const bool is_perfect =
      std::ranges::all_of(players, [](const player& each) { return each.plays->is_perfect(); });
  const bool has_secrets = facts_of(table->game->rules).has_secrets;
  const auto [given, found] = is_perfect && !has_secrets ? solve_perfect_play(table)
                                                         : solve_as_played(table, first_player, solved_for);
  turns::table_odds odds = turns::odds_of(*given, *found);
  // With secrets these odds are of moves that were found beforehand, and the best may be a little different.
  if (has_secrets && (is_perfect || responder != players.end()) && given->rules.resumed == nullptr)
    odds.error += mix_of(seat_at(table, solved_for), first_player)->gap();
  return odds;
}

/// Notes never stand in the way of the other odds, so they are left out if there is no room for them.
void add_notes(const shared_table& table, exact_figures& figures) try {
  const int starters = table->game->starters();
  exact_figures of_notes;
  for (int first = 0; first < starters; ++first) {
    const turns::table_odds odds = turns::odds_of_notes(as_played(table, first));
    of_notes.add_means(first, starters, static_cast<int>(table->game->players.size()), odds.means);
    of_notes.error = std::max(of_notes.error, odds.error + rounding_of_figures);
  }
  figures.means.merge(of_notes.means);
  figures.error_of_notes = of_notes.error;
} catch (const bad_input& reason) {
  table->host.warn(std::string{"the notes have no exact means: "} + reason.what());
}

/// It too is left out of a game that is too large. That is found out and said once for all its matches.
void add_exploitability(const shared_table& table, exact_figures& figures) {
  const match& game = *table->game;
  const bool is_solved_anyway =
      game.has([](const player_settings& plays) { return plays.is(detail::form::optimal); });
  const std::string rules = to_toml(describe_game(game.rules));
  if (!is_solved_anyway && table->cached->too_large_to_exploit.find(rules) != nullptr) return;
  const auto most_work = is_solved_anyway ? std::nullopt : std::optional{limits::exploitability_steps};
  try {
    for (const turns::bounds each :
         {exploitability_of(seat_at(table, 0), most_work), exploitability_of(seat_at(table, 1), most_work)}) {
      figures.exploitability.push_back(turns::middle(each));
      figures.error_of_exploitability = std::max(
          figures.error_of_exploitability, turns::upper(each) - turns::middle(each) + rounding_of_figures);
    }
  } catch (const turns::too_much_work& reason) {
    table->cached->too_large_to_exploit.keep(rules, std::make_shared<bool>(), rules.size());
    table->host.warn(
        fmt::format("exploitability is left out: {}; `dicegame review` has no such limit", reason.what()));
  } catch (const bad_input& reason) {
    table->host.warn(fmt::format("exploitability is left out: {}", reason.what()));
  }
}

} // namespace

// No one can tell before exploring. The solver has a limit on memory instead.
double solving_seconds(const turns::rules& rules, const match& game) {
  if (const auto reason = turns::why_unsolvable(rules, game.players.size())) throw bad_input{*reason};
  for (const player& each : game.players)
    if (rules.code->has_choices && !each.plays->has_known_moves()) throw unknown_moves_of(each);
  return 0;
}

exact_figures solve(const turns::rules& rules, const shared_table& table) {
  const int starters = table->game->starters();
  exact_figures figures;
  for (int first = 0; first < starters; ++first) {
    const turns::table_odds odds = odds_when(table, first);
    figures.add_seating(first, starters, odds.wins, odds.means);
    figures.error = std::max(figures.error, odds.error + rounding_of_figures);
  }
  if (rules.code->has_notes) add_notes(table, figures);
  if (rules.code->has_secrets && table->game->players.size() == 2 && !rules.from &&
      !why_no_hints(rules, *table->game))
    add_exploitability(table, figures);
  return figures;
}

std::optional<std::string> why_no_hints(const turns::rules& rules, const match& game) {
  if (!rules.code->has_choices) return "this game has no moves to choose";
  return turns::why_no_perfect_play(rules, game.players.size());
}

} // namespace dicegame::runs
