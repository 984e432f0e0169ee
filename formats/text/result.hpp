// The parts of a result as text, and the phrases that they share.
#pragma once

#include "formats/figures.hpp"
#include "formats/text/screen.hpp"

#include <cmath>
#include <span>

namespace dicegame::formats {

void show_match(screen& page, const result& played, const match& game, const match_result& played_match);
void show_notes(screen& page, const match& game, const match_result& played_match);
void show_sweep(screen& page, const result& played);
void show_tournament(screen& page, const result& played, std::span<const ranking_row> rows);
void show_forfeits(screen& page, const result& played);

/// Shows nothing for an empty verdict.
void show_verdict(screen& page, const std::string& verdict);

/// Adds columns for the figure, its interval and its exact value, where they are known, and each row's bar.
void add_rates(text_table& table, const std::vector<rate>& rates, aim judged_by = aim::to_win,
               const std::string& heading = "");

/// Adds a column for how often each row lost, unless none ever did.
void add_losses(text_table& table, const std::vector<rate>& losses);

// Neither draws anything if nearly all the games are in one bucket.
void show_histogram(screen& page, const distribution& games, const std::string& units);
std::string small_histogram(const distribution& games);

/// "17.25 ± 0.04", or else the exact mean.
std::string mean_text(const rate& mean);

/// The heading for `standing_of` a player. Empty for a win rate against opponents, which gets the usual one.
std::string standing_heading(const match& game);

// The least and the most that a figure can be.
inline constexpr std::array any_number{-HUGE_VAL, HUGE_VAL};
inline constexpr std::array any_size{0.0, HUGE_VAL};
inline constexpr std::array any_chance{0.0, 1.0};

/// With 9 decimals, or as many as its `error` guarantees. If those are too few to tell much, it is both
/// bounds.
std::string exact_text(double exact, double error, std::array<double, 2> possible = any_number);

/// "hold-at 20".
std::string strategy_text(const player_settings& plays);

/// A swept value, and all those of a point: "game.goal = 50, ...".
std::string setting_text(const value& setting);
std::string parameters_text(const value& parameters);

} // namespace dicegame::formats
