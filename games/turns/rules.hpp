// A turn game with its options: any game that is written against <dicegame/game.hpp>.
#pragma once

#include "base/value.hpp"
#include "games/facts.hpp"
#include "games/teams.hpp"

#include <dicegame/detail/turn_game.hpp>
#include <dicegame/strategy.hpp>

namespace dicegame::turns {

struct known_identities;
struct opening;

struct rules {
  std::shared_ptr<const game_facts> facts;
  /// Null for a stored game whose plug-in is not at hand.
  std::shared_ptr<const detail::turn_game_entry> code = {};
  value options = {};                      // a table, with the defaults
  detail::option_values code_options = {}; // the same, as `code->make` takes them
  std::optional<std::int64_t> max_decisions = {};
  bool audits_every_game = false;
  std::shared_ptr<known_identities> identities = {}; // for these options
  std::shared_ptr<const value> from = {};            // the history that each game goes on from, if any

  // `prepare` finds these two, for one number of seats.
  team_sheet teams = {};
  std::shared_ptr<const turns::opening> resumed = {}; // where `from` leads

  /// After so many moves and throws a game is left unfinished.
  std::uint32_t most_steps() const;
};

/// The facts that follow from a turn game's name.
game_facts facts_named(const std::string& kind);

/// With its default options. Throws bad_input if it cannot be played as it was registered.
rules rules_of(const std::shared_ptr<const detail::turn_game_entry>& code, const code_version& origin,
               bool is_custom);

/// Always 0, since the buckets of a turn game's histograms grow as they need.
std::uint32_t bucket_width(const rules& game, std::size_t seats);

/// The keys of a [game] table that gives these rules.
value describe(const rules& game);

/// Adds the strategies that every turn game has.
void add_built_in_strategies(const std::string& kind, registry& players);
void add_shipped_games(registry& all);

} // namespace dicegame::turns
