// The network that estimates what a position is worth. It sees only the position's bytes.
#pragma once

#include "games/column.hpp"
#include "games/turns/learned/game_model.hpp"
#include "games/turns/learned/kernels.hpp"

namespace dicegame::turns {

inline constexpr std::size_t first_units = 128;
inline constexpr std::size_t second_units = 32;
inline constexpr std::size_t output_units = floats_in_line;
static_assert(output_units >= most_figures);

/// The layers after the first. The last row of each matrix is its biases.
struct upper_layers {
  column<float> second = column<float>((first_units + 1) * second_units, 0.0F);
  column<float> output = column<float>((second_units + 1) * output_units, 0.0F);
  std::uint32_t figures = 0;
  /// Multiplies the outputs. It is 0 if the figures are chances, which a softmax then makes add up to 1.
  float scale = 0;
};

/// One pass through the upper layers, with what it takes to learn from it.
struct activations {
  /// Fill in `first_sums` before it is called.
  worth pass_through(const upper_layers& layers);

  alignas(64) std::array<float, first_units> first_sums;
  // The units that are active, and then the bias.
  input_list<first_units + 1> first_active;
  input_list<second_units + 1> second_active;
};

/// A first layer as it is used in play. All that it makes of one byte is folded into one row for each value
/// of that byte, and a byte that is 0 costs nothing.
struct folded_layer {
  struct byte_rows {
    std::uint32_t place;   // in the position
    std::uint32_t first;   // the row of the value 1
    std::uint32_t highest; // of the values that it has learnt from, which stands for any higher one
  };

  std::vector<byte_rows> bytes;
  column<float> weights = column<float>(first_units, 0.0F); // its first row is the biases
};

/// Most of a state means something else for each mover, so each has a first layer of its own. The layers
/// above are shared, since their figures start with the mover's. Safe on any thread.
struct value_network {
  /// As `game_model::seen_by` that mover.
  worth estimate(const word* position, int mover) const;
  std::size_t weights() const;

  std::vector<folded_layer> first; // by seat
  upper_layers upper;
};

inline constexpr std::size_t most_position_bytes =
    limits::state_bytes + limits::turn_game_seats * sizeof(int);

} // namespace dicegame::turns
