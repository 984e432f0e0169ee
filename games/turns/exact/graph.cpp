#include "games/turns/exact/graph.hpp"

namespace dicegame::turns {

void graph_list::finish_graph(shared_shape shape) {
  shapes_.push_back(std::move(shape));
  first_leaves_.push_back(leaves.size());
}

void graph_list::append_ending(ending end, bool has_rewards, shape_table& shapes) {
  leaves.push_back(leaf_for(end));
  finish_graph(shapes.share({.leaves = {{.slot = 0, .starts_turn = false}},
                             .nodes = {{.slot = 1, .edge_count = 1}},
                             .targets = {0},
                             .chances = {1},
                             .rewards = column<int>(has_rewards ? 1 : 0, 0)}));
}

void graph_list::shrink_to_fit() {
  leaves.shrink_to_fit();
  shapes_.shrink_to_fit();
  first_leaves_.shrink_to_fit();
}

std::size_t graph_list::bytes() const {
  std::size_t sum = sizeof *this + bytes_in(leaves, shapes_, first_leaves_);
  for (const shared_shape& each : shapes_) sum += each->is_worth_sharing() ? 0 : each->bytes();
  return sum;
}

} // namespace dicegame::turns
