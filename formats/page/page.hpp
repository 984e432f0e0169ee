// One self-contained HTML page. Its markup, style and script are beside this file.
#pragma once

#include "base/json.hpp"
#include "formats/stored/record.hpp"
#include "games/result.hpp"
#include "games/review.hpp"

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace dicegame::formats {

/// The first player's win chance through a game.
struct forecast {
  struct step {
    std::optional<double> chance = {};
    std::optional<double> chance_before_dice = {}; // of a step that is both a choice and a throw
  };

  std::string basis;       // "if both play perfectly from there on"
  std::vector<step> steps; // one for each step of the page
};

/// Nothing in a game that never has one. Throws bad_input with why this game has none.
using forecaster =
    std::function<std::optional<forecast>(const recorded_game&, const std::vector<game_event>&)>;

struct report_content {
  std::string stored;              // a result's JSON, or a record
  std::string file_name;           // for errors
  std::vector<json> policies = {}; // as each game draws them
  record_checker checker = {};     // these two are needed for a record
  forecaster find_forecast = {};
};

bool is_record(std::string_view stored);

/// Throws bad_input if `stored` is neither a result nor a record, or is damaged.
std::string report_page(const report_content& content);

/// The page of a result that has been through `public_version`.
std::string public_page(const result& shown);

/// What a page shows in place of a policy that it cannot draw.
json policy_left_out(const std::string& why);

std::string review_page(const match& game, const player_review& review);

/// The run that a result or a record came from.
struct stored_run {
  std::string scenario;
  std::optional<std::uint64_t> only_match = {};
  bool is_partial = false;
  std::string kind = {};                 // of its game
  std::set<std::string> strategies = {}; // of its players
};

/// Nothing if `stored` is neither, or is damaged.
std::optional<stored_run> run_of(std::string_view stored);

} // namespace dicegame::formats
