// A study's progress as a file. docs/reports.md describes the format.
#pragma once

#include "games/tally.hpp"

#include <map>
#include <string>

namespace dicegame::formats {

struct checkpoint {
  std::string fingerprint; // of the scenario
  std::uint64_t seed = 0;
  std::map<std::uint64_t, tally> done; // by match: its games from 0 on
};

std::string fingerprint(std::string_view text);
std::string write_checkpoint(const checkpoint& progress);

/// Throws bad_input for a damaged checkpoint, a later version, or some other file.
checkpoint read_checkpoint(std::string_view stored, const std::string& file_name);

} // namespace dicegame::formats
