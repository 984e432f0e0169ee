#include "actors/custom_chooser.hpp"

#include <fmt/format.h>

namespace dicegame::actors {

std::size_t custom_chooser::index_of(std::uint64_t game) const {
  for (std::size_t index = oldest_open_; index < open_.size(); ++index)
    if (open_[index] == game) return index;
  blame(fmt::format(
      "answered for game {}, in which no question is open; answer once, and copy the question's `game`",
      game));
}

void custom_chooser::require_all_open(std::size_t answers) const {
  if (open_count_ == 0 || answers != open_count_ || answers != open_.size())
    blame(fmt::format("answered with the wrong size: {} moves, when it owed {}", answers, open_count_));
}

void custom_chooser::close(std::size_t index) {
  open_[index].reset();
  while (oldest_open_ < open_.size() && !open_[oldest_open_]) ++oldest_open_;
  owes(--open_count_);
  if (open_count_ == 0) reply();
}

} // namespace dicegame::actors
