// How a [[player]] entry plays: its strategy or program, its options, and where it sits.
#pragma once

#include "config/context.hpp"
#include "config/fields.hpp"
#include "games/match.hpp"

namespace dicegame::config {

/// Reads every key that has not been asked for yet. After an error the result may have no `code`.
contender read_contender(fields& entry, const game_rules& rules, const context& given);

/// True if `key` suits only some players, and this is one of them.
bool takes_key(const contender& plays, std::string_view key);

} // namespace dicegame::config
