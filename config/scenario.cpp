// From a tree to a scenario: apply the flags, take out the sweep, and check what is left at each of its
// points.
#include "config/scenario.hpp"

#include "base/text.hpp"
#include "config/games/each_game.hpp"
#include "config/match_maker.hpp"
#include "config/players/build_products.hpp"
#include "config/players/guests.hpp"
#include "config/players/unmatched.hpp"
#include "games/match_key.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace dicegame::config {
namespace {

std::size_t values_in(const value& item) {
  std::size_t count = 1;
  if (const auto* items = item.as<value::list>())
    for (const value& each : *items) count += values_in(each);
  if (const auto* members = item.as<value::table>())
    for (const member& each : *members) count += values_in(each.content);
  return count;
}

std::string spoken_count(double count) {
  constexpr double exact_below = 1e14;
  if (count < exact_below) return grouped(std::llround(count));
  return std::isfinite(count) ? fmt::format("about {:.2g}", count) : "more than 1e+300";
}

bool is_within_limits(const value& tree, const sweep& swept, const rules_and_players& first,
                      error_list& errors) {
  const double tables = first.is_tournament ? std::max(combinations(first.players, first.seats), 1.0) : 1;
  const double matches = tables * swept.points();
  if (matches > limits::matches) {
    errors.add(swept.empty() ? place_of(tree, "tournament") : swept.where(),
               fmt::format("this makes {} matches, and the limit is {}; use fewer {}", spoken_count(matches),
                           grouped(limits::matches), swept.empty() ? "players" : "values or players"));
    return false;
  }
  const double values = swept.points() * static_cast<double>(values_in(tree) + first.groups.size());
  if (values <= limits::swept_values) return true;
  errors.add(
      swept.where(),
      fmt::format("over all its points this sweep has {} values to check, and the limit is {}; use fewer "
                  "points, or count for players who are alike",
                  spoken_count(values), grouped(limits::swept_values)));
  return false;
}

void check_builds(const rules_and_players& all, build_products& products, error_list& errors) {
  for (const group& each : all.groups) products.claim(each.name_of(0), *each.plays, *each.entry, errors);
}

void check_every_point(value tree, sweep& swept, const context& given, build_products& products,
                       error_list& errors) {
  const auto points = static_cast<std::uint64_t>(swept.points());
  swept.respell(0, tree);
  for (std::uint64_t point = 1; point < points; ++point) {
    error_list here;
    swept.move_to(point, tree);
    check_builds(read_rules_and_players(tree, given, here), products, here);
    swept.respell(point, tree);
    errors.add_new_places(here);
  }
}

// Where a player sits changes no result. The time limits of a built-in one come only from sitting elsewhere.
value with_everyone_here(const value& tree, const rules_and_players& all) {
  value local = tree;
  const value* const first_entry = tree.find("player")->as<value::list>()->data();
  value::list& entries = *local.find("player")->as<value::list>();
  for (const group& each : all.groups) {
    value& entry = entries[each.entry - first_entry];
    for (const char* key : {"node", "isolate"}) entry.erase(key);
    if (!each.plays->custom && !each.plays->is_guest())
      for (const char* key : {"timeout", "time_budget"}) entry.erase(key);
  }
  return local;
}

std::string identity_of(value local, const sweep& swept, const context& given) {
  for (const char* key : {"title", "seed", "games", "best"}) local.erase(key);
  for (value& entry : *local.find("player")->as<value::list>()) {
    entry.erase("timeout");
    if (const value* pattern = entry.find("each")) {
      const std::vector<std::string>& files = given.files->matching(*pattern->as<std::string>());
      entry.set("files", value::list(files.begin(), files.end()));
    }
  }
  return to_toml_document(local) + swept.to_toml_table();
}

bool is_found_by_each(const group& players, const context& given) {
  return players.entry->find("each") != nullptr ||
         (players.plays->command && given.split_patterns.contains(players.plays->command->file));
}

checked_scenario summary_of(const rules_and_players& all, const context& given) {
  checked_scenario summary{.seed = all.seed};
  std::set<std::string> seen;
  for (const group& each : all.groups) {
    summary.isolates = summary.isolates || each.plays->isolate;
    summary.has_programs = summary.has_programs || each.plays->command;
    if (each.plays->command && each.plays->command->sandbox)
      summary.sandboxed.push_back({each.name, each.plays});
    summary.has_unguarded_class |= is_found_by_each(each, given) && each.entry->find("sandbox") == nullptr;
    if (!each.plays->node.empty() && seen.insert(each.plays->node).second)
      summary.nodes.push_back(each.plays->node);
  }
  return summary;
}

std::vector<std::filesystem::path> files_named(const value& tree, const rules_and_players& all,
                                               const context& given) {
  std::set<std::filesystem::path> files;
  if (const value* plugins = tree.find("plugins");
      plugins != nullptr && plugins->as<value::list>() != nullptr)
    for (const value& each : *plugins->as<value::list>())
      files.insert(given.folder / *each.as<std::string>());
  for (const group& each : all.groups)
    for (const std::filesystem::path& file : files_of(*each.plays)) files.insert(file);
  return {files.begin(), files.end()};
}

checked_scenario scenario_of(value& tree, const sweep& swept, const context& given,
                             const rules_and_players& first) {
  checked_scenario result = summary_of(first, given);
  result.files = files_named(tree, first, given);
  result.warnings = warn_of_unmatched(first.groups, given);
  result.guest_seats = guest_seats_of(first);
  if (!result.guest_seats.empty()) {
    for (const player& each : players_of(first.groups))
      if (!each.plays->is_guest()) result.names_beside_guests.push_back(each.name);
    result.with_guests = [tree, given, counts = guests_in_each_entry(tree, first)](const auto& names) {
      catalogue strategies = given.strategies;
      return read({with_guests_named(tree, counts, names), given.folder}, strategies,
                  {.allow_custom_code = given.allowed == trust::full, .takes_guests = true});
    };
  }
  value local = with_everyone_here(tree, first);
  local.set("games", static_cast<std::int64_t>(first.games));
  result.identity = identity_of(local, swept, given);

  const auto matches = std::make_shared<const match_maker>(std::move(tree), swept, given, first);
  const plan unseeded{.title = first.title,
                      .scenario_text = swept.to_toml_table(),
                      .matches = matches->matches(),
                      .matches_per_point = matches->tables(),
                      .entrants = first.players,
                      .is_tournament = first.is_tournament,
                      .best = first.best,
                      .swept = swept.paths()};
  result.find_match = [matches](const std::string& wanted) { return matches->find(wanted); };
  result.plan_with = [matches, unseeded,
                      local = std::make_shared<const value>(std::move(local))](std::uint64_t seed) {
    value seeded = *local;
    seeded.set("seed", static_cast<std::int64_t>(seed));
    plan planned = unseeded;
    planned.seed = seed;
    planned.scenario_text.insert(0, to_toml_document(seeded));
    planned.match_at = [matches, seed](std::uint64_t id) { return matches->match_at(id, seed); };
    return planned;
  };
  return result;
}

} // namespace

checked_scenario read(source written, catalogue& strategies, const reading& how) {
  value& tree = written.tree;
  context given{strategies, written.folder, how.allow_custom_code ? trust::full : trust::no_custom_code,
                how.takes_guests, how.delay};
  error_list errors;

  const set_flags flags{how.settings};
  flags.apply_to_all_but_players(tree, given, errors);
  load_plugins(tree, given, errors);
  strategies = given.strategies;
  flags.apply_to_players(tree, given, errors);

  sweep swept{tree, flags, given, errors};
  given.is_swept = !swept.empty();
  const rules_and_players first = read_rules_and_players(tree, given, errors);
  build_products products;
  check_builds(first, products, errors);
  if (is_within_limits(tree, swept, first, errors) && given.is_swept)
    check_every_point(tree, swept, given, products, errors);
  errors.throw_if_any();
  return scenario_of(tree, swept, given, first);
}

void read_stored_rules(match& stored, value table, const catalogue& known) {
  if (lacks_code(stored.rules)) {
    find_code(stored, known); // without it, the rules stay as they were stored
    return;
  }
  error_list errors;
  key_reader keys{table, errors};
  const std::optional<game_rules> rules = read_game(keys, known);
  if (errors.size() > 0) throw bad_input{"its rules are not those of a game; the file is damaged"};
  stored.rules = *rules;
}

void require_narratable(const match& game) {
  std::visit([&](const auto& rules) { check_narratable(rules, game.players); }, game.rules);
}

} // namespace dicegame::config
