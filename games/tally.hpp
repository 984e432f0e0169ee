#pragma once

#include "base/limits.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace dicegame {

/// The games `first` to `first + count - 1` of a match.
struct game_range {
  std::uint64_t first = 0;
  std::uint64_t count = 0;

  std::uint64_t end() const { return first + count; }
};

enum class seating { fixed, rotate };

/// The player who sits first in a game. The others follow in the scenario's order.
constexpr std::size_t first_player(seating order, std::uint64_t game, std::size_t players) {
  return order == seating::rotate ? game % players : 0;
}

/// What some games came to. It is all whole numbers, so tallies add up exactly in any order.
struct tally {
  std::uint64_t games = 0;
  std::uint64_t unfinished = 0;
  std::uint64_t ties = 0;
  std::uint64_t total_length = 0; // of the finished games
  std::vector<std::uint64_t> wins;
  std::vector<std::uint64_t> seat_wins;
  std::vector<std::uint64_t> histogram; // of lengths, without trailing zeros

  tally& operator+=(const tally& more);
  bool operator==(const tally&) const = default;
};

/// Counts games one by one.
class scorer {
public:
  scorer(std::size_t players, std::uint32_t bucket_width);

  void count_win(std::size_t player, std::size_t first_player, std::uint32_t length) {
    ++counts_.wins[player];
    ++counts_.seat_wins[player - first_player + (player < first_player ? counts_.wins.size() : 0)];
    count_length(length);
  }

  /// With count_wins, a quicker way to count games in which no one changed seats.
  void count_length(std::uint32_t length, std::uint64_t games = 1) {
    const std::uint32_t bucket = bucket_width_ == 1 ? length - 1 : (length - 1) / bucket_width_;
    counts_.histogram[std::min<std::size_t>(bucket, limits::histogram_buckets - 1)] += games;
    counts_.total_length += length * games;
  }

  void count_wins(std::size_t player, std::size_t seat, std::uint64_t games) {
    counts_.wins[player] += games;
    counts_.seat_wins[seat] += games;
  }

  void count_ties(std::uint64_t games) { counts_.ties += games; }
  void count_unfinished() { ++counts_.unfinished; }

  /// What was counted since the last call.
  tally take();

private:
  std::uint32_t bucket_width_;
  tally counts_;
};

/// How a game ended, for the players that ask to hear.
struct ended_game {
  static constexpr int no_winner = -1;

  std::uint64_t game = 0;
  int winner = no_winner;
};

} // namespace dicegame
