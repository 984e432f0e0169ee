// Which game a result's match or a record is of.
#pragma once

#include "base/json.hpp"
#include "formats/stored/field.hpp"
#include "games/result.hpp"

namespace dicegame::formats {

/// Adds `game`, the [game] table. A turn game also gets `rules`: the facts that a reader cannot know without
/// its plug-in.
json_object& add_game(json_object& entry, const game_rules& rules);

/// The default rules of Pig or the race, or a turn game's facts without its code.
game_rules read_game(const field& entry);

/// The player has its name and settings, but no code.
player read_player(const field& entry);

seating read_seating(const field& name);

json forfeit_json(const match& game, const forfeit& cause, const std::string& command);

} // namespace dicegame::formats
