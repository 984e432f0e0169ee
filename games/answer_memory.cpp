#include "games/answer_memory.hpp"

#include "base/golden_ratio.hpp"

#include <algorithm>
#include <utility>

namespace dicegame {

answer_memory::answer_memory(std::size_t key_width, std::size_t most_bytes)
    : slot_width_(1 + key_width), most_bytes_(most_bytes), cells_(slots_ * slot_width_, unknown) {}

std::size_t answer_memory::slot_of(position_keys::key position) const {
  std::uint64_t hash = 0;
  for (const std::uint16_t number : position) hash = (hash + number) * golden_ratio;
  for (std::size_t slot = hash >> 36;; ++slot) {
    const std::size_t first = (slot & (slots_ - 1)) * slot_width_;
    // Not std::equal, whose call of memcmp costs more than comparing a short key.
    if (cells_[first] == unknown ||
        std::mismatch(position.begin(), position.end(), &cells_[first + 1]).first == position.end())
      return first;
  }
}

void answer_memory::remember(position_keys::key position, answer chosen) {
  if (2 * size_ >= slots_) {
    if (2 * bytes() > most_bytes_) return;
    double_slots();
  }
  const std::size_t first = slot_of(position);
  if (cells_[first] == unknown) ++size_;
  cells_[first] = chosen;
  std::ranges::copy(position, &cells_[first + 1]);
}

void answer_memory::forget_all() {
  std::ranges::fill(cells_, unknown);
  size_ = 0;
}

void answer_memory::double_slots() {
  slots_ *= 2;
  size_ = 0;
  const std::vector<std::uint16_t> old = std::exchange(cells_, std::vector(slots_ * slot_width_, unknown));
  for (std::size_t first = 0; first < old.size(); first += slot_width_)
    if (old[first] != unknown) remember({&old[first + 1], slot_width_ - 1}, old[first]);
}

} // namespace dicegame
