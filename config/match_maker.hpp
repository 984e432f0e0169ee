#pragma once

#include "base/bounded_cache.hpp"
#include "config/overrides/sweep.hpp"
#include "config/rules_and_players.hpp"

#include <cstdint>
#include <vector>

namespace dicegame::config {

// A tournament's tables are numbered in lexicographic order, without being listed.

/// The ways to choose `size` of `among`. Exact for any number of matches that can be played.
double combinations(std::size_t among, std::size_t size);

/// In rising order.
std::vector<std::size_t> combination_at(std::uint64_t rank, std::size_t among, std::size_t size);
std::uint64_t rank_of(const std::vector<std::size_t>& chosen, std::size_t among);

/// Makes the matches of a scenario that has been checked. Safe on any thread.
class match_maker {
public:
  match_maker(value tree, sweep swept, context given, const rules_and_players& first);

  std::uint64_t matches() const { return tables_ * static_cast<std::uint64_t>(swept_.points()); }
  std::uint64_t tables() const { return tables_; }

  match match_at(std::uint64_t id, std::uint64_t seed) const;

  /// The id that a number, or names with commas between them, mean. Throws bad_input.
  std::uint64_t find(const std::string& wanted) const;

private:
  /// All the players of a sweep's point, as one match.
  std::shared_ptr<const match> everyone_at(std::uint64_t point) const;

  value tree_;
  sweep swept_;
  context given_;
  std::optional<std::size_t> table_size_; // of a tournament
  std::uint64_t tables_;
  mutable bounded_cache<const match> recent_{limits::recent_points_bytes};
};

} // namespace dicegame::config
