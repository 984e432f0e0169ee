#include "games/turns/exact/graph.hpp"

namespace dicegame::turns {

std::size_t graph_list::bytes() const {
  const auto of = [](const auto&... arrays) { return ((arrays.capacity() * sizeof(arrays[0])) + ...); };
  return sizeof *this + of(starts, leaves, nodes, targets, chances, rewards);
}

void graph_list::finish_graph() {
  const auto size_of = [](const auto& array) { return static_cast<std::uint32_t>(array.size()); };
  starts.push_back({size_of(leaves), size_of(nodes), size_of(targets), size_of(chances)});
}

void graph_list::append(const graph_list& from, std::size_t graph) {
  const auto copy = [](auto& to, const auto& array, std::uint32_t first, std::uint32_t end) {
    to.insert(to.end(), array.begin() + first, array.begin() + end);
  };
  const offsets first = from.starts[graph];
  const offsets end = from.starts[graph + 1];
  copy(leaves, from.leaves, first.leaf, end.leaf);
  copy(nodes, from.nodes, first.node, end.node);
  copy(targets, from.targets, first.edge, end.edge);
  copy(chances, from.chances, first.chance, end.chance);
  if (!from.rewards.empty()) copy(rewards, from.rewards, first.edge, end.edge);
  finish_graph();
}

void graph_list::append_ending(ending end, bool has_rewards) {
  leaves.push_back(leaf_for(end));
  nodes.push_back(node{.edge_count = 1, .roundings = 1, .picks = policy::at_random});
  targets.push_back(0);
  chances.push_back(1);
  if (has_rewards) rewards.push_back(0);
  finish_graph();
}

} // namespace dicegame::turns
