// Rates, intervals and rankings, worked out from whole-number tallies.
#pragma once

#include "games/result.hpp"

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace dicegame {

/// How often a player or a seat wins, or the mean of a measure. Either figure may be unknown.
struct rate {
  std::optional<double> simulated;
  std::optional<std::array<double, 2>> interval = {}; // at 95%; the mean of one game has none
  std::optional<double> exact;
  double exact_error = 0;

  std::optional<double> known() const { return simulated ? simulated : exact; }
  /// What conclusions go by: an exact figure, where there is one, is the better judge.
  std::optional<double> surest() const { return exact ? exact : simulated; }
  /// Half the width of its interval, or 0 without one.
  double margin() const { return interval ? ((*interval)[1] - (*interval)[0]) / 2 : 0; }
};

inline constexpr double z_95 = 1.959963984540054;

/// Student's t: how many standard errors the 95% interval of a mean of so many samples reaches each way.
double t_95(std::uint64_t samples);

/// `spread` is the sum of the samples' squared distances from their mean.
double standard_error(double spread, std::uint64_t samples);

/// To 12 decimals, so that figures which differ only by rounding errors compare equal.
double rounded(double figure);

/// With no games it is [0, 1]. Shared wins make it a little wider than it need be.
std::array<double, 2> wilson_interval(double wins, double games, double z = z_95);

/// How many standard errors a match's 95% intervals reach each way.
double z_of(const match_result& played_match);
/// How far the 95% interval of a measure's mean reaches each way, in the standard errors that independent
/// games would give.
double reach_of_mean(const match_result& played_match);

/// The effective sample size: how many independent games would tell as much about that player's win rate.
/// Without a player it is for any other figure. It differs from the games played only if seats are mirrored.
double telling_games(const tally& counts, std::optional<std::size_t> player);

/// The next number of games at which a match that is played until it is clear may stop.
std::uint64_t look_after(std::uint64_t games);
/// Which of two players is clearly the better, by intervals that hold whenever the match stops.
std::optional<std::size_t> clearly_better(const tally& counts);
bool is_over(const match& game, const tally& counts);

/// Over the finished games.
rate mean_of(const match_result& played_match, const measure& measured);

/// Each is unknown if there are no games to tell it by.
struct note_frequency {
  std::optional<double> share = {};         // of the finished games, in which the note is not 0
  std::optional<double> win_rate_when = {}; // of its player, in those games
};
note_frequency frequency_of(const tally& counts, const measure& note);

/// How often a player that aims at fewest turns fails to win, which counts before its turns do. Unknown for
/// any other aim.
rate loss_rate(const match& game, const match_result& played_match);

/// The surest figure of each, where exact ones that lie within their errors of each other are made equal.
std::vector<double> levelled(std::span<const rate> rates);

struct ranking_row {
  std::string name;
  int rank = 0;        // equal rates share one
  double win_rate = 0; // the mean over its matches; of the exact chances if nothing was simulated
  std::array<double, 2> interval = {}; // at 95%
  std::optional<double> exact = {};
  double exact_error = 0;
  aim judged_by = aim::to_win;
  rate mean = {};             // which ranks it, unless it aims to win
  rate losses = {};           // which rank it before its mean, if it aims at fewest turns
  std::uint64_t matches = 0;  // that count towards the mean; with none it has no rate
  std::uint64_t left_out = 0; // matches that do not count, because of an offender
  std::uint64_t forfeits = 0;
  bool too_close_to_next = false;
  std::uint64_t point = 0; // of the sweep
  value parameters = {};
};

/// Best first, by exact figures where there are any, within each point of the sweep. Players who never
/// forfeited there have the figures that they would have if the offenders had not entered. Offenders come
/// after them all, with each forfeit as 0.
std::vector<ranking_row> ranking(const result& played);

} // namespace dicegame
