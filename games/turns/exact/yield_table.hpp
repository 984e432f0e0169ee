#pragma once

#include "games/turns/notes.hpp"

#include <dicegame/detail/turn_game.hpp>

#include <mutex>

namespace dicegame::turns {

/// A *yield* is a row of amounts: the payoffs of an ending, with a column for each seat, or the notes of a
/// step, with a column for each note. Few of them differ, so a graph holds only their numbers. Number 0 is
/// all zeros.
///
/// Explorers add to it side by side, so a yield's number depends on their timing. No value may depend on it.
class yield_table {
public:
  // These two are safe on any thread. The second throws clashing_notes.
  std::uint32_t number_of(std::vector<int> amounts);
  std::uint32_t number_of(const note_sums& noted);

  // These are for when no one is adding.
  /// An estimate, which allows for a copy of each yield in that many observers.
  std::size_t bytes(std::size_t observers) const;
  int amount(std::uint32_t yield, std::size_t column) const {
    const std::vector<int>& row = rows_[yield];
    return column < row.size() ? row[column] : 0;
  }
  /// By column.
  const std::vector<measure>& notes() const { return notes_; }
  /// The numbers of those that were asked for, among which 0 may be missing.
  std::vector<std::uint32_t> numbers_met() const;

private:
  std::uint32_t find_or_add(std::vector<int> amounts);

  std::mutex mutex_;
  std::vector<std::vector<int>> rows_{1}; // without trailing zeros
  std::map<std::vector<int>, std::uint32_t> numbers_;
  std::vector<measure> notes_;
};

/// Finds the yield of notes that each step has, for one explorer.
class step_observer {
public:
  explicit step_observer(std::size_t seats) : sheet_(seats, 1) {}

  /// Throws what the rules throw.
  std::uint32_t yield_of(const detail::turn_game& game, const std::byte* before, const std::byte* after,
                         yield_table& yields);

private:
  note_sheet sheet_;
  std::vector<int> sums_;                           // of the sheet's columns, end to end
  std::map<std::vector<int>, std::uint32_t> known_; // which spares the table's lock
};

} // namespace dicegame::turns
