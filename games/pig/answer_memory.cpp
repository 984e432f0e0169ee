#include "games/pig/answer_memory.hpp"

#include <utility>

namespace dicegame::pig {
namespace {

auto parts_of(const positions& games, std::size_t lane) {
  return [first = games.turn_total() + lane, stride = games.stride()](std::size_t i) {
    return first[i * stride];
  };
}

} // namespace

answer_memory::answer_memory(std::size_t seats, std::size_t most_bytes)
    : width_(seats + 2), most_bytes_(most_bytes), cells_(slots_ * width_, vacant) {}

template <class Parts>
std::size_t answer_memory::find(Parts part) const {
  std::uint64_t hash = 0;
  for (std::size_t i = 1; i < width_; ++i)
    hash = (hash + static_cast<std::uint16_t>(part(i - 1))) * 0x9E37'79B9'7F4A'7C15;
  for (std::size_t slot = hash >> 36;; ++slot) {
    const std::size_t at = (slot & (slots_ - 1)) * width_;
    std::size_t same = 1;
    while (same < width_ && cells_[at + same] == part(same - 1)) ++same;
    if (same == width_ || cells_[at] == vacant) return at;
  }
}

template <class Parts>
void answer_memory::store(Parts part, std::int16_t chosen) {
  const std::size_t at = find(part);
  if (std::exchange(cells_[at], chosen) == vacant) ++size_;
  for (std::size_t i = 1; i < width_; ++i) cells_[at + i] = part(i - 1);
}

std::optional<move> answer_memory::recall(const positions& games, std::size_t lane) const {
  const std::int16_t chosen = cells_[find(parts_of(games, lane))];
  return chosen == vacant ? std::nullopt : std::optional{static_cast<move>(chosen)};
}

void answer_memory::remember(const positions& games, std::size_t lane, move chosen) {
  if (2 * size_ >= slots_) make_room();
  store(parts_of(games, lane), static_cast<std::int16_t>(chosen));
}

void answer_memory::make_room() {
  const bool can_grow = 2 * bytes() <= most_bytes_;
  if (can_grow) slots_ *= 2;
  const std::vector<std::int16_t> old = std::exchange(cells_, std::vector(slots_ * width_, vacant));
  size_ = 0;
  for (std::size_t at = 0; can_grow && at < old.size(); at += width_)
    if (old[at] != vacant) store([&](std::size_t i) { return old[at + 1 + i]; }, old[at]);
}

} // namespace dicegame::pig
