#include "live/standings.hpp"

#include "base/text.hpp"
#include "formats/conclusions.hpp"
#include "formats/text/result.hpp"

namespace dicegame::live {
namespace {

std::string figure_of(const rate& figure, aim judged_by) {
  return figure.known() ? formats::figure_text(*figure.known(), judged_by, 1) : "";
}

/// A few games make a contest, and not a study, so no one speaks of intervals.
bool is_contest(const match& game) {
  return game.games <= limits::human_games;
}

std::string who_came_first(const std::vector<std::string>& names) {
  return listed(names) + (names.size() > 1 ? " share first place" : " came first");
}

std::vector<std::string> leaders_in(const match& game, const match_result& played_match) {
  std::map<double, std::vector<std::string>> by_figure;
  for (std::size_t i = 0; i < game.players.size(); ++i)
    by_figure[formats::standing_of(game, played_match, i).known().value_or(0)].push_back(
        game.players[i].name);
  return by_figure.rbegin()->second;
}

standings of_tournament(const result& played, const match& any) {
  const std::vector<ranking_row> ranked = ranking(played);
  standings all;
  std::vector<std::string> leaders;
  for (const ranking_row& each : ranked) {
    std::string figure = figure_of(formats::rate_of(each, true), each.judged_by);
    if (figure.empty()) continue; // they have finished no game yet
    if (each.rank == 1) leaders.push_back(each.name);
    all.rows.push_back({each.name, each.rank, std::move(figure), each.forfeits});
  }
  all.verdict = is_contest(any) && !leaders.empty() ? who_came_first(leaders) + " overall."
                                                    : formats::who_leads(ranked, true);
  return all;
}

standings of_one_match(const match& game, const match_result& played_match) {
  standings all{.verdict = verdict_on(game, played_match)};
  for (std::size_t i = 0; game.games > 1 && !played_match.forfeit && i < game.players.size(); ++i)
    all.rows.push_back(
        {game.players[i].name, 0, figure_of(formats::standing_of(game, played_match, i), game.judged_by())});
  return all;
}

} // namespace

standings standings_of(const result& played) {
  if (played.matches.empty()) return {};
  const auto& [id, first] = *played.matches.begin();
  const match game = played.played.match_at(id);
  standings all = played.ranked ? of_tournament(played, game) : of_one_match(game, first);
  all.heading = formats::standing_heading(game);
  if (all.heading.empty()) all.heading = "Win rate";
  all.remark = formats::stand_in_remark(played);
  return all;
}

std::string verdict_on(const match& game, const match_result& played_match) {
  if (played_match.forfeit) return game.players[played_match.forfeit->player].name + " forfeited.";
  if (game.games > 1 && is_contest(game) && game.team_count() > 1 && played_match.counts.finished() > 0)
    return who_came_first(leaders_in(game, played_match)) + '.';
  const std::string verdict =
      game.games == 1 ? formats::who_won(game, played_match.counts) : formats::who_leads(game, played_match);
  return verdict.empty() ? "The match is over." : verdict;
}

} // namespace dicegame::live
