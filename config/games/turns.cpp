// A turn game's keys, which are its own options, and what it asks of its players.
#include "base/text.hpp"
#include "config/games/each_game.hpp"
#include "config/players/strategy_keys.hpp"
#include "config/scenario.hpp"
#include "games/turns/exact/objectives.hpp"
#include "games/turns/identity.hpp"
#include "games/turns/learned/learning.hpp"
#include "games/turns/preparation.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

namespace dicegame::config {
namespace {

/// A game's `options` may throw, to refuse values that do not go together.
std::optional<std::string> why_refused(const turns::rules& game, std::size_t seats) {
  try {
    game.code->make(game.code_options, static_cast<int>(seats));
    return std::nullopt;
  } catch (...) {
    return fmt::format("{} refuses these options: {}", in_quotes(game.facts->kind),
                       printable(what_was_thrown()));
  }
}

std::optional<std::string> why_not_solved(const turns::rules& game, const player_settings& plays,
                                          std::size_t seats) {
  const bool can_learn = !turns::why_not_learned(game);
  if (const auto reason = turns::why_unsolvable(game, seats))
    return *reason + (can_learn ? R"(; play alone, or use "learned")" : "; play alone");
  if (plays.is(detail::form::optimal) && game.teams.count_at(seats) > 2)
    return fmt::format(R"(it needs one {} or two; use "best-response"{})",
                       game.teams.has_partners() ? "team" : "seat", can_learn ? R"( or "learned")" : "");
  if (plays.is(detail::form::optimal)) {
    const std::optional<std::string> reason = turns::why_no_perfect_play(game, seats);
    return reason ? *reason + R"(; use "best-response")" : reason;
  }
  if (game.code->has_secrets && game.from)
    return "it answers only the secrets that its opponents can have from the start; drop --from";
  if (plays.is_elsewhere()) return "it must ask the other players; remove `node` and `isolate`";
  return std::nullopt;
}

std::optional<std::string> why_not_learning(const turns::rules& game) {
  const std::optional<std::string> reason = turns::why_not_learned(game);
  if (!reason) return std::nullopt;
  return *reason + (game.facts->can_search ? R"(; use "search")" : R"(; use "random")");
}

void check_comparisons(const turns::rules& game, key_reader& keys, const rules_and_players& all) {
  if (all.is_tournament && game.teams.has_partners())
    keys.fail("kind",
              "a tournament ranks single players, and here they would play in teams; remove [tournament] and "
              "list one table's players in the order of their seats, or sweep their strategies");
  if (all.until_clear && aim_of(game, all.seats) == aim::most_payoff)
    keys.fail("kind", "stopping once it is clear goes by wins, and this game goes by payoffs; drop it");
  else if (all.until_clear && game.teams.has_partners())
    keys.fail("kind",
              "stopping once it is clear needs two opponents, and here the players are partners; drop it");
}

void check_secrets(const turns::rules& game, key_reader& keys, const rules_and_players& all) {
  std::map<std::string, int> humans; // at each node, and here
  for (const group& each : all.groups) {
    const auto refuse = [&](const std::string& why) {
      keys.errors().add(place_of(*each.entry, "strategy"), why);
    };
    if (each.plays->is(detail::form::search) && !game.code->can_guess)
      refuse(R"(strategy "search" cannot play here: it must guess what it cannot see; give the game )"
             "`void guess(state& at, dicegame::viewer seat, auto& dice) const`, or choose another strategy");
    if (all.order == seating::mirror && each.plays->may_keep_state())
      refuse(
          "with mirrored seats this player could remember an opponent's secret dice, since it gets them too; "
          R"(use seating = "rotate", or declare it pure)");
    if (each.plays->is_human() && all.is_one_game && (humans[each.plays->node] += each.count) > 1)
      refuse("two humans at one keyboard would see each other's secrets; start `dicegame node` in another "
             R"(terminal, and seat one of them there with node = "HOST:PORT")");
  }
}

} // namespace

void read_rules(turns::rules& game, key_reader& keys) {
  read_options(keys, game.code->options, game.options, game.code_options);
  game.max_decisions = keys.whole("max_decisions", 1, limits::turn_game_steps);
  // A plug-in's own option may have had that name first.
  if (std::ranges::count(game.code->options, "from",
                         [](const detail::option& each) { return keyword(each.name); }) == 0)
    if (const value* const history = keys.table("from")) game.from = std::make_shared<const value>(*history);
  game.identities = std::make_shared<turns::known_identities>();
}

void read_player_keys(const turns::rules& /*game*/, key_reader& entry, player_settings& plays) {
  read_purity(entry, plays);
}

void fit_players(turns::rules& game, key_reader& keys, const rules_and_players& all) {
  const auto is_wrong = [&](const detail::option& each) { return keys.is_wrong(each.name); };
  if (all.seats == 0 || std::ranges::any_of(game.code->options, is_wrong)) return;
  if (const auto why = why_refused(game, all.seats)) return keys.fail("kind", *why);
  try {
    turns::prepare(game, all.seats);
  } catch (const bad_input& misfit) {
    return keys.fail("from", misfit.what());
  }
  check_comparisons(game, keys, all);
  if (game.code->has_secrets) check_secrets(game, keys, all);
  for (const group& each : all.groups)
    if (each.plays->prepares())
      check_solved_player(keys, each, all,
                          each.plays->is_solved() ? why_not_solved(game, *each.plays, all.seats)
                                                  : why_not_learning(game));
}

// max_decisions bounds every game.
void check_narratable(const turns::rules& /*game*/, const std::vector<player>& /*players*/) {}

bool lacks_code(const game_rules& rules) {
  const auto* const game = std::get_if<turns::rules>(&rules);
  return game != nullptr && game->code == nullptr;
}

bool find_code(match& stored, const catalogue& known) {
  if (!lacks_code(stored.rules)) return true;
  const game_facts& facts = facts_of(stored.rules);
  const game_rules* const found = known.find_game(facts.kind);
  if (found == nullptr || !std::holds_alternative<turns::rules>(*found)) return false;
  if (facts.origin.contents && !facts_of(*found).is_custom) return false; // a plug-in had that name first

  value table = describe_game(stored.rules);
  error_list errors;
  key_reader keys{table, errors};
  auto game = std::get<turns::rules>(*read_game(keys, known));
  const std::size_t seats = stored.players.size();
  if (errors.size() > 0 || seats < game.facts->fewest_seats || seats > game.facts->most_seats ||
      why_refused(game, seats))
    throw bad_input{
        fmt::format("this copy of {} does not take these options and seats; the file is damaged, or is "
                    "of other rules",
                    in_quotes(facts.kind))};
  turns::prepare(game, seats);
  stored.rules = game;
  return true;
}

} // namespace dicegame::config
