// This also checks members that only the page's script reads, so that damage gives a message and not a blank
// page.
#include "formats/stored/result.hpp"

#include "formats/stored/game.hpp"
#include "formats/stored/measure_keys.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <numeric>

namespace dicegame::formats {
namespace {

constexpr double rounded_one = 1 + 1e-9;

std::vector<double> read_chances(const field& entry, const char* key, std::size_t count) {
  std::vector<double> chances;
  if (const auto list = entry.find(key))
    for (const field& chance : list->items(count, count)) chances.push_back(chance.real(0, rounded_one));
  return chances;
}

/// A measure, and where the result has its figures.
struct stored_measure {
  measure measured;
  field entry;
  measure_keys keys;
};

std::vector<stored_measure> measures_in(const field& entry, const std::vector<field>& players,
                                        const game_facts& facts) {
  std::vector<stored_measure> all{{measure::length(), entry, keys_of_length(facts.length_key)}};
  const auto add_notes = [&](const field& holder, int owner) {
    if (const auto notes = holder.find("notes"))
      for (const auto& [name, figures] : notes->members()) {
        if (!measure{name}.is_note()) notes->refuse("other names than those of the standard measures");
        all.push_back({{name, owner}, figures, keys_in_note});
      }
  };
  add_notes(entry, measure::table);
  if (facts.has_payoffs)
    for (int seat = 0; const field& figures : entry["seat_payoffs"].items(players.size(), players.size()))
      all.push_back({measure::payoff_of_seat(seat++), figures, keys_in_note});
  for (int player = 0; player < std::ssize(players); ++player) {
    for (const std::string& name : facts.player_measures())
      all.push_back({{name, player}, players[player], keys_in_player(name)});
    add_notes(players[player], player);
  }
  return all;
}

/// The buckets of a distribution, without its sums.
distribution read_histogram(const stored_measure& stored, const game_facts& facts, std::uint64_t finished) {
  const field buckets = stored.entry[stored.keys.histogram.c_str()];
  const auto width = buckets["bucket_width"].whole<std::uint32_t>(1);
  distribution numbers;
  if (stored.measured == measure::length())
    numbers = distribution::of_lengths(facts.has_fixed_buckets ? width : 0);
  if (!numbers.has_fixed_buckets()) numbers.shift = std::countr_zero(width);
  if (const auto lowest = buckets.find("lowest"); lowest && !numbers.is_of_lengths())
    numbers.first = lowest->whole<std::int64_t>(-std::int64_t{2} * limits::points, 0) >> numbers.shift;
  numbers.counts = read_shares(buckets["counts"], 0, limits::histogram_buckets, finished);
  return numbers;
}

/// A result has no sums, so they are worked out backwards from the mean and its interval.
distribution read_numbers(const stored_measure& stored, const game_facts& facts, const match_result& played) {
  constexpr double longest_mean = 1e10;
  constexpr double furthest = 100.0 * limits::points;
  const std::uint64_t finished = played.counts.finished();
  distribution numbers = read_histogram(stored, facts, finished);
  if (finished == 0) return numbers;
  if (numbers.has_fixed_buckets() && !stored.entry.find(stored.keys.mean.c_str())) return numbers;

  const auto size = static_cast<double>(finished);
  const field stored_mean = stored.entry[stored.keys.mean.c_str()];
  const double mean = numbers.is_of_lengths() ? stored_mean.real(0, longest_mean)
                                              : stored_mean.real(-limits::points, limits::points);
  numbers.sum = static_cast<wide>(std::round(mean * size));
  if (numbers.has_fixed_buckets()) return numbers;

  const auto interval = stored.entry.find(stored.keys.interval.c_str());
  const double standard_error =
      interval ? (interval->items(2, 2)[1].real(-furthest, furthest) - mean) / reach_of_mean(played) : 0;
  const double variance = std::min(standard_error * standard_error * (size - 1), furthest * furthest);
  numbers.squares = static_cast<wide>(std::round((variance + mean * mean) * size));
  return numbers;
}

occurrence read_occurrence(const field& note, std::uint64_t finished) {
  const auto share_at = [&](const char* key) { return note.find(key) ? note[key].real(0, 1) : 0; };
  const double games = std::round(share_at("share") * static_cast<double>(finished));
  return {static_cast<std::uint64_t>(games),
          static_cast<std::uint64_t>(std::round(share_at("win_rate_when") * games * detail::parts_of_win))};
}

void read_shared_wins(tally& counts, const field& entry, const std::vector<field>& players) {
  const auto games = static_cast<double>(counts.games);
  for (const field& player : players) {
    const std::uint64_t shared =
        counts.shared_wins.emplace_back(player["shared_wins"].whole<std::uint64_t>(0, counts.finished()));
    const double share =
        games > 0 ? player["win_rate"].real(0, 1) * games - player["wins"].real(0, games) : 0;
    counts.shares.push_back(
        std::round(std::clamp(share, 0.0, static_cast<double>(shared) / 2) * detail::parts_of_win));
  }
  for (const field& share : entry["seat_shares"].items(players.size(), players.size()))
    counts.seat_shares.push_back(std::round(share.real(0, games) * detail::parts_of_win));
}

void read_sets(tally& counts, const std::vector<field>& players) {
  constexpr double parts = detail::parts_of_win;
  const auto games = static_cast<double>(counts.games);
  for (const field& player : players.front().find("set_squares") ? players : std::vector<field>{})
    counts.set_wins.push_back(
        {static_cast<wide>(std::round(player["win_rate"].real(0, 1) * games * parts)),
         static_cast<wide>(
             std::round(player["set_squares"].real(0, games * limits::pig_players) * parts * parts))});
}

void read_wins(tally& counts, const field& entry, const std::vector<field>& players,
               const game_rules& rules) {
  const bool has_partners = teams_of(rules).has_partners();
  const std::uint64_t finished = counts.finished();
  if (!facts_of(rules).has_sole_winner) read_shared_wins(counts, entry, players);
  std::uint64_t claimed = 0;
  for (const field& player : players) {
    claimed += counts.wins.emplace_back(
        player["wins"].whole<std::uint64_t>(0, finished - (has_partners ? 0 : claimed)));
    if (counts.games == 0) continue;
    if (std::abs(player["win_rate"].real(0, 1) - counts.wins_of(counts.wins.size() - 1) / counts.games) >
        1e-9)
      player["win_rate"].refuse("the wins over the games");
    if (read_chances(player, "interval", 2).empty()) player.refuse("an interval beside each win rate");
  }
  if (claimed < finished && facts_of(rules).has_sole_winner)
    entry["players"].refuse("a winner for each finished game");
  counts.seat_wins = read_shares(entry["seats"], players.size(), players.size(), claimed);
  if (!has_partners) return;
  const std::uint64_t won = finished - entry["no_winner"].whole<std::uint64_t>(0, finished);
  counts.repeated_parts = std::accumulate(counts.shares.begin(), counts.shares.end(),
                                          (wide{claimed} - won) * detail::parts_of_win);
}

void read_counts(match_result& played, const field& entry, const std::vector<field>& players,
                 const game_rules& rules) {
  tally& counts = played.counts;
  counts.games = entry["games"].whole<std::uint64_t>(0, limits::games_in_match);
  counts.unfinished = entry["unfinished"].whole<std::uint64_t>(0, counts.games);
  read_sets(counts, players);
  if (players.front().find("stand_in_moves"))
    for (const field& player : players)
      counts.stand_in_moves.push_back(player["stand_in_moves"].whole<std::uint64_t>());
  read_wins(counts, entry, players, rules);
  if (const auto ties = entry.find("ties")) counts.ties = ties->whole<std::uint64_t>(0, counts.finished());
  for (const stored_measure& stored : measures_in(entry, players, facts_of(rules))) {
    counts.measures.emplace(stored.measured, read_numbers(stored, facts_of(rules), played));
    if (stored.measured.is_note())
      counts.notes[stored.measured] = read_occurrence(stored.entry, counts.finished());
  }
}

exact_figures read_exact(const field& entry, const std::vector<field>& players, const game_facts& facts) {
  constexpr double largest = limits::max_expected_turns;
  exact_figures exact{.seat_win_chance = read_chances(entry, "exact_seats", players.size())};
  for (const field& player : players) exact.win_chance.push_back(player["exact"].real(0, rounded_one));
  for (const auto& [measured, holder, keys] : measures_in(entry, players, facts))
    if (const auto mean = holder.find(keys.exact.c_str()))
      exact.means.emplace(measured, mean->real(measured == measure::length() ? 0 : -largest, largest));
  if (const auto ties = entry.find("exact_tie_chance")) exact.tie_chance = ties->real(0, rounded_one);
  if (const auto error = entry.find("exact_error")) exact.error = error->real(0, largest);
  if (const auto error = entry.find("exact_notes_error")) exact.error_of_notes = error->real(0, largest);
  if (const auto error = entry.find("exploitability_error")) {
    exact.error_of_exploitability = error->real(0, largest);
    for (const field& player : players)
      exact.exploitability.push_back(player["exploitability"].real(0, largest));
  }
  return exact;
}

match_status read_status(const field& name) {
  using enum match_status;
  for (const match_status each : {finished, partial, forfeit, quit})
    if (name.text() == name_of(each)) return each;
  name.refuse("the status of a match");
}

timing read_timing(const field& entry) {
  timing took{entry["seconds"].real(0, 1e12), entry["games"].whole<std::uint64_t>(),
              entry["threads"].whole<int>(), entry.text_at("instruction_set")};
  if (const auto nodes = entry.find("nodes"))
    for (const field& each : nodes->items(0, limits::nodes + 1))
      took.nodes.push_back({each["node"].text(), each["games"].whole<std::uint64_t>(),
                            each["ranges"].whole<std::uint64_t>(), each["threads"].whole<int>(),
                            each["times_lost"].whole<int>()});
  if (const auto elsewhere = entry.find("elsewhere")) // which only the page shows
    for (const field& each : elsewhere->items(0, std::numeric_limits<std::size_t>::max()))
      for (const char* key : {"name", "node"}) each[key].text();
  return took;
}

/// How many games a match was to have. If it stopped early, only the scenario tells.
std::uint64_t games_planned(const match& game, const match_result& played, const result& whole) {
  if (played.status == match_status::finished && !game.until_clear && !whole.game_number)
    return played.counts.games;
  if (const value* swept = game.parameters.find("games")) return parse_count(to_toml(*swept)).value_or(1);
  constexpr std::string_view key = "\ngames = ";
  const std::string text = '\n' + whole.played.scenario_text;
  if (text.find(key) == std::string::npos) return 1;
  const std::size_t start = text.find(key) + key.size();
  return parse_count(text.substr(start, text.find('\n', start) - start)).value_or(1);
}

std::pair<match, match_result> read_match(const field& entry) {
  match game{.id = entry["id"].whole<std::uint64_t>(0, limits::matches - 1),
             .rules = read_game(entry),
             .order = entry.find("seating") ? read_seating(entry["seating"]) : seating::fixed,
             .until_clear = entry.flag_at("until_clear")};
  const std::vector<field> players = entry["players"].items(1, limits::race_players);
  for (const field& player : players) game.players.push_back(read_player(player));
  if (const auto parameters = entry.find("parameters")) game.parameters = parameters->content();
  if (game.parameters.as<value::table>() == nullptr) entry["parameters"].refuse("an object");

  match_result played{.status = read_status(entry["status"]), .until_clear = game.until_clear};
  if (entry.find("games")) read_counts(played, entry, players, game.rules);
  if (players.front().find("exact")) played.exact = read_exact(entry, players, facts_of(game.rules));
  if (const auto why = entry.find("fault")) {
    for (const char* key : {"labelled_question", "replay", "replay_game"}) why->text_at(key);
    const auto offender = std::ranges::find(game.players, (*why)["player"].text(), &player::name);
    if (offender == game.players.end()) (*why)["player"].refuse("one of the match's players");
    played.forfeit = forfeit{static_cast<int>(offender - game.players.begin()), why->text_at("cause"),
                             why->text_at("question"), why->text_at("stderr")};
    if (const auto number = why->find("game")) played.forfeit->replay_game = number->whole<std::uint64_t>();
  }
  return {std::move(game), std::move(played)};
}

} // namespace

field parse_result(std::string_view stored) {
  if (stored.size() > limits::report_result_bytes)
    throw bad_input{
        fmt::format("a result of more than {} MiB cannot be drawn or read back; run it with --format csv",
                    limits::report_result_bytes / limits::mebibyte)};
  if (const std::optional<field> whole = field::try_parse(stored)) return *whole;
  throw bad_input{"this is neither a result nor a record, or it is damaged or cut off; "
                  "--format json writes a result, and --record FILE a record"};
}

result read_result(const field& stored, const rules_finder& find_rules) {
  require_format(stored, result_format);
  result read{.simulated = stored.find("seed").has_value(),
              .complete = stored["complete"].flag(),
              .ranked = stored.find("ranking").has_value()};
  read.played = {.title = stored.text_at("title"),
                 .scenario_text = stored.text_at("scenario"),
                 .matches_per_point = limits::matches};
  // One match of a tournament has no ranking, and only its scenario tells where it is from.
  read.played.is_tournament = std::ranges::count(split(read.played.scenario_text, '\n'), "[tournament]") > 0;
  if (read.simulated) read.played.seed = stored["seed"].whole<std::uint64_t>();
  if (const auto number = stored.find("game_number")) read.game_number = number->whole<std::uint64_t>();
  if (const auto took = stored.find("timing")) read.took = read_timing(*took);
  if (const auto best = stored.find("best"))
    read.played.best = best->one_of<criterion>(criterion_names, "a way to judge a sweep");

  const auto games = std::make_shared<std::map<std::uint64_t, match>>();
  std::uint64_t number = 0;
  for (const field& entry : stored["matches"].items(0, limits::matches)) {
    auto [game, played] = read_match(entry);
    game.games = games_planned(game, played, read);
    if (find_rules) find_rules(game, entry["game"].content());
    if (played.forfeit) read.command = entry["fault"].text_at("replay");
    if (!games->empty()) {
      const match& first_of_point = games->at(number - number % limits::matches);
      const bool is_new_point = to_toml(game.parameters) != to_toml(first_of_point.parameters) ||
                                game.names() == first_of_point.names();
      number += is_new_point ? limits::matches - number % limits::matches : 1;
    }
    games->emplace(number, std::move(game));
    read.matches.emplace(number, std::move(played));
  }
  read.command.resize(std::min(read.command.rfind(" --match "), read.command.size()));
  const auto planned = stored.find("planned_matches");
  read.played.matches = planned ? planned->whole<std::uint64_t>(1, limits::matches) : games->size();
  read.played.match_at = [games](std::uint64_t wanted) { return games->at(wanted); };

  // JSON keeps no order of members, so the swept paths get theirs from the scenario, which ends with them.
  if (!games->empty())
    for (const member& each : *games->begin()->second.parameters.as<value::table>())
      read.played.swept.push_back(each.key);
  if (read.played.swept.size() > limits::swept_paths) stored["matches"].refuse("fewer parameters");
  std::ranges::sort(read.played.swept, {}, [&](const std::string& path) {
    return read.played.scenario_text.rfind(to_toml(path) + " = ");
  });
  for (auto& [key, game] : *games)
    std::ranges::sort(*game.parameters.as<value::table>(), {},
                      [&](const member& each) { return std::ranges::find(read.played.swept, each.key); });
  return read;
}

} // namespace dicegame::formats
