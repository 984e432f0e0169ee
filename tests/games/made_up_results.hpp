// Plans and results that are built by hand, without a scenario or an actor.
#pragma once

#include "games/catalogue.hpp"
#include "games/result.hpp"

#include <numeric>

namespace dicegame {

inline player playing(std::string name, const char* game, const char* strategy, value options = {}) {
  static const catalogue built_in;
  return {std::move(name),
          std::make_shared<player_settings>(player_settings{
              .strategy = strategy, .options = std::move(options), .code = built_in.find(game, strategy)})};
}

inline player holding_at(std::string name, int threshold = 20) {
  return playing(std::move(name), "pig", "hold-at", value::table{{"threshold", threshold}});
}

inline pig::rules classic_pig(int goal = 100) {
  const std::vector bust{1};
  return {.goal = goal, .outcomes = pig::one_die(6, bust), .sides = 6, .bust = bust};
}

inline match match_of(game_rules rules, std::vector<player> players, std::uint64_t games = 1) {
  return {.rules = std::move(rules), .seed = 2026, .games = games, .players = std::move(players)};
}

/// Fixed seats, and every game 10 long.
inline match_result won(const std::vector<std::uint64_t>& wins) {
  const std::uint64_t games = std::accumulate(wins.begin(), wins.end(), std::uint64_t{0});
  distribution lengths = distribution::of_lengths(1);
  lengths.sum = wide{10} * games;
  lengths.counts.resize(10);
  lengths.counts.back() = games;
  return {.counts = {
              .games = games, .wins = wins, .seat_wins = wins, .measures = {{measure::length(), lengths}}}};
}

inline match_result forfeited_by(int player) {
  return {.status = match_status::forfeit,
          .forfeit = forfeit{player, "exited with status 1", "7 4 0 0", "Traceback:\nKeyError: 4\n"}};
}

/// The swept paths are those of the first match's parameters.
inline result result_of(std::vector<match> matches, const std::vector<match_result>& outcomes) {
  result made{.played = {.scenario_text = "seed = 2026\n", .seed = 2026, .matches = matches.size()},
              .command = "dicegame run pig.toml --seed 2026",
              .took = {.seconds = 0.08, .threads = 2, .instruction_set = "AVX2"}};
  for (const member& each : *matches.front().parameters.as<value::table>())
    made.played.swept.push_back(each.key);
  for (std::size_t id = 0; id < matches.size(); ++id) matches[id].id = id;
  for (std::size_t id = 0; id < outcomes.size(); ++id) {
    made.matches[id] = outcomes[id];
    made.took.games += outcomes[id].counts.games;
  }
  made.played.match_at = [matches = std::move(matches)](std::uint64_t id) { return matches.at(id); };
  return made;
}

/// The first against each later one, then the second, and so on.
inline std::vector<match> round_robin(const std::vector<player>& entrants, std::uint64_t games) {
  std::vector<match> matches;
  for (std::size_t one = 0; one < entrants.size(); ++one)
    for (std::size_t other = one + 1; other < entrants.size(); ++other)
      matches.emplace_back(match_of(classic_pig(), {entrants[one], entrants[other]}, games)).order =
          seating::rotate;
  return matches;
}

inline result ranked(result made, std::uint64_t points = 1) {
  made.ranked = made.played.is_tournament = true;
  made.played.matches_per_point = made.played.matches / points;
  return made;
}

/// The outcomes are of Ada against Grace, Ada against Alan, and Grace against Alan.
inline result tournament_of_three(const std::vector<match_result>& outcomes) {
  const std::vector entrants{holding_at("Ada", 20), holding_at("Grace", 25), holding_at("Alan", 10)};
  return ranked(result_of(round_robin(entrants, 1000), outcomes));
}

} // namespace dicegame
