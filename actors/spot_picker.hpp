#pragma once

#include "base/foul.hpp"
#include "base/limits.hpp"

#include <algorithm>
#include <vector>

namespace dicegame::actors {

/// Catches a player that is declared pure and is not, by picking some of its positions to ask twice.
class spot_picker {
public:
  /// Among its next `count` answers. They come backwards, so that no count of questions passes for purity.
  std::vector<std::uint32_t> pick(std::size_t count) {
    constexpr std::uint64_t first_few = 1'000; // are checked more closely, since a short match has no more
    constexpr std::uint64_t close_interval = 3;
    std::vector<std::uint32_t> picked;
    for (std::uint32_t index = 0; index < count; ++index, ++seen_)
      if (seen_ % (seen_ < first_few ? close_interval : limits::spot_check_interval) == 0)
        picked.push_back(index);
    std::ranges::reverse(picked);
    return picked;
  }

private:
  std::uint64_t seen_ = 0;
};

inline foul changed_answer(const std::string& first, const std::string& second,
                           const posed_question& question) {
  return foul{"is declared pure, but changed its answer to the same position from " + first + " to " +
                  second + "; make it depend on the position alone, or do not declare it pure",
              question};
}

} // namespace dicegame::actors
