#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/report.hpp"
#include "formats/report_data.hpp"
#include "games/game.hpp"

#include <dicegame/error.hpp>

#include <fmt/format.h>

namespace dicegame::formats {
namespace {

constexpr std::size_t any_number = std::numeric_limits<std::size_t>::max();

// These checks cover what the page's script leans on, so that damage gives a message and not a blank page.
void check_counts(const field& entry, std::initializer_list<const char*> keys) {
  for (const char* key : keys)
    if (const auto count = entry.find(key)) count->whole<std::uint64_t>();
}

void check_chances(const field& entry, const char* key, std::size_t count) {
  constexpr double rounded_one = 1 + 1e-9;
  if (const auto list = entry.find(key))
    for (const field& chance : list->items(count, count)) chance.real(0, rounded_one);
}

void check_rated(const field& row) {
  row["name"].text();
  check_counts(row, {"wins", "rank", "forfeits"});
  for (const char* key : {"win_rate", "exact"})
    if (const auto rate = row.find(key)) rate->real(0, 1);
  check_chances(row, "interval", 2);
  if (row.find("win_rate") && !row.find("interval")) row.refuse("an interval beside each win rate");
}

void check_kind(const field& kind) {
  bool is_known = false;
  for_each_game([&](const auto& rules) { is_known |= kind.text() == rules.kind; });
  if (!is_known) kind.refuse("a game that this dicegame knows");
}

void require_sum(const field& part, const std::vector<std::uint64_t>& shares, std::uint64_t total) {
  std::uint64_t sum = 0;
  for (const std::uint64_t share : shares) sum = std::min(sum + share, total + 1);
  if (sum != total) part.refuse("counts that add up to " + counted(total, "finished game"));
}

void check_tallies(const field& entry, const std::vector<field>& players) {
  const auto games = entry["games"].whole<std::uint64_t>(0, limits::games_in_match);
  const std::uint64_t finished = games - entry["unfinished"].whole<std::uint64_t>(0, games);
  std::vector<std::uint64_t> wins;
  for (const field& player : players) {
    wins.push_back(player["wins"].whole<std::uint64_t>(0, finished));
    if (games > 0 && std::abs(player["win_rate"].real(0, 1) - 1.0 * wins.back() / games) > 1e-9)
      player["win_rate"].refuse("the wins over the games");
  }
  require_sum(entry["players"], wins, finished);
  for (const field& shares : {entry["seats"], entry["histogram"]["counts"]})
    require_sum(shares, shares.wholes<std::uint64_t>(0, limits::race_players, 0, finished), finished);
  if (const auto ties = entry.find("ties")) ties->whole<std::uint64_t>(0, finished);
}

void check_match(const field& entry) {
  entry["id"].index(limits::matches);
  entry["status"].text();
  check_kind(entry["game"]["kind"]);
  check_counts(entry, {"games", "unfinished", "ties"});
  const std::vector<field> players = entry["players"].items(1, limits::race_players);
  for (const field& player : players) check_rated(player);
  if (entry.find("games")) check_tallies(entry, players);
  check_chances(entry, "exact_seats", players.size());
  if (const auto seats = entry.find("seats"))
    seats->wholes<std::uint64_t>(players.size(), players.size(), 0, limits::games_in_match);
  if (const auto histogram = entry.find("histogram")) {
    (*histogram)["bucket_width"].whole<std::uint32_t>(1);
    (*histogram)["counts"].wholes<std::uint64_t>(0, limits::histogram_buckets, 0, limits::games_in_match);
  }
  if (const auto fault = entry.find("fault"))
    for (const char* key : {"player", "cause", "question", "stderr", "replay"}) fault->text_at(key);
}

field read_result(std::string_view stored) {
  if (stored.size() > limits::report_result_bytes)
    throw bad_input{fmt::format("a page cannot hold a result of more than {} MiB; use --format csv",
                                limits::report_result_bytes / limits::mebibyte)};
  const std::optional<field> whole = field::try_parse(stored);
  if (!whole)
    throw bad_input{"this is neither a result nor a record, or it is damaged or cut off; "
                    "--format json writes a result, and --record FILE a record"};
  require_format(whole, result_format);
  (*whole)["complete"].flag();
  for (const field& entry : (*whole)["matches"].items(0, limits::matches)) check_match(entry);
  if (const auto ranking = whole->find("ranking"))
    for (const field& row : ranking->items(0, any_number)) check_rated(row);
  return *whole;
}

std::string command_for(const field& whole) {
  std::string command = fmt::format("dicegame {} {}", whole.find("seed") ? "run" : "odds", saved_scenario);
  const std::vector<field> matches = whole["matches"].items(0, limits::matches);
  if (matches.size() == 1) {
    const int id = matches[0]["id"].index(limits::matches);
    const bool is_one_of_many = id > 0 || matches[0].find("parameters") ||
                                whole.text_at("scenario").find("[tournament]") != std::string::npos;
    if (is_one_of_many && !whole.find("ranking")) command += fmt::format(" --match {}", id);
  }
  if (const auto number = whole.find("game_number"))
    command += fmt::format(" --game-number {}", number->whole<std::uint64_t>());
  if (whole.find("seed") && !matches.empty() && matches[0]["players"].items(1, any_number)[0].find("exact"))
    command += " --exact";
  return command;
}

} // namespace

report_data data_of_result(std::string_view stored, const std::string& file_name) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  try {
    const field whole = read_result(stored);
    json_object data;
    data.add("title", whole.text_at("title")).add("scenario", whole.text_at("scenario"));
    // As text, because a script would round a seed above 2^53.
    if (const auto seed = whole.find("seed")) data.add("seed", std::to_string(seed->whole<std::uint64_t>()));
    if (stored.starts_with(byte_order_mark)) stored.remove_prefix(byte_order_mark.size());
    data.add("result", json::verbatim(std::string{stored}));
    return {std::move(data), command_for(whole)};
  } catch (const bad_input& error) {
    throw bad_input{printable(file_name) + ": " + error.what()};
  }
}

std::optional<std::string> scenario_of(const std::string& stored) {
  try {
    return read_result(stored)["scenario"].text();
  } catch (const bad_input&) {
    return std::nullopt;
  }
}

} // namespace dicegame::formats
