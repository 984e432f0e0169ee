#pragma once

#include "games/pig/positions.hpp"

#include <optional>

namespace dicegame::pig {

/// The moves that a pure player has made, by position. When it is full it forgets them all.
class answer_memory {
public:
  answer_memory(std::size_t seats, std::size_t most_bytes);

  std::optional<move> recall(const positions& games, std::size_t lane) const;
  void remember(const positions& games, std::size_t lane, move chosen);

  std::size_t size() const { return size_; }
  std::size_t bytes() const { return cells_.size() * sizeof(std::int16_t); }

private:
  // A slot is a move, then the turn total and the scores.
  static constexpr std::int16_t vacant = -1;

  /// The slot of that position, or the vacant one where it belongs. `part(i)` gives the position's numbers.
  template <class Parts>
  std::size_t find(Parts part) const;
  template <class Parts>
  void store(Parts part, std::int16_t chosen);
  void make_room();

  std::size_t width_;
  std::size_t most_bytes_;
  std::size_t slots_ = 64;
  std::size_t size_ = 0;
  std::vector<std::int16_t> cells_;
};

} // namespace dicegame::pig
