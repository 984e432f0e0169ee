#include "games/turns/learned/trainer.hpp"

#include "games/turns/free_players.hpp"

namespace dicegame::turns {
namespace {

constexpr std::size_t minibatch = 64;
// The weights start at random, within this much of 0.
constexpr float reach_of_first_weights = 0.1F;
constexpr float reach_of_upper_weights = 0.15F;

/// The slopes of the error by some units' sums, both as a row and as a list of those that are not 0.
template <std::size_t Units>
struct unit_slopes {
  void set(std::uint32_t unit, float slope) {
    row[unit] = slope;
    list.add(unit, slope);
  }

  /// Takes the slopes of the layer above back through its weights. A unit that was not active has none.
  unit_slopes(const auto& above, const column<float>& transposed, sparse_inputs active_and_bias) {
    alignas(64) std::array<float, Units> of_all;
    multiply(above.list, transposed.data(), of_all);
    for (const std::uint32_t unit : std::span{active_and_bias.rows, active_and_bias.count - 1})
      set(unit, of_all[unit]);
  }
  unit_slopes() = default;

  alignas(64) std::array<float, Units> row{};
  input_list<Units> list;
};

void transpose(const column<float>& weights, std::size_t inputs, std::size_t outputs,
               column<float>& transposed) {
  transposed.resize(inputs * outputs);
  for (std::size_t output = 0; output < outputs; ++output)
    for (std::size_t each = 0; each < inputs; ++each)
      transposed[output * inputs + each] = weights[each * outputs + output];
}

} // namespace

void trainer::layer_state::resize(std::size_t size) {
  for (column<float>* each : {&gradient, &mean, &mean_square}) each->resize(size, 0);
}

const column<float>& trainer::layer_state::updated_average(const column<float>& weights) {
  constexpr float share_of_newest = 0.1F;
  average.insert(average.end(), weights.begin() + std::ssize(average), weights.end());
  for (std::size_t i = 0; i < average.size(); ++i) average[i] += share_of_newest * (weights[i] - average[i]);
  return average;
}

void trainer::layer_state::take_step(column<float>& weights, std::size_t first, std::size_t count,
                                     float rate) {
  take_adam_step({&weights[first], &gradient[first], &mean[first], &mean_square[first]}, count, rate);
}

trainer::trainer(const game_model& model, const state_set& samples, float scale, detail::random_stream luck)
    : luck_(luck), first_(model.rules().seats, {feature_map{samples}}) {
  upper_.figures = model.figures();
  upper_.scale = scale;
  for (std::size_t i = 0; i < first_units * second_units; ++i)
    upper_.second[i] = random_weight(reach_of_upper_weights);
  for (std::size_t i = 0; i < second_units * output_units; ++i)
    upper_.output[i] = random_weight(reach_of_upper_weights);
  of_second_.resize(upper_.second.size());
  of_output_.resize(upper_.output.size());
  transpose_upper_layers();
  for (first_layer& each : first_) add_new_rows(each);
}

float trainer::random_weight(float reach) {
  return reach * static_cast<float>(2 * fraction_from(luck_) - 1);
}

void trainer::meet(const word* position, int mover) {
  first_[mover].features.make_room_for(position);
  add_new_rows(first_[mover]);
}

void trainer::add_new_rows(first_layer& layer) {
  for (std::size_t row = layer.is_row_used.size(); row < layer.features.rows(); ++row)
    for (std::size_t unit = 0; unit < first_units; ++unit)
      layer.weights.push_back(
          row == 0 || layer.features.is_row_of_case(row) ? 0 : random_weight(reach_of_first_weights));
  layer.state.resize(layer.weights.size());
  layer.is_row_used.resize(layer.features.rows());
}

// The error is cross-entropy for chances, and else the square. By the output's sum, the slope of either is
// the estimate less the target.
std::size_t trainer::teach(const word* position, int mover, const float* target, float rate) {
  first_layer& own = first_[mover];
  feature_list inputs;
  own.features.list_inputs(position, inputs);
  activations pass;
  multiply(inputs, own.weights.data(), pass.first_sums);
  const worth estimate = pass.pass_through(upper_);

  unit_slopes<output_units> output;
  for (std::uint32_t i = 0; i < upper_.figures; ++i)
    output.set(i, (static_cast<float>(estimate[i]) - target[i]) / (upper_.scale != 0 ? upper_.scale : 1));
  const unit_slopes<second_units> second{output, of_output_.transposed, pass.second_active};
  const unit_slopes<first_units> first{second, of_second_.transposed, pass.first_active};
  add_outer_product(pass.second_active, output.row, of_output_.gradient.data());
  add_outer_product(pass.first_active, second.row, of_second_.gradient.data());
  add_outer_product(inputs, first.row, own.state.gradient.data());

  for (const std::uint32_t row : std::span{inputs.rows}.first(inputs.count))
    if (std::exchange(own.is_row_used[row], 1) == 0) own.rows_used.push_back(row);
  if (++taught_ % minibatch == 0) take_step(rate);
  return inputs.count;
}

void trainer::take_step(float rate) {
  for (first_layer& each : first_) {
    for (const std::uint32_t row : each.rows_used) {
      each.state.take_step(each.weights, row * first_units, first_units, rate);
      each.is_row_used[row] = 0;
    }
    each.rows_used.clear();
  }
  of_second_.take_step(upper_.second, 0, upper_.second.size(), rate);
  of_output_.take_step(upper_.output, 0, upper_.output.size(), rate);
  transpose_upper_layers();
}

void trainer::transpose_upper_layers() {
  transpose(upper_.second, first_units, second_units, of_second_.transposed);
  transpose(upper_.output, second_units, output_units, of_output_.transposed);
}

void trainer::fold_into(value_network& folded) {
  folded.first.resize(first_.size());
  for (std::size_t seat = 0; seat < first_.size(); ++seat)
    first_[seat].features.fold(first_[seat].state.updated_average(first_[seat].weights).data(),
                               folded.first[seat]);
  folded.upper = {of_second_.updated_average(upper_.second), of_output_.updated_average(upper_.output),
                  upper_.figures, upper_.scale};
}

} // namespace dicegame::turns
