// A tournament's tables, numbered in lexicographic order without being listed.
#pragma once

#include <cstdint>
#include <vector>

namespace dicegame::config {

/// The ways to choose `size` of `among`. Exact for any number of matches that can be played.
double combinations(std::size_t among, std::size_t size);

/// In rising order.
std::vector<std::size_t> combination_at(std::uint64_t rank, std::size_t among, std::size_t size);
std::uint64_t rank_of(const std::vector<std::size_t>& chosen, std::size_t among);

} // namespace dicegame::config
