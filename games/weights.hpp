// A loaded die or a table of outcomes is a fair die with a side for each unit of weight.
#pragma once

#include <dicegame/dice.hpp>

#include <span>
#include <vector>

namespace dicegame {

/// Scaled by the least power of ten that makes them all whole. Throws bad_input if they total too much then.
std::vector<int> whole_weights(std::span<const double> weights);

/// For a die with 32-bit words: the sides, counted from 0, that `dice(key, game)` takes from one block.
inline detail::block sides_in_block(std::uint64_t key, std::uint64_t game, std::uint32_t number,
                                    const detail::die_shape& shape) {
  detail::block words = detail::philox(key, game, number, 0);
  for (std::size_t i = 0; i < words.size(); ++i) {
    for (std::uint32_t attempt = 1; words[i] * shape.sides < shape.surplus; ++attempt)
      words[i] = detail::philox(key, game, number, attempt)[i];
    words[i] = std::uint64_t{words[i]} * shape.sides >> 32;
  }
  return words;
}

} // namespace dicegame
