// What a match's games depend on, so that a checkpoint can tell which of its tallies still hold.
#pragma once

#include "games/match.hpp"

#include <map>

namespace dicegame {

struct match_key {
  fingerprint table = 0;   // the rules, the seating, the seed and the names
  fingerprint players = 0; // their settings and their code, and the code of the rules

  bool operator==(const match_key&) const = default;
  bool operator<(const match_key& other) const {
    return std::pair{table, players} < std::pair{other.table, other.players};
  }
};

/// Those of a player's plug-in, or whatever its command or build may name, and its own sources. They need not
/// exist.
std::vector<std::filesystem::path> files_of(const player_settings& plays);

/// Reads each file once.
class match_keys {
public:
  match_key of(const match& game);
  fingerprint of(const player_settings& plays);
  /// One that has been written since it was read, if there is any.
  std::optional<std::filesystem::path> outdated_file() const;

private:
  std::optional<fingerprint> code_of(const player_settings& plays);

  struct read_file {
    std::filesystem::file_time_type written;
    std::optional<fingerprint> contents;
  };

  std::map<std::filesystem::path, read_file> files_;
};

} // namespace dicegame
