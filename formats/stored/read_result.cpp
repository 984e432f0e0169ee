// The checks also cover what the page's script leans on, so that damage gives a message and not a blank page.
#include "formats/stored/result.hpp"

#include "formats/stored/game.hpp"

#include <cmath>

namespace dicegame::formats {
namespace {

constexpr double rounded_one = 1 + 1e-9;

std::vector<double> read_chances(const field& entry, const char* key, std::size_t count) {
  std::vector<double> chances;
  if (const auto list = entry.find(key))
    for (const field& chance : list->items(count, count)) chances.push_back(chance.real(0, rounded_one));
  return chances;
}

/// Only as much of a distribution as gives back its mean and its interval. `offset` is taken from each
/// number.
distribution read_mean(const field& entry, const std::string& unit, std::uint64_t count, int offset) {
  constexpr double furthest = 100.0 * limits::points;
  if (count == 0) return {};
  const auto size = static_cast<double>(count);
  const std::string mean_key = "mean_" + unit;
  const std::string interval_key = unit + "_interval";
  const double mean = entry[mean_key.c_str()].real(-limits::points, limits::points);
  const auto interval = entry.find(interval_key.c_str());
  const double error = interval ? (interval->items(2, 2)[1].real(-furthest, furthest) - mean) / z_95 : 0;
  const double squares =
      std::min(error * error * (size - 1), furthest * furthest) + (mean - offset) * (mean - offset);
  return {.sum = static_cast<wide>(std::round((mean - offset) * size)),
          .squares = static_cast<wide>(std::round(squares * size)),
          .counts = {count}};
}

void read_turn_game_counts(tally& counts, const field& entry, const std::vector<field>& players,
                           const game_facts& facts) {
  const auto games = static_cast<double>(counts.games);
  for (const field& player : players) {
    const std::uint64_t shared =
        counts.shared_wins.emplace_back(player["shared_wins"].whole<std::uint64_t>(0, counts.finished()));
    const double share =
        games > 0 ? player["win_rate"].real(0, 1) * games - player["wins"].real(0, games) : 0;
    counts.shares.push_back(
        std::round(std::clamp(share, 0.0, static_cast<double>(shared) / 2) * detail::parts_of_win));
    if (!facts.scores_points) continue;
    counts.points.push_back(read_mean(player, "points", counts.finished(), 0));
    const field points = player["points_histogram"];
    points["lowest"].whole<std::int64_t>(-std::int64_t{2} * limits::points, 0);
    points["bucket_width"].whole<std::uint32_t>(1);
    read_shares(points["counts"], 0, limits::histogram_buckets, counts.finished());
  }
  for (const field& share : entry["seat_shares"].items(players.size(), players.size())) share.real(0, games);
  counts.further_turns = read_mean(entry, "turns", counts.finished(), 1);
}

tally read_counts(const field& entry, const std::vector<field>& players, const game_facts& facts) {
  tally counts{.games = entry["games"].whole<std::uint64_t>(0, limits::games_in_match)};
  counts.unfinished = entry["unfinished"].whole<std::uint64_t>(0, counts.games);
  const std::uint64_t finished = counts.finished();
  if (facts.is_turn_game) read_turn_game_counts(counts, entry, players, facts);
  std::uint64_t unclaimed = finished;
  for (const field& player : players) {
    unclaimed -= counts.wins.emplace_back(player["wins"].whole<std::uint64_t>(0, unclaimed));
    if (counts.games == 0) continue;
    if (std::abs(player["win_rate"].real(0, 1) - counts.wins_of(counts.wins.size() - 1) / counts.games) >
        1e-9)
      player["win_rate"].refuse("the wins over the games");
    if (read_chances(player, "interval", 2).empty()) player.refuse("an interval beside each win rate");
  }
  if (unclaimed > 0 && !facts.is_turn_game) entry["players"].refuse("a winner for each finished game");
  if (const auto ties = entry.find("ties")) counts.ties = ties->whole<std::uint64_t>(0, finished);
  if (const std::string key = "mean_" + facts.length_key; const auto mean = entry.find(key.c_str()))
    counts.total_length =
        static_cast<std::uint64_t>(std::min(std::round(mean->real(0, 1e10) * finished), 0x1p63));
  counts.seat_wins = read_shares(entry["seats"], players.size(), players.size(), finished - unclaimed);
  entry["histogram"]["bucket_width"].whole<std::uint32_t>(1);
  counts.histogram = read_shares(entry["histogram"]["counts"], 0, limits::histogram_buckets, finished);
  return counts;
}

std::pair<match, match_result> read_match(const field& entry) {
  match game{.id = entry["id"].whole<std::uint64_t>(0, limits::matches - 1), .rules = read_game(entry)};
  const std::vector<field> players = entry["players"].items(1, limits::race_players);
  for (const field& player : players) game.players.push_back({player["name"].text(), nullptr});
  if (const auto parameters = entry.find("parameters"))
    for (const auto& [path, text] : parameters->members())
      game.parameters.as<value::table>()->push_back({path, text});

  match_result played;
  entry["status"].text();
  if (entry.find("games")) played.counts = read_counts(entry, players, facts_of(game.rules));
  if (players.front().find("exact")) {
    played.exact = {{}, read_chances(entry, "exact_seats", players.size())};
    for (const field& player : players)
      played.exact->win_chance.push_back(player["exact"].real(0, rounded_one));
    if (const std::string key = "exact_mean_" + facts_of(game.rules).length_key;
        const auto mean = entry.find(key.c_str()))
      played.exact->mean_length = mean->real(0, limits::max_expected_turns);
    if (const auto points = players.front().find("exact_points"))
      played.exact->mean_points = points->real(-limits::max_expected_turns, limits::max_expected_turns);
    if (const auto error = entry.find("exact_error"))
      played.exact->error = error->real(0, limits::max_expected_turns);
  }
  if (const auto why = entry.find("fault")) {
    for (const char* key : {"cause", "question", "stderr", "replay"}) why->text_at(key);
    const auto offender = std::ranges::find(game.players, (*why)["player"].text(), &player::name);
    if (offender == game.players.end()) (*why)["player"].refuse("one of the match's players");
    played.forfeit = fault{static_cast<int>(offender - game.players.begin())};
  }
  return {std::move(game), std::move(played)};
}

} // namespace

result read_result(const field& stored) {
  require_format(stored, result_format);
  result read{.simulated = stored.find("seed").has_value(),
              .complete = stored["complete"].flag(),
              .ranked = stored.find("ranking").has_value()};
  read.played = {.title = stored.text_at("title"),
                 .scenario_text = stored.text_at("scenario"),
                 .matches_per_point = limits::matches};
  if (const auto best = stored.find("best")) {
    const auto* const named = std::ranges::find(criterion_names, best->text());
    if (named == std::end(criterion_names)) best->refuse("a way to judge a sweep");
    read.played.best = static_cast<criterion>(named - criterion_names);
  }

  const auto games = std::make_shared<std::map<std::uint64_t, match>>();
  std::uint64_t number = 0;
  for (const field& entry : stored["matches"].items(0, limits::matches)) {
    auto [game, played] = read_match(entry);
    if (!games->empty()) {
      const match& first_of_point = games->at(number - number % limits::matches);
      const bool is_new_point = to_toml(game.parameters) != to_toml(first_of_point.parameters) ||
                                game.names() == first_of_point.names();
      number += is_new_point ? limits::matches - number % limits::matches : 1;
    }
    games->emplace(number, std::move(game));
    read.matches.emplace(number, std::move(played));
  }
  read.played.match_at = [games](std::uint64_t wanted) { return games->at(wanted); };

  // JSON keeps no order of members, but the scenario ends with its sweep.
  if (!games->empty())
    for (const member& each : *games->begin()->second.parameters.as<value::table>())
      read.played.swept.push_back(each.key);
  if (read.played.swept.size() > limits::swept_paths) stored["matches"].refuse("fewer parameters");
  std::ranges::sort(read.played.swept, {}, [&](const std::string& path) {
    return read.played.scenario_text.rfind(to_toml(path) + " = ");
  });
  return read;
}

} // namespace dicegame::formats
