// A result as guests may have it: with no seed, scenario or cause of a forfeit.
#pragma once

#include "games/result.hpp"

namespace dicegame::live {

struct standings {
  struct row {
    std::string name;
    int rank = 0; // 0 unless it is a tournament
    std::string figure = {};
    std::uint64_t forfeits = 0;
  };

  std::string heading = {}; // of the figures
  std::vector<row> rows = {};
  std::string verdict = {};
  std::string remark = {};
  bool is_cut_short = false;
};

/// Each match of `played` must have a game or a forfeit.
standings standings_of(const result& played);

/// How a match ended, in a sentence.
std::string verdict_on(const match& game, const match_result& played_match);

} // namespace dicegame::live
