#include "config/match_maker.hpp"

#include "base/text.hpp"
#include "games/keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace dicegame::config {
namespace {

std::size_t rough_bytes(const value& tree, const match& everyone) {
  const std::size_t entries = tree.find("player")->as<value::list>()->size();
  std::size_t bytes =
      sizeof(match) + entries * sizeof(player_settings) + everyone.players.size() * sizeof(player);
  const player_settings* counted_last = nullptr;
  for (const player& each : everyone.players)
    if (std::exchange(counted_last, each.plays.get()) != each.plays.get())
      bytes += each.plays->weights.size() * sizeof(value);
  return bytes;
}

[[noreturn]] void refuse_match(const std::string& message) {
  give_up(place_named("--match"), message);
}

std::optional<std::size_t> index_of(std::string_view name, const std::vector<player>& players) {
  auto found = std::ranges::find(players, name, &player::name);
  if (found == players.end())
    found =
        std::ranges::find_if(players, [&](const player& each) { return same_key(each.name, trimmed(name)); });
  return found == players.end() ? std::nullopt : std::optional<std::size_t>{found - players.begin()};
}

// A name may itself hold commas, so each takes as many parts as it can.
std::vector<std::size_t> players_named(const std::string& wanted, const std::vector<player>& players) {
  const std::vector<std::string> parts = split(wanted, ',');
  std::vector<std::size_t> chosen;
  for (std::size_t next = 0; next < parts.size();) {
    std::optional<std::size_t> found;
    std::string name = parts[next];
    for (std::size_t last = next; last < parts.size();) {
      const auto index = index_of(name, players);
      if (++last < parts.size()) name += "," + parts[last];
      if (index) std::tie(found, next) = std::pair{index, last};
    }
    if (!found) {
      std::vector<std::string> names;
      names.reserve(players.size());
      for (const player& each : players) names.push_back(each.name);
      refuse_match(
          fmt::format("no player is called {}; {}", in_quotes(parts[next]), suggestion(parts[next], names)));
    }
    chosen.push_back(*found);
  }
  std::ranges::sort(chosen);
  return chosen;
}

} // namespace

double combinations(std::size_t among, std::size_t size) {
  if (size > among) return 0;
  const std::size_t fewer = std::min(size, among - size);
  double ways = 1;
  for (std::size_t i = 1; i <= fewer && std::isfinite(ways); ++i)
    ways = ways * static_cast<double>(among - fewer + i) / static_cast<double>(i);
  return ways;
}

// Counted back from the last, a combination's rank is the sum of combinations(players after it, seats left)
// over its players: the combinatorial number system.
std::vector<std::size_t> combination_at(std::uint64_t rank, std::size_t among, std::size_t size) {
  std::vector<std::size_t> chosen;
  double from_last = combinations(among, size) - 1 - static_cast<double>(rank);
  std::size_t too_many = among;
  for (std::size_t seats = size; seats > 0; --seats) {
    std::size_t after = seats - 1;
    while (after + 1 < too_many) {
      const std::size_t middle = (after + too_many) / 2;
      (combinations(middle, seats) <= from_last ? after : too_many) = middle;
    }
    from_last -= combinations(after, seats);
    chosen.push_back(among - 1 - after);
    too_many = after;
  }
  return chosen;
}

std::uint64_t rank_of(const std::vector<std::size_t>& chosen, std::size_t among) {
  double rank = combinations(among, chosen.size()) - 1;
  for (std::size_t i = 0; i < chosen.size(); ++i)
    rank -= combinations(among - 1 - chosen[i], chosen.size() - i);
  return static_cast<std::uint64_t>(rank);
}

match_maker::match_maker(value tree, sweep swept, context given, const rules_and_players& first)
    : tree_(std::move(tree)), swept_(std::move(swept)), given_(std::move(given)),
      table_size_(first.is_tournament ? std::optional{first.seats} : std::nullopt),
      tables_(static_cast<std::uint64_t>(combinations(first.players, first.seats))) {}

match match_maker::match_at(std::uint64_t id, std::uint64_t seed) const {
  const std::shared_ptr<const match> everyone = everyone_at(id / tables_);
  match game{id, everyone->parameters, everyone->rules, everyone->order, seed, everyone->games};
  game.until_clear = everyone->until_clear;
  game.scheduled = everyone->scheduled;
  if (!table_size_) {
    game.players = everyone->players;
    return game;
  }
  for (const std::size_t index : combination_at(id % tables_, everyone->players.size(), *table_size_)) {
    game.players.push_back(everyone->players[index]);
    game.seed = with_name(game.seed, game.players.back().name);
  }
  return game;
}

std::uint64_t match_maker::find(const std::string& wanted) const {
  if (const auto id = parse_count(trimmed(wanted))) {
    if (*id < matches()) return *id;
    refuse_match(fmt::format("there is no match {}; use an id from 0 to {}", *id, matches() - 1));
  }
  const std::shared_ptr<const match> everyone = everyone_at(0);
  const std::vector<std::size_t> chosen = players_named(wanted, everyone->players);
  const std::size_t seats = table_size_.value_or(everyone->players.size());
  if (chosen.size() != seats || std::ranges::adjacent_find(chosen) != chosen.end())
    refuse_match(fmt::format("a match has {}; name each of them once, with commas between, or give its id",
                             counted(seats, "player")));
  const std::uint64_t table = rank_of(chosen, everyone->players.size());
  if (matches() == tables_) return table;
  refuse_match(fmt::format("they meet at each point of the sweep; give an id from {} to {}, in steps of {}",
                           table, matches() - tables_ + table, tables_));
}

std::shared_ptr<const match> match_maker::everyone_at(std::uint64_t point) const {
  const std::string key = std::to_string(point);
  if (auto known = recent_.find(key)) return known;
  value tree = tree_;
  swept_.move_to(point, tree);
  error_list errors;
  const rules_and_players all = read_rules_and_players(tree, given_, errors);
  errors.throw_if_any(); // only a custom die that changes its mind gets here
  auto everyone = std::make_shared<const match>(match{0, swept_.parameters(tree), *all.rules, all.order, 0,
                                                      all.games, players_of(all.groups), all.until_clear,
                                                      listing::nothing, all.scheduled});
  const bool is_asked_again = table_size_ || swept_.empty();
  return is_asked_again ? recent_.keep(key, everyone, rough_bytes(tree, *everyone)) : everyone;
}

} // namespace dicegame::config
