#pragma once

#include "actors/setup.hpp"

#include <caf/fwd.hpp>

namespace dicegame::actors {

/// The batch for a match: `wanted` if that is given and possible.
std::size_t lanes_for(const match& game, std::optional<std::size_t> wanted);

/// A table plays the assignments that `owner` sends, in order, with a fresh referee and players for each
/// match.
caf::actor spawn_table(engine& host, std::shared_ptr<caches> cached, const caf::actor& owner, alarms raised);

} // namespace dicegame::actors
