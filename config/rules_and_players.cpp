#include "config/rules_and_players.hpp"

#include "base/text.hpp"
#include "config/games/each_game.hpp"
#include "config/players/guests.hpp"
#include "config/plugins.hpp"
#include "config/schedule_keys.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

#include <algorithm>

namespace dicegame::config {
namespace {

constexpr std::int64_t usual_table_size = 2;

std::vector<std::string> kinds_in(const catalogue& known) {
  std::vector<std::string> kinds;
  for (const game_rules& each : known.games()) kinds.push_back(facts_of(each).kind);
  return kinds;
}

void read_study(key_reader& top, rules_and_players& all, const context& given) {
  all.title = top.text("title").value_or("");
  if (printable(all.title) != all.title)
    top.fail("title", "title has a control character; keep it to one plain line");
  all.seed = top.whole("seed", 0, std::numeric_limits<std::int64_t>::max());
  all.games = top.whole("games", 1, limits::games_in_match).value_or(1);
  all.is_tournament = top.has("tournament");
  all.is_one_game = all.games == 1 && !all.is_tournament && !given.is_swept;

  if (const auto best = top.choice("best", criterion_names))
    all.best = static_cast<criterion>(std::ranges::find(criterion_names, *best) - criterion_names);
  if (all.is_tournament && all.best != criterion::wins)
    top.fail("best", "a tournament's points are judged by wins; remove best");

  const auto order = top.choice("seating", seating_names);
  if (all.is_tournament) all.order = seating::rotate;
  if (order) all.order = static_cast<seating>(std::ranges::find(seating_names, *order) - seating_names);
  all.until_clear = top.flag("until_clear").value_or(false);
  if (all.is_tournament && order == "fixed")
    top.fail("seating", "a tournament always rotates its seats; remove seating");
}

void read_players(key_reader& top, rules_and_players& all, const context& given) {
  value::list* entries = top.tables("player", "player");
  if (entries == nullptr || entries->empty()) {
    if (!top.is_wrong("player")) top.fail("player", "there are no players; add a [[player]] for each");
    return;
  }
  for (value& entry : *entries) {
    const std::size_t seated = std::min<std::size_t>(all.players, limits::entrants);
    for (group& each : read_entry(entry, all.rules, seated, given, top.errors())) {
      all.players += each.count;
      all.groups.push_back(std::move(each));
    }
  }
  if (all.players <= limits::entrants) refuse_repeated_names(all.groups, top.errors());
  find_own_sources(all.groups, given);
}

// Reports at the entry that passes the limit.
bool players_fit(const rules_and_players& all, std::size_t most, std::string_view what, error_list& errors) {
  std::size_t so_far = 0;
  for (const group& each : all.groups) {
    if ((so_far += each.count) <= most) continue;
    errors.add(place_of(*each.entry, "count"),
               fmt::format("there are {} players, and {} takes at most {}; remove some", grouped(all.players),
                           what, grouped(most)));
    return false;
  }
  return true;
}

// Tables of one rank the entrants by how well each does alone. That says nothing if someone always wins.
std::size_t read_table_size(key_reader keys, const rules_and_players& all, const game_facts& facts,
                            const catalogue& known) {
  const auto fewest = static_cast<std::int64_t>(facts.has_sole_winner ? 2 : facts.fewest_seats);
  const auto most = static_cast<std::int64_t>(facts.most_seats);
  const std::size_t size =
      keys.whole("table_size", fewest, most).value_or(std::clamp(usual_table_size, fewest, most));
  keys.refuse_the_rest("in [tournament]", std::bind_front(home_of_game_key, std::cref(known)));
  if (all.players > 0 && size > all.players)
    keys.fail("table_size",
              fmt::format("a table of {} cannot be filled from {}; add players, or lower table_size",
                          grouped(size), counted(all.players, "player")));
  return players_fit(all, limits::entrants, "a tournament", keys.errors()) && !keys.is_wrong("table_size")
             ? size
             : 0;
}

std::size_t read_seats(key_reader& top, const rules_and_players& all, const catalogue& known) {
  const game_facts of_unknown_game{.most_seats = limits::entrants, .has_sole_winner = true};
  const game_facts& facts = all.rules ? facts_of(*all.rules) : of_unknown_game;
  if (value* tournament = top.table("tournament"))
    return read_table_size({*tournament, top.errors()}, all, facts, known);
  if (all.is_tournament || !players_fit(all, facts.most_seats, "this game", top.errors())) return 0;
  if (all.players >= facts.fewest_seats || all.players == 0) return all.players;
  top.fail("player", fmt::format("this game has {}, and there {} only {}; add more", facts.seat_range(),
                                 all.players == 1 ? "is" : "are", counted(all.players, "player")));
  return 0;
}

void check_humans(const rules_and_players& all, error_list& errors) {
  for (const group& each : all.groups)
    if (each.plays->is_human() && !all.is_one_game)
      errors.add(place_of(*each.entry, "strategy"),
                 "a human plays single games only, not a study, tournament or sweep; play one game, "
                 R"(choose a computer strategy, or write "guest" and use `dicegame host`)");
}

void check_until_clear(key_reader& top, const rules_and_players& all) {
  if (!all.until_clear || all.seats == 0) return;
  const char* const flaw =
      all.is_tournament || all.seats != 2 ? "is for one match of two players; pick two, or drop it"
      : all.order == seating::fixed
          ? R"(would take the better seat for the better player; add seating = "mirror" or "rotate")"
      : all.games == 1 ? "needs the most games that it may play; add games = 1e6, or --games 1e6"
                       : nullptr;
  if (flaw != nullptr) top.fail("until_clear", fmt::format("stopping once it is clear {}", flaw));
}

} // namespace

rules_and_players read_rules_and_players(value& tree, const context& given, error_list& errors) {
  rules_and_players all;
  key_reader top{tree, errors};
  read_study(top, all, given);

  std::optional<key_reader> game;
  if (value* table = top.table("game")) all.rules = read_game(game.emplace(*table, errors), given.strategies);
  if (!top.has("game"))
    top.fail("game",
             "there is no [game]; add one with its kind, and " + suggestion("", kinds_in(given.strategies)));

  read_players(top, all, given);
  all.seats = read_seats(top, all, given.strategies);
  check_humans(all, errors);
  check_guests(top, all, given);
  all.scheduled = read_schedule(top, all, given);
  check_until_clear(top, all);
  if (all.order == seating::mirror && !all.is_one_game && all.seats > 0)
    all.games =
        std::min<std::uint64_t>(all.games + all.seats - 1, limits::games_in_match) / all.seats * all.seats;
  if (all.rules) std::visit([&](auto& rules) { fit_players(rules, *game, all); }, *all.rules);

  // These two have readers of their own.
  top.take("sweep");
  top.take("plugins");
  if (given.allowed != trust::full) top.refuse("plugins", given.refusal());
  top.refuse_the_rest("at the top level", std::bind_front(home_of_top_key, std::cref(given.strategies)));
  return all;
}

std::optional<game_rules> read_game(key_reader& game, const catalogue& known) {
  std::optional<game_rules> rules = read_kind(game, known);
  if (!rules) return std::nullopt;
  std::visit([&](auto& each) { read_rules(each, game); }, *rules);
  game.refuse_the_rest("in [game]", std::bind_front(home_of_game_key, std::cref(known)));
  return rules;
}

std::optional<game_rules> read_kind(key_reader& game, const catalogue& known) {
  std::vector<std::string> own_kinds;
  for (const game_rules& each : known.games())
    if (facts_of(each).is_custom) own_kinds.push_back(facts_of(each).kind);
  const auto typed = own_kinds.empty() ? std::nullopt : game.text("kind");
  if (typed && std::ranges::none_of(kinds_in(known), std::bind_front(same_key, trimmed(*typed)))) {
    game.fail("kind", fmt::format("kind cannot be {}; name a built-in game, or for one of your own, {}",
                                  in_quotes(*typed), suggestion(*typed, own_kinds)));
    return std::nullopt;
  }
  const auto kind =
      game.choice("kind", kinds_in(known), ", or name your own game's file in `plugins` or --plugin");
  if (!game.has("kind"))
    game.fail("kind", "[game] has no kind; add one, and " + suggestion("", kinds_in(known)));
  return kind ? std::optional{*known.find_game(*kind)} : std::nullopt;
}

void load_plugins(value& tree, context& given, error_list& errors) {
  key_reader top{tree, errors};
  const auto files = given.allowed == trust::full ? top.texts("plugins", R"(["mine.cpp"])") : std::nullopt;
  given.lacks_plugins = top.has("plugins") && !files;
  if (!files) return;
  const value::list& written = *tree.find("plugins")->as<value::list>();
  for (std::size_t i = 0; i < files->size(); ++i) {
    try {
      load_plugin(given.strategies, given.folder / (*files)[i]);
    } catch (const bad_input& problem) {
      errors.add(written[i].where, problem.what() + tilde_remark((*files)[i]));
      given.lacks_plugins = true;
    }
  }
}

} // namespace dicegame::config
