#include "config/nodes/peer.hpp"

#include "base/text.hpp"
#include "config/games/each_game.hpp"
#include "config/nodes/offers.hpp"
#include "config/players/guests.hpp"
#include "config/plugins.hpp"
#include "games/match_key.hpp"
#include "games/turns/identity.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace dicegame::config {
namespace {

constexpr const char* no_folder = "/";

value entry_of(const player_settings& plays) {
  // Options that nobody here has checked stay apart, where they cannot pass for other keys.
  value entry = plays.options;
  if (!plays.code) entry = value::table{{"options", plays.options}};
  entry.set("strategy", plays.strategy);
  if (plays.pace != player_settings{}.pace) entry.set("pace", plays.pace);
  if (plays.latency.count() > 0) entry.set("latency", duration_text(plays.latency));
  if (plays.jitter.count() > 0) entry.set("jitter", duration_text(plays.jitter));
  if (plays.timeout != limits::default_timeout || plays.is_guest())
    entry.set("timeout", duration_text(plays.timeout));
  if (plays.time_budget) entry.set("time_budget", duration_text(*plays.time_budget));
  return entry;
}

std::string rules_code(const game_rules& rules, std::size_t seats) {
  const std::optional<fingerprint> print = identity_of(rules, seats).print;
  return print ? to_hex(*print) : "";
}

/// Empty unless it was compiled from source here, since two builds of one library differ in their bytes.
std::string strategy_code(const player_settings& plays) {
  return is_cpp_source(plays.origin.file) ? to_hex(match_keys{}.code_of(plays).value_or(0)) : "";
}

value tree_of(const match& game, value::list entries) {
  value tree = value::table{{"game", describe_game(game.rules)}, {"player", std::move(entries)}};
  if (facts_of(game.rules).is_custom) tree.set("rules_code", rules_code(game.rules, game.players.size()));
  return tree;
}

/// Takes out a key that scenarios do not have. Empty if it is absent.
std::string take_code(value& table, const char* key) {
  const value* const found = table.find(key);
  if (found == nullptr) return "";
  std::string code = found->as<std::string>() != nullptr ? *found->as<std::string>() : "";
  table.erase(key);
  return code;
}

value tree_from_peer(const std::string& text, const char* name, error_list& errors) {
  value tree = load_text(text, name, no_folder).tree;
  key_reader top{tree, errors};
  for (const char* key : {"tournament", "sweep"})
    top.refuse(key, "is never taken from a peer; send one match");
  return tree;
}

/// The name of the peer's game, in quotes, if it is not here.
std::optional<std::string> missing_game(const value& tree, const catalogue& known) {
  const value* const game = tree.find("game");
  const value* const kind = game != nullptr ? game->find("kind") : nullptr;
  const std::string* const name = kind != nullptr ? kind->as<std::string>() : nullptr;
  if (name == nullptr || known.find_game(*name) != nullptr) return std::nullopt;
  return in_quotes(*name);
}

void lift_options(value& entry) {
  const value* apart = entry.find("options");
  if (apart == nullptr || apart->as<value::table>() == nullptr) return;
  const value::table options = *apart->as<value::table>();
  entry.erase("options");
  value::table& keys = *entry.as<value::table>();
  keys.insert(keys.end(), options.begin(), options.end());
}

// Its options are the node's alone: one of them could name a file.
player_settings seat_offered(const offer& offered, const game_rules& rules, value& entry,
                             error_list& errors) {
  player_settings plays = offered.plays;
  if (plays.command)
    plays.origin.contents = match_keys{}.of(plays); // so that an edit outdates its cached answers
  key_reader keys{entry, errors};
  keys.take("strategy");
  plays.timeout = keys.duration("timeout").value_or(plays.timeout);
  if (const auto budget = keys.duration("time_budget")) plays.time_budget = budget;
  player_settings asked;
  std::visit([&](const auto& game) { read_player_keys(game, keys, asked); }, rules);
  plays.pace = asked.pace;
  if (const value* options = keys.table("options"))
    for (const member& each : *options->as<value::table>()) {
      const auto is_the_same = [&](const member& own) {
        return same_key(own.key, each.key) && to_toml(own.content) == to_toml(each.content);
      };
      if (std::ranges::none_of(*plays.options.as<value::table>(), is_the_same))
        errors.add(each.where,
                   fmt::format("the node fixes the options of {}; remove {}, or set it in the node's "
                               "--players file",
                               in_quotes(offered.name), in_quotes(each.key)));
    }
  keys.refuse_the_rest("for strategy " + in_quotes(offered.name));
  return plays;
}

const offer* offer_asked_for(const std::vector<offer>& offers, const game_rules& rules, const value& entry) {
  const value* strategy = entry.find("strategy");
  const auto* name = strategy != nullptr ? strategy->as<std::string>() : nullptr;
  const auto found = std::ranges::find_if(offers, [&](const offer& each) {
    return name != nullptr && each.game == facts_of(rules).kind && same_key(each.name, *name);
  });
  return found != offers.end() ? &*found : nullptr;
}

} // namespace

std::string write_match(const match& game) {
  value::list entries;
  for (auto first = game.players.begin(); first != game.players.end();) {
    const auto end = std::find_if(first, game.players.end(),
                                  [&](const player& each) { return each.plays != first->plays; });
    value& entry = entries.emplace_back(entry_of(*first->plays));
    if (const std::string code = strategy_code(*first->plays); !code.empty())
      entry.set("strategy code", code);
    if (end - first > 1) entry.set("count", std::int64_t{end - first});
    first = end;
  }
  value tree = tree_of(game, std::move(entries));
  tree.set("seed", static_cast<std::int64_t>(game.seed));
  tree.set("games", static_cast<std::int64_t>(game.games));
  tree.set("seating", name_of(game.order));
  if (const std::optional<schedule>& order = game.scheduled) {
    tree.set("schedule", static_cast<std::int64_t>(order->number.value_or(game.seed)));
    if (order->delay.count() > 0) tree.set("delay", duration_text(order->delay));
  }
  return to_toml_document(tree);
}

std::string write_seat(const match& game, std::size_t player) {
  value tree = tree_of(game, {entry_of(*game.players[player].plays)});
  if (const auto* const rules = std::get_if<turns::rules>(&game.rules);
      rules != nullptr && rules->from &&
      (rules->facts->has_secrets || game.players[player].plays->is_guest()))
    tree.find("game")->erase("from"); // which holds every seat's secrets, and gives the dice away
  return to_toml_document(tree);
}

struct peer_reader::state {
  std::vector<offer> offers;
  context given;
  std::optional<std::string> own_player = {};
};

peer_reader::peer_reader(catalogue strategies, const std::optional<std::filesystem::path>& players_file) {
  std::vector<offer> offers =
      players_file ? read_players_file(*players_file, strategies) : std::vector<offer>{};
  state_ = std::make_shared<const state>(
      state{std::move(offers), {std::move(strategies), no_folder, trust::peer}});
}

peer_reader peer_reader::of_guest(catalogue strategies, std::string player) {
  peer_reader reader{std::move(strategies), std::nullopt};
  reader.state_ = std::make_shared<const state>(state{{}, reader.state_->given, std::move(player)});
  return reader;
}

match peer_reader::read_match(const std::string& text) const {
  error_list errors;
  value tree = tree_from_peer(text, "the match", errors);
  const std::string peers_rules = take_code(tree, "rules_code");
  if (const auto kind = missing_game(tree, state_->given.strategies))
    throw bad_input{
        fmt::format("it does not have the game {}; restart it with the --plugin that has it", *kind)};
  std::map<const value*, std::string> peers_strategies;
  if (value* const entries = tree.find("player"); entries != nullptr && entries->as<value::list>() != nullptr)
    for (value& entry : *entries->as<value::list>())
      peers_strategies[&entry] = take_code(entry, "strategy code");
  const rules_and_players all = read_rules_and_players(tree, state_->given, errors);
  for (const group& each : all.groups)
    if (each.plays->is_human())
      errors.add(each.entry->where, "a human cannot be part of a shared match; seat them with node");
  errors.throw_if_any();
  if (peers_rules != rules_code(*all.rules, all.seats))
    throw rules_differ{other_rules(facts_of(*all.rules).kind)};
  for (const group& each : all.groups)
    if (const std::string ours = strategy_code(*each.plays), &theirs = peers_strategies[each.entry];
        !ours.empty() && !theirs.empty() && ours != theirs)
      throw bad_input{other_strategy(each.plays->strategy)};
  return {.rules = *all.rules,
          .order = all.order,
          .seed = all.seed.value_or(0),
          .games = all.games,
          .players = players_of(all.groups),
          .scheduled = all.scheduled};
}

seat peer_reader::read_seat(const std::string& text, std::size_t seats) const {
  error_list errors;
  value tree = tree_from_peer(text, "the seat", errors);
  const std::string peers_rules = take_code(tree, "rules_code");
  key_reader top{tree, errors};
  value* game = top.table("game");
  value::list* entries = top.tables("player", "player");
  top.refuse_the_rest("in a seat");
  if (game == nullptr || entries == nullptr || entries->size() != 1)
    give_up(tree.where, "this is not a seat; send [game] and one [[player]]");

  key_reader keys{*game, errors};
  if (const auto kind = missing_game(tree, state_->given.strategies); kind && state_->own_player)
    throw bad_input{fmt::format(
        "a bot needs the rules of {}; get their file from the host, and add --plugin FILE", *kind)};
  rules_and_players table{.rules = read_game(keys, state_->given.strategies), .seats = seats};
  errors.throw_if_any();
  if (const game_facts& facts = facts_of(*table.rules);
      seats < facts.fewest_seats || seats > facts.most_seats)
    give_up(tree.where,
            fmt::format("this game cannot have {} seats; use {}", grouped(seats), facts.seat_range()));

  value& entry = entries->front();
  if (state_->own_player) {
    table.groups = {
        own_player_of_guest(*state_->own_player, entry, *table.rules, state_->given.strategies, errors)};
  } else if (const offer* offered = offer_asked_for(state_->offers, *table.rules, entry)) {
    table.groups = {
        {.plays = std::make_shared<player_settings>(seat_offered(*offered, *table.rules, entry, errors)),
         .entry = &entry}};
  } else {
    lift_options(entry);
    table.groups = read_entry(entry, table.rules, 0, state_->given, errors);
  }
  std::visit([&](auto& rules) { fit_players(rules, keys, table); }, *table.rules);
  errors.throw_if_any();
  if (peers_rules != rules_code(*table.rules, seats))
    throw rules_differ{other_rules(facts_of(*table.rules).kind)};
  return {*table.rules, table.groups.front().plays};
}

std::string peer_reader::offers() const {
  return write_offers(state_->given.strategies, state_->offers);
}

} // namespace dicegame::config
