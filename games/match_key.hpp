// What a match's games depend on, so that a checkpoint can tell which of its tallies still hold.
#pragma once

#include "games/match.hpp"

#include <map>
#include <set>

namespace dicegame {

struct match_key {
  fingerprint table = 0;   // the rules, the seating, the seed and the names
  fingerprint players = 0; // their settings and their code, and the code of the rules

  bool operator==(const match_key&) const = default;
  bool operator<(const match_key& other) const {
    return std::pair{table, players} < std::pair{other.table, other.players};
  }
};

/// The files of a player's code: its plug-in, or its sources and whatever its command or build may name. They
/// need not exist.
std::vector<std::filesystem::path> files_of(const player_settings& plays);

/// Reads each file once.
class match_keys {
public:
  /// Release 1.1 knew code without its macros and its data, and rules without playing them.
  enum class reckoning { current, of_1_1 };

  /// `outputs` are the data files that bots have been seen to write, which do not count.
  explicit match_keys(std::set<fingerprint> outputs = {}, reckoning way = reckoning::current)
      : outputs_(std::move(outputs)), way_(way) {}

  /// Throws run_failure if the rules crash or hang.
  match_key of(const match& game);
  fingerprint of(const player_settings& plays);
  /// The player's code and data, without its settings.
  std::optional<fingerprint> code_of(const player_settings& plays);

  /// A file of code that has been written since it was read, if there is any.
  std::optional<std::filesystem::path> outdated_file() const;

  /// Takes each data file that has appeared or changed since its folder was read for an output of that bot.
  /// Returns those that had counted, and so have changed the keys.
  std::vector<std::filesystem::path> find_outputs();
  const std::set<fingerprint>& outputs() const { return outputs_; }

  /// The last time that any of this player's data was written.
  std::filesystem::file_time_type data_written(const player_settings& plays);

private:
  struct read_file {
    std::filesystem::file_time_type written;
    std::optional<fingerprint> contents;
  };
  using read_files = std::map<std::filesystem::path, read_file>;

  /// The files in a bot's own folder that are not its code.
  struct bot_data {
    std::filesystem::path folder;
    fingerprint owner; // of the bot's file name and code, so that each version's outputs are found afresh
    std::set<std::filesystem::path> code;
    read_files counted = {};

    fingerprint name_of(const std::filesystem::path& file) const;
  };

  std::optional<fingerprint> code_of(const game_rules& rules, std::size_t seats);
  fingerprint contents_of(const std::vector<std::filesystem::path>& files, fingerprint before);
  const bot_data& data_of(const player_settings& plays);
  std::vector<std::filesystem::path> data_files(const bot_data& data) const;

  std::set<fingerprint> outputs_;
  reckoning way_;
  read_files files_;
  std::map<fingerprint, bot_data> data_; // by owner
  /// The code of rules and of strategies, by their settings. A sweep reads its rules afresh at each point, so
  /// their own `known_identities` would not keep equal rules from being sampled again.
  std::map<std::string, std::optional<fingerprint>> code_by_settings_;
};

} // namespace dicegame
