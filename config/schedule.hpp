#pragma once

#include "base/bounded_cache.hpp"
#include "config/lineup.hpp"
#include "config/sweep.hpp"

namespace dicegame::config {

/// Makes the matches of a scenario that has been checked. Safe on any thread.
class schedule {
public:
  schedule(value tree, sweep swept, context given, const lineup& first);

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
