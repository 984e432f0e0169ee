#include "config/schedule_keys.hpp"

#include "base/text.hpp"
#include "config/scenario.hpp"

#include <fmt/format.h>

namespace dicegame::config {
namespace {

constexpr std::array network_keys{"latency", "jitter"};

/// A strategy may have had an option of that name first, and only its node knows those of a distant one.
bool is_own_option(const player_settings& plays, std::string_view key) {
  if (!plays.code) return !plays.node.empty();
  return std::ranges::any_of(plays.code->options,
                             [&](const detail::option& each) { return same_key(each.name, key); });
}

/// Why a player cannot be scheduled.
struct obstacle {
  const char* reason;
  const char* key = "strategy";
  const char* remedy = "seat a C++ player here";
};

std::optional<obstacle> obstacle_to_schedule(const player_settings& plays) {
  if (plays.command) return obstacle{"is a program"};
  if (plays.is_guest()) return obstacle{"is a guest"};
  if (plays.is_human()) return obstacle{"is a human"};
  if (plays.isolate) return obstacle{"is isolated", "isolate", "remove `isolate`"};
  if (!plays.node.empty()) return obstacle{"sits on a node", "node", "remove `node`"};
  return std::nullopt;
}

/// Returns whether any player has one.
bool check_network_keys(const rules_and_players& all, error_list& errors) {
  bool is_any = false;
  for (const group& each : all.groups)
    for (const char* key : network_keys) {
      if (each.entry->find(key) == nullptr || is_own_option(*each.plays, key)) continue;
      is_any = true;
      if (!is_race_by_arrival(*all.rules))
        errors.add(
            place_of(*each.entry, key),
            fmt::format(R"({} changes only who wins a tie by arrival; add order = "arrival", or remove it)",
                        key));
    }
  return is_any;
}

} // namespace

bool is_race_by_arrival(const game_rules& rules) {
  const auto* const game = std::get_if<race::rules>(&rules);
  return game != nullptr && game->first_by == race::order::arrival;
}

void read_network_keys(key_reader& entry, player_settings& plays) {
  if (!is_own_option(plays, "latency"))
    plays.latency = entry.wait("latency", limits::latency).value_or(plays.latency);
  if (!is_own_option(plays, "jitter"))
    plays.jitter = entry.wait("jitter", limits::latency).value_or(plays.jitter);
}

std::optional<schedule> read_schedule(key_reader& top, const rules_and_players& all, const context& given) {
  schedule order{top.whole("schedule", 0, std::numeric_limits<std::int64_t>::max())};
  const bool is_race = all.rules && std::holds_alternative<race::rules>(*all.rules);
  const bool is_scheduled = (is_race && check_network_keys(all, top.errors())) || top.has("schedule");
  if (is_scheduled && is_race && is_race_by_arrival(*all.rules)) {
    if (given.delay) top.written().set("delay", *given.delay).where = place_named("--delay");
    order.delay = top.wait("delay", limits::delay).value_or(order.delay);
  } else {
    top.refuse("delay",
               "is for a race by arrival under a schedule; remove it, and use --delay to slow one game down");
  }
  if (!is_scheduled) return std::nullopt;

  for (const group& each : all.groups)
    if (const std::optional<obstacle> found = obstacle_to_schedule(*each.plays))
      top.errors().add(place_of(*each.entry, found->key),
                       fmt::format("{} {}, so no schedule can order its messages; {}, or play without a "
                                   "schedule, latency and jitter",
                                   in_quotes(each.name_of(0)), found->reason, found->remedy));
  return order;
}

bool times_throws(const match& game) {
  return game.scheduled && is_race_by_arrival(game.rules);
}

} // namespace dicegame::config
