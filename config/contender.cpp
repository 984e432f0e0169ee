#include "config/contender.hpp"

#include "base/address.hpp"
#include "base/text.hpp"
#include "config/game_keys.hpp"
#include "config/misplaced.hpp"
#include "config/options.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace dicegame::config {
namespace {

constexpr const char* program_strategy = "program";
constexpr const char* command_example = R"(["python3", "bot.py"])";

bool can_be_timed(const contender& plays) {
  return !plays.is(detail::form::human) && (plays.custom || plays.is_elsewhere());
}

void read_program(fields& entry, contender& plays, const context& given) {
  plays.strategy = program_strategy;
  plays.custom = true;
  plays.command = program{.folder = given.folder};
  if (given.allowed != trust::full) {
    entry.refuse("command", given.refusal());
  } else if (const auto words = entry.texts("command", command_example)) {
    plays.command->command = *words;
    if (words->empty() || words->front().empty())
      entry.fail("command", fmt::format("command names no program; write one as {}", command_example));
  }
  if (const auto named = entry.text("strategy"); named && !same_key(*named, program_strategy))
    entry.fail("strategy", "a player has a strategy or a command, not both; remove one");
  plays.command->results = entry.flag("results").value_or(false);
  if (value* options = entry.take("options")) plays.options = free_options(*options, entry.errors());
}

std::vector<std::string> strategies_for(std::string_view game, const catalogue& strategies) {
  std::vector<std::string> names;
  for (const catalogue::entry& each : strategies.entries())
    if (each->game == game) names.push_back(each->name);
  return names;
}

std::string no_such_strategy(const std::string& name, std::string_view game, const catalogue& strategies) {
  if (same_key(name, program_strategy))
    return fmt::format("a program needs a command; add command = {}", command_example);
  const std::string remedy = suggestion(name, strategies_for(game, strategies));
  for (const catalogue::entry& each : strategies.entries())
    if (same_key(each->name, name))
      return fmt::format("strategy {} is for {}, not {}; {}", in_quotes(name), each->game, game, remedy);
  return fmt::format("unknown strategy {}; {}", in_quotes(name), remedy);
}

void read_strategy(fields& entry, contender& plays, const game_rules& rules, const context& given) {
  const char* const game = kind_of(rules);
  entry.take("command"); // so that a misspelling gets its suggestion
  entry.refuse("results", "is for programs only; remove it, or give this player a command");
  auto name = entry.text("strategy");
  if (!entry.has("strategy")) name = facts_of(rules).default_strategy;
  if (!entry.has("strategy") && !name)
    entry.fail("strategy", fmt::format("this player has no strategy; add one, and {}",
                                       suggestion("", strategies_for(game, given.strategies))));
  if (!name) return;

  plays.code = given.strategies.find(game, *name);
  plays.strategy = plays.code ? plays.code->name : keyword(*name);
  plays.custom = !plays.code || !given.strategies.is_built_in(*plays.code);
  if (plays.code) plays.origin = given.strategies.origin_of(*plays.code);
  plays.pure = plays.code && plays.code->traits.pure;
  if (!plays.code && !entry.has("node") && !given.lacks_plugins)
    entry.fail("strategy", no_such_strategy(*name, game, given.strategies));
  else if (value* written = entry.written().find("strategy"))
    written->data = plays.strategy;
}

void read_node(fields& entry, contender& plays) {
  const auto written = entry.text("node");
  if (!written) return;
  const auto where = parse_address(trimmed(*written));
  plays.node = where ? to_string(*where) : *written;
  if (!where || where->port == 0)
    entry.fail("node", fmt::format(R"(node cannot be {}; use HOST:PORT, such as "localhost:4242")",
                                   in_quotes(*written)));
  else if (plays.command)
    entry.fail("node", "a node never runs a command that a scenario names; put this entry in the node's "
                       "--players file, and use its name as the strategy here");
}

void read_seat(fields& entry, contender& plays, const context& given) {
  if (given.allowed == trust::peer) {
    for (const char* key : {"node", "isolate"}) entry.refuse(key, "is never taken from a peer; remove it");
    return;
  }
  read_node(entry, plays);
  plays.isolate = entry.flag("isolate").value_or(false);
  const char* const needless = plays.command         ? "a program has a process of its own already"
                               : !plays.node.empty() ? "a player on a node is in another process already"
                               : plays.is(detail::form::human) ? "a human cannot be isolated"
                                                               : nullptr;
  if (plays.isolate && needless != nullptr)
    entry.fail("isolate", fmt::format("{}; remove isolate", needless));
}

void read_time_limits(fields& entry, contender& plays, const context& given) {
  if (can_be_timed(plays) || given.allowed == trust::peer || entry.is_wrong("strategy")) {
    plays.timeout = entry.duration("timeout").value_or(plays.timeout);
    if (plays.custom || !plays.code)
      plays.time_budget = entry.duration("time_budget");
    else
      entry.refuse("time_budget", "applies only to custom players; remove it");
    return;
  }
  for (const char* key : {"timeout", "time_budget"})
    entry.refuse(key, "applies only to custom players, and to computer players on a node; remove it");
}

} // namespace

contender read_contender(fields& entry, const game_rules& rules, const context& given) {
  contender plays;
  if (entry.has("command"))
    read_program(entry, plays, given);
  else
    read_strategy(entry, plays, rules, given);
  read_seat(entry, plays, given);
  read_time_limits(entry, plays, given);
  std::visit([&](const auto& game) { read_player_keys(game, entry, plays); }, rules);

  const auto home = [&](std::string_view key) { return home_of_player_key(key, plays, given.strategies); };
  if (plays.code) {
    const bool are_sound = read_options(entry, plays);
    if (!entry.the_rest().empty()) entry.refuse_the_rest("for strategy " + in_quotes(plays.strategy), home);
    if (!are_sound) plays.code = nullptr;
  } else if (plays.command) {
    entry.refuse_the_rest("for a program", home);
  } else { // only its node can check them
    value options = entry.the_rest();
    plays.options = free_options(options, entry.errors());
  }
  return plays;
}

bool takes_key(const contender& plays, std::string_view key) {
  const auto is_among = [&](std::initializer_list<std::string_view> keys) {
    return std::ranges::any_of(keys, [&](std::string_view each) { return same_key(each, key); });
  };
  if (is_among({"timeout"})) return can_be_timed(plays);
  if (is_among({"time_budget"})) return plays.custom;
  if (is_among({"command", "options", "pure", "results"})) return plays.command.has_value();
  if (is_among({"node", "strategy"})) return !plays.command;
  if (is_among({"isolate"})) return !plays.command && plays.node.empty() && !plays.is(detail::form::human);
  if (plays.command) return false;
  return std::ranges::any_of(*plays.options.as<value::table>(),
                             [&](const member& option) { return same_key(option.key, key); });
}

} // namespace dicegame::config
