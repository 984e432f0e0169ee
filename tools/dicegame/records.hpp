// The records that commands read. Everything here throws bad_input.
#pragma once

#include "formats/stored/record.hpp"
#include "runs/rerun.hpp"

namespace dicegame::cli {

/// Gives a record's game its code from `known`. It warns if that has been edited, and calls `on_missing` with
/// the game's kind if there is none.
runs::code_finder code_finder_in(catalogue known, std::function<void(const std::string& kind)> on_missing);

/// A whole record, whose events have been checked by the rules.
struct checked_record {
  checked_record(const std::string& file, const catalogue& known);

  formats::recorded_game header;
  std::vector<game_event> events;
};

/// What `--from RECORD[:STEP]` names.
struct starting_point {
  starting_point(const std::string& flag, const catalogue& known);

  match table; // its players are in the order of their seats
  value history;
  std::uint64_t seed = 0;
};

/// The file of `--from`.
std::string record_in(const std::string& flag);

} // namespace dicegame::cli
