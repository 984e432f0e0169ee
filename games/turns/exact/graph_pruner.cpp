#include "games/turns/exact/graph_pruner.hpp"

namespace dicegame::turns {

void graph_pruner::append_pruned(const graph_list& graphs, std::size_t graph, const move_picker& pick,
                                 graph_list& out) {
  mark_reached(graphs, graph, pick);
  copy_reached(graphs, graph, out);
}

// Edges lead to earlier slots, so one pass from the root backwards finds all that is reached.
void graph_pruner::mark_reached(const graph_list& graphs, std::size_t graph, const move_picker& pick) {
  const std::size_t leaf_count = graphs.leaves_of(graph).size();
  const std::span nodes = graphs.nodes_of(graph);
  fates_.assign(leaf_count + nodes.size(), {});
  fates_.back().is_reached = true;
  edges_left_.resize(nodes.size());
  graph_list::offsets at = graphs.starts[graph + 1];
  for (std::size_t i = nodes.size(); i-- > 0;) {
    const graph_list::node& node = nodes[i];
    at.edge -= node.edge_count;
    at.chance -= node.chance_count();
    if (!fates_[leaf_count + i].is_reached) continue;

    edges_left left{at.edge, at.chance, node.edge_count};
    if (!node.is_chance_node()) {
      left.first_edge = pick({graphs.starts[graph].node + i, at.edge, at.edge + node.edge_count, node.picks});
      left.count = 1;
    }
    edges_left_[i] = left;
    for (const std::uint32_t target : std::span{&graphs.targets[left.first_edge], left.count})
      fates_[slot_of(target)].is_reached = true;
  }
}

void graph_pruner::copy_reached(const graph_list& graphs, std::size_t graph, graph_list& out) {
  const std::span leaves = graphs.leaves_of(graph);
  const std::span nodes = graphs.nodes_of(graph);
  std::uint32_t next_slot = 0;
  for (std::size_t i = 0; i < leaves.size(); ++i) {
    if (!fates_[i].is_reached) continue;
    fates_[i].new_slot = next_slot++;
    out.leaves.push_back(leaves[i]);
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    slot_fate& fate = fates_[leaves.size() + i];
    if (!fate.is_reached) continue;
    fate.new_slot = next_slot++;

    const edges_left left = edges_left_[i];
    const auto copy = [&](auto& to, const auto& array, std::size_t first) {
      to.insert(to.end(), &array[first], &array[first] + left.count);
    };
    out.nodes.emplace_back(nodes[i]).edge_count = left.count;
    for (const std::uint32_t target : std::span{&graphs.targets[left.first_edge], left.count})
      out.targets.push_back(fates_[slot_of(target)].new_slot | (target & new_turn_flag));
    if (nodes[i].is_chance_node()) copy(out.chances, graphs.chances, left.first_chance);
    if (!graphs.rewards.empty()) copy(out.rewards, graphs.rewards, left.first_edge);
  }
  out.finish_graph();
}

} // namespace dicegame::turns
