#include "config/nodes/offers.hpp"

#include "base/text.hpp"
#include "config/nodes/peer.hpp"
#include "config/players/build_products.hpp"
#include "config/players/strategy_keys.hpp"
#include "config/plugins.hpp"
#include "config/rules_and_players.hpp"
#include "config/toml/parser.hpp"
#include "games/match_key.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace dicegame::config {
namespace {

std::vector<game_rules> games_of(key_reader& top, const catalogue& known) {
  value* table = top.table("game");
  if (table == nullptr) return known.games();
  key_reader keys{*table, top.errors()};
  const auto rules = read_kind(keys, known);
  return rules ? std::vector{*rules} : std::vector<game_rules>{};
}

std::vector<offer> offers_to(const game_rules& game, value entry, const context& given, error_list& errors) {
  key_reader keys{entry, errors};
  for (const char* key : {"node", "isolate", "pace"})
    keys.refuse(key, "is for the scenario that seats this player; move it there");
  if (!keys.has("name") && !keys.has("each") && !keys.has("file"))
    keys.fail("name", "scenarios ask for this player by name; add one");
  std::vector<offer> offers;
  for (const group& each : read_entry(entry, game, 0, given, errors)) {
    if (given.strategies.find(facts_of(game).kind, each.name) != nullptr)
      keys.fail("name", fmt::format("{} is the name of a strategy already; rename it", in_quotes(each.name)));
    if (each.plays->is_human() || each.plays->is(detail::form::best_response))
      keys.fail("strategy", "a referee must know of this strategy; name it in the scenario, beside node");
    offers.push_back({facts_of(game).kind, each.name, *each.plays});
  }
  return offers;
}

// If no game takes the entry, the one meant knows its strategy, or else has the fewest complaints.
std::vector<offer> offers_of(const value& entry, const std::vector<game_rules>& games, const context& given,
                             error_list& errors) {
  std::vector<offer> offers;
  std::optional<error_list> fewest;
  for (const game_rules& game : games) {
    error_list found;
    const std::vector<offer> more = offers_to(game, entry, given, found);
    if (found.size() == 0) offers.insert(offers.end(), more.begin(), more.end());
    const bool knows_strategy =
        !more.empty() && given.strategies.find(facts_of(game).kind, more.front().plays.strategy);
    if (!fewest || (offers.empty() && (knows_strategy || found.size() < fewest->size()))) fewest = found;
  }
  if (offers.empty() && fewest) errors.add_new_places(*fewest);
  return offers;
}

value described(const std::string& game, const std::string& name, const player_settings& plays) {
  value entry = value::table{{"game", game},
                             {"name", name},
                             {"pure", plays.pure},
                             {"one_game_at_a_time", plays.takes_one_game_at_a_time},
                             {"options", plays.options}};
  if (plays.origin.contents) entry.set("code", to_hex(*plays.origin.contents));
  if (plays.origin.contents_for_1_1) entry.set("code_for_1_1", to_hex(*plays.origin.contents_for_1_1));
  return entry;
}

using offer_book = std::map<std::pair<std::string, std::string>, offer>; // by game and keyword

offer_book read_offers(const std::string& text, const std::string& node) {
  value tree = parse_document(text, place_named("the offers of node " + node));
  error_list errors;
  offer_book book;
  if (value::list* entries = key_reader{tree, errors}.tables("offer", "offer"))
    for (value& entry : *entries) {
      key_reader keys{entry, errors};
      offer one{keys.text("game").value_or(""), keys.text("name").value_or("")};
      one.plays.pure = keys.flag("pure").value_or(false);
      one.plays.takes_one_game_at_a_time = keys.flag("one_game_at_a_time").value_or(false);
      one.plays.origin.contents = from_hex(keys.text("code").value_or(""));
      one.plays.origin.contents_for_1_1 = from_hex(keys.text("code_for_1_1").value_or(""));
      if (const value* options = keys.take("options")) one.plays.options = free_options(*options, errors);
      book[{one.game, keyword(one.name)}] = one;
    }
  errors.throw_if_any();
  return book;
}

std::string other_copy_of(const std::string& code) {
  return fmt::format(
      "its copy of {} differs from this run's; restart it with the same plug-in, CXXFLAGS and data", code);
}

const offer& offer_for(const player& seated, const std::string& game, const offer_book& book) {
  const auto found = book.find({game, keyword(seated.plays->strategy)});
  if (found != book.end()) return found->second;
  std::vector<std::string> names;
  for (const auto& [key, each] : book)
    if (each.game == game) names.push_back(each.name);
  if (names.empty())
    throw bad_input{fmt::format("node {} does not have the game {}; restart it with the --plugin that has it",
                                printable(seated.plays->node), in_quotes(game))};
  throw bad_input{
      fmt::format("node {} has no strategy {} for {}; restart it with the --plugin or --players file "
                  "that has it, or correct the name: {}",
                  printable(seated.plays->node), in_quotes(seated.plays->strategy), in_quotes(seated.name),
                  suggestion(seated.plays->strategy, names))};
}

player_settings completed(player_settings plays, const offer& offered) {
  plays.origin = offered.plays.origin; // it is the node's copy that plays
  if (plays.is(detail::form::learned) && offered.plays.origin.contents) leave_to_node(plays);
  if (plays.code) return plays;
  value options = offered.plays.options;
  for (const member& chosen : *plays.options.as<value::table>()) {
    member* known = find_member(options, chosen.key);
    if (known == nullptr)
      throw bad_input{
          fmt::format("the strategy {} on node {} has no option {}; remove it, or correct its name",
                      in_quotes(offered.name), printable(plays.node), in_quotes(chosen.key))};
    known->content = chosen.content;
  }
  plays.strategy = offered.name;
  plays.options = std::move(options);
  plays.pure = offered.plays.pure;
  plays.takes_one_game_at_a_time = offered.plays.takes_one_game_at_a_time;
  return plays;
}

match completed(match game, const std::string& node, const offer_book& book) {
  const bool needs_pure = std::ranges::any_of(
      game.players, [](const player& each) { return each.plays->is(detail::form::best_response); });
  std::map<std::shared_ptr<const player_settings>, std::shared_ptr<const player_settings>>
      done; // so that they still share
  for (player& each : game.players) {
    if (each.plays->node != node) continue;
    const offer& offered = offer_for(each, facts_of(game.rules).kind, book);
    auto& plays = done[each.plays];
    if (!plays) plays = std::make_shared<const player_settings>(completed(*each.plays, offered));
    each.plays = plays;
    if (needs_pure && !plays->pure && !plays->code)
      throw bad_input{fmt::format("best-response cannot play {}, whose moves do not depend on the position "
                                  "alone; give it a pure opponent",
                                  in_quotes(each.name))};
  }
  return game;
}

} // namespace

std::vector<offer> read_players_file(const std::filesystem::path& file, catalogue& strategies) {
  source written = load_file(file);
  context given{strategies, written.folder};
  error_list errors;
  load_plugins(written.tree, given, errors);
  strategies = given.strategies;

  key_reader top{written.tree, errors};
  const std::vector<game_rules> games = games_of(top, strategies);
  const value::list* entries = top.tables("player", "player");
  if (!top.has("player")) top.fail("player", "there are no players; add a [[player]] for each");
  // A whole scenario will do as the file.
  for (const char* key : top_level_settings) top.take(key);
  for (const char* key : {"tournament", "sweep"}) top.take(key);
  top.refuse_the_rest("at the top level");

  std::vector<offer> offers;
  std::set<std::pair<std::string, std::string>> taken;
  build_products products;
  for (const value& entry : entries != nullptr ? *entries : value::list{})
    for (offer& each : offers_of(entry, games, given, errors)) {
      if (each.plays.is_solved())
        errors.add(place_of(entry, "strategy"),
                   "a node offers this strategy only under its own name; remove this entry");
      if (!taken.emplace(each.game, keyword(each.name)).second)
        errors.add(place_of(entry, "name"),
                   fmt::format("two players are named {}; rename one", in_quotes(each.name)));
      products.claim(each.name, each.plays, entry, errors);
      offers.push_back(std::move(each));
    }
  errors.throw_if_any();
  return offers;
}

std::string write_offers(const catalogue& strategies, const std::vector<offer>& entries) {
  value::list offers;
  for (const catalogue::entry& each : strategies.entries()) {
    player_settings plays{.origin = strategies.origin_of(*each), .pure = each->traits.pure};
    for (const detail::option& option : each->options)
      plays.options.set(option.name, to_value(option.preset));
    offers.push_back(described(each->game, each->name, plays));
  }
  // Afresh, since a program's file may change while its node runs.
  match_keys keys;
  match_keys old_keys{{}, match_keys::reckoning::of_1_1};
  for (offer each : entries) {
    each.plays.origin = {{}, keys.of(each.plays), old_keys.of(each.plays)};
    offers.push_back(described(each.game, each.name, each.plays));
  }
  value games;
  for (const game_rules& each : strategies.games())
    if (const game_facts& facts = facts_of(each); facts.is_custom)
      games.set(facts.kind, to_hex(facts.origin.contents.value_or(0)));
  return to_toml_document(value::table{{"offer", std::move(offers)}, {"rules_code", std::move(games)}});
}

std::string other_rules(const std::string& kind) {
  return other_copy_of("the rules of " + in_quotes(kind));
}

std::string other_strategy(const std::string& name) {
  return other_copy_of("the strategy " + in_quotes(name));
}

void require_same_rules(const game_rules& rules, const std::string& node, const std::string& offers) {
  const game_facts& ours = facts_of(rules);
  if (!ours.is_custom) return;
  const value tree = parse_document(offers, place_named("the offers of node " + node));
  const value* const games = tree.find("rules_code");
  const value* const theirs = games != nullptr ? games->find(ours.kind) : nullptr;
  if (theirs != nullptr && to_toml(*theirs) != to_toml(to_hex(ours.origin.contents.value_or(0))))
    throw bad_input{fmt::format("cannot use the node {}: {}", printable(node), other_rules(ours.kind))};
}

std::set<std::string> seat_warnings(const plan& as_read, const std::string& node, const std::string& offers) {
  const offer_book book = read_offers(offers, node);
  std::set<std::string> warnings;
  for (std::uint64_t id = 0; id < as_read.matches; ++id) {
    const match game = as_read.match_at(id);
    for (const player& each : game.players) {
      const code_version& ours = each.plays->origin;
      if (each.plays->node != node || !is_cpp_source(ours.file)) continue;
      if (ours.contents != offer_for(each, facts_of(game.rules).kind, book).plays.origin.contents)
        warnings.insert(fmt::format("the node {} plays its own code: {}", printable(node),
                                    other_strategy(each.plays->strategy)));
    }
  }
  return warnings;
}

plan with_offers(plan planned, const std::string& node, const std::string& offers) {
  planned.match_at = [node, book = std::make_shared<const offer_book>(read_offers(offers, node)),
                      as_read = std::move(planned.match_at)](std::uint64_t id) {
    return completed(as_read(id), node, *book);
  };
  // So that whatever is wrong shows before anything is played.
  for (std::uint64_t id = 0; id < planned.matches; ++id) planned.match_at(id);
  return planned;
}

} // namespace dicegame::config
