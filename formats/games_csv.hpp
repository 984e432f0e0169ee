#pragma once

#include "formats/results.hpp"

#include <cstdio>
#include <mutex>
#include <set>

namespace dicegame::formats {

/// `--table games`: a row for each player in each game, written as the games come. Safe on any thread.
///
/// The header must name every note, and any game may bring a new one. So in a game with notes the first games
/// wait in a temporary file, and the header has the notes of those.
class games_csv {
public:
  games_csv(plan planned, sink out);

  /// Takes ranges in order, and skips any game that it has had. Throws run_failure if there is no room for
  /// the temporary file, or for a note that has no column.
  void add(const match& game, const game_rows& rows);
  /// Writes whatever still waits, and takes no more.
  void finish();

private:
  /// Games whose numbers are in the temporary file.
  struct waiting_range {
    std::uint64_t match;
    std::uint64_t first_game;
    std::size_t games;
    std::vector<measure> measures;
  };

  void hold_back(const match& game, const game_rows& rows);
  void write_header_and_waiting_rows();
  void write(const match& game, const game_rows& rows);

  plan planned_;
  sink out_;
  std::mutex mutex_;
  bool is_finished_ = false;
  bool has_header_ = false;
  std::vector<measure> columns_;                      // player 0 stands for the player of each row
  std::pair<std::uint64_t, std::uint64_t> next_ = {}; // the first match and game that may still be written

  std::set<measure> notes_;
  std::vector<waiting_range> waiting_;
  std::uint64_t games_of_whole_matches_ = 0; // among those that wait
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

} // namespace dicegame::formats
