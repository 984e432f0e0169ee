#include "games/turns/learned/network.hpp"

namespace dicegame::turns {
namespace {

/// Close to e to that power, which must be 0 or less. A library's `exp` may round otherwise on another
/// machine.
double exponential(double power) {
  constexpr int squarings = 6;
  const double root = std::max(power, -60.0) / (1 << squarings);
  double result = 1 + root + root * root / 2;
  for (int i = 0; i < squarings; ++i) result *= result;
  return result;
}

void rectify(std::span<const float> sums, auto& active) {
  active.count = list_positive(sums, active.rows.data(), active.values.data());
  active.add(sums.size(), 1);
}

} // namespace

worth activations::pass_through(const upper_layers& layers) {
  alignas(64) std::array<float, second_units> second_sums;
  alignas(64) std::array<float, output_units> outputs;
  rectify(first_sums, first_active);
  multiply(first_active, layers.second.data(), second_sums);
  rectify(second_sums, second_active);
  multiply(second_active, layers.output.data(), outputs);

  worth figures{};
  if (layers.scale != 0) {
    for (std::size_t i = 0; i < layers.figures; ++i) figures[i] = layers.scale * outputs[i];
    return figures;
  }
  const float largest = std::ranges::max(std::span{outputs}.first(layers.figures));
  double sum = 0;
  for (std::size_t i = 0; i < layers.figures; ++i) {
    figures[i] = exponential(outputs[i] - largest);
    sum += figures[i];
  }
  for (std::size_t i = 0; i < layers.figures; ++i) figures[i] /= sum;
  return figures;
}

worth value_network::estimate(const word* position, int mover) const {
  input_list<most_position_bytes + 1> inputs;
  inputs.add(0, 1);
  for (const folded_layer::byte_rows& each : first[mover].bytes) {
    const auto value = std::min(std::to_integer<std::uint32_t>(state_in(position)[each.place]), each.highest);
    inputs.add(each.first + value - 1, 1);
    inputs.count -= value == 0 ? 1 : 0; // a branch here would be hard to predict
  }
  activations pass;
  multiply(inputs, first[mover].weights.data(), pass.first_sums);
  return pass.pass_through(upper);
}

std::size_t value_network::weights() const {
  std::size_t count = upper.second.size() + upper.output.size();
  for (const folded_layer& each : first) count += each.weights.size();
  return count;
}

} // namespace dicegame::turns
