#pragma once

#include "actors/setup.hpp"

namespace caf {
class actor;
} // namespace caf

namespace dicegame::actors {

struct table_options {
  std::function<void(std::uint64_t match, const fault&)> on_hang;
  std::shared_ptr<const audience> watching = {};
};

/// The batch for a match: `wanted` if that is given and possible.
std::size_t lanes_for(const match& game, std::optional<std::size_t> wanted);

/// A table plays the assignments that `owner` sends, in order, with a fresh referee and players for each
/// match.
caf::actor spawn_table(engine& host, const caf::actor& owner, table_options options);

} // namespace dicegame::actors
