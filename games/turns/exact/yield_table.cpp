#include "games/turns/exact/yield_table.hpp"

#include <algorithm>

namespace dicegame::turns {

std::uint32_t yield_table::number_of(std::vector<int> amounts) {
  const std::lock_guard lock{mutex_};
  return find_or_add(std::move(amounts));
}

std::uint32_t yield_table::number_of(const note_sums& noted) {
  const std::lock_guard lock{mutex_};
  std::vector<int> amounts(notes_.size() + noted.size());
  for (const auto& [note, amount] : noted) {
    const std::size_t column = std::ranges::find(notes_, note) - notes_.begin();
    if (column == notes_.size()) {
      notes_.push_back(note);
      require_fit_names(notes_);
    }
    amounts[column] = amount;
  }
  return find_or_add(std::move(amounts));
}

std::size_t yield_table::bytes(std::size_t observers) const {
  constexpr std::size_t bytes_to_hold_row = 96;
  const std::size_t columns = std::max<std::size_t>(notes_.size(), limits::turn_game_seats);
  return rows_.size() * (2 + observers) * (bytes_to_hold_row + columns * sizeof(int));
}

std::vector<std::uint32_t> yield_table::numbers_met() const {
  std::vector<std::uint32_t> all;
  all.reserve(numbers_.size());
  for (const auto& [amounts, number] : numbers_) all.push_back(number);
  return all;
}

std::uint32_t yield_table::find_or_add(std::vector<int> amounts) {
  while (!amounts.empty() && amounts.back() == 0) amounts.pop_back();
  const auto [found, is_new] = numbers_.try_emplace(amounts, amounts.empty() ? 0 : rows_.size());
  if (is_new && !amounts.empty()) rows_.push_back(std::move(amounts));
  return found->second;
}

std::uint32_t step_observer::yield_of(const detail::turn_game& game, const std::byte* before,
                                      const std::byte* after, yield_table& yields) {
  note_taker note{sheet_, 0};
  game.observe(before, after, note);
  sums_.clear();
  for (const detail::note_book::column& each : sheet_.columns)
    sums_.insert(sums_.end(), each.sums.begin(), each.sums.end());
  const auto [found, is_new] = known_.try_emplace(sums_);
  if (is_new) found->second = yields.number_of(sheet_.take(0));
  for (detail::note_book::column& each : sheet_.columns) std::ranges::fill(each.sums, 0);
  return found->second;
}

} // namespace dicegame::turns
