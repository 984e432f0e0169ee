// What a game's rules are known by: to the cache of solutions, to checkpoints and to nodes.
#pragma once

#include "games/game.hpp"

#include <map>
#include <mutex>

namespace dicegame {

struct rules_identity {
  /// Of the user's code, of the files that it reads, and of a few seeded games. Those games are a net for
  /// whatever else decides what the rules do. Nothing for a built-in game.
  std::optional<fingerprint> print = {};
  std::vector<std::filesystem::path> files_read = {};
};

/// Shared by the copies of one reading of the rules, such as those of a tournament's matches.
struct turns::known_identities {
  std::mutex mutex;
  std::map<std::size_t, rules_identity> by_seats;
};

/// Throws rules_stopped if the rules crash or hang in those games.
rules_identity identity_of(const game_rules& rules, std::size_t seats);

} // namespace dicegame
