#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace dicegame {

/// Positions of any game, each as the same count of 16-bit numbers. Equal positions have equal keys.
struct position_keys {
  using key = std::span<const std::uint16_t>;

  position_keys(std::size_t count, std::size_t numbers_each)
      : width(numbers_each), numbers(count * numbers_each) {}

  std::size_t size() const { return numbers.size() / width; }
  key operator[](std::size_t index) const { return {&numbers[index * width], width}; }
  std::uint16_t* start_of(std::size_t index) { return &numbers[index * width]; }

  std::size_t width;
  std::vector<std::uint16_t> numbers;
};

/// The moves that a pure player has made, by position: a hash table with linear probing. Once it is full it
/// takes no more.
class answer_memory {
public:
  using answer = std::uint16_t; // the number of a move
  static constexpr answer unknown = 0xFFFF;

  answer_memory(std::size_t key_width, std::size_t most_bytes);

  answer recall(position_keys::key position) const { return cells_[slot_of(position)]; }
  void remember(position_keys::key position, answer chosen);
  void forget_all();

  std::size_t size() const { return size_; }
  std::size_t bytes() const { return cells_.size() * sizeof(std::uint16_t); }

private:
  /// The first cell of that position's slot, or of the vacant slot where it belongs.
  std::size_t slot_of(position_keys::key position) const;
  void double_slots();

  /// A slot has a cell for the answer, which is `unknown` if it is vacant, and then the key.
  std::size_t slot_width_;
  std::size_t most_bytes_;
  std::size_t slots_ = 64;
  std::size_t size_ = 0;
  std::vector<std::uint16_t> cells_;
};

} // namespace dicegame
