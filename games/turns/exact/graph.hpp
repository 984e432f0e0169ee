// The graph of a kept position: all that can happen from there until play reaches a kept position or ends.
//
// Its *nodes* are the positions on the way, its *edges* are their moves and throws, and its *leaves* are
// where it stops. It has no cycle. Leaves and nodes are numbered together as its *slots*. The last node is
// the *root*, the kept position itself. One pass over the nodes in order values the root from the values of
// the leaves.
#pragma once

#include "base/limits.hpp"
#include "games/turns/exact/graph_shape.hpp"

namespace dicegame::turns {

// A leaf is one number: either that of a kept position, or `ending_flag` with an ending's payoffs and
// winners.

inline constexpr std::uint32_t ending_flag = 1U << 31;
inline constexpr int bits_of_winners = std::bit_width(ending::never);
static_assert(limits::different_payoffs << bits_of_winners <= ending_flag);

constexpr std::uint32_t leaf_for(ending end) {
  return ending_flag | end.payoffs << bits_of_winners | end.winners;
}

constexpr bool is_ending(std::uint32_t leaf) {
  return (leaf & ending_flag) != 0;
}

constexpr ending ending_at(std::uint32_t leaf) {
  return {leaf & ((1U << bits_of_winners) - 1), (leaf & ~ending_flag) >> bits_of_winners};
}

/// It lasts as long as its list stays as it is.
struct graph_view {
  const shared_shape& shape;
  std::span<const std::uint32_t> leaves; // in the order of the shape's
};

/// Several graphs, whose leaves lie end to end.
class graph_list {
public:
  graph_view operator[](std::size_t graph) const {
    return {shapes_[graph], {leaves.data() + first_leaves_[graph], leaves.data() + first_leaves_[graph + 1]}};
  }

  /// Makes a graph of the leaves that have been added since the last one.
  void finish_graph(shared_shape shape);
  /// Adds a graph that leads straight to an ending.
  void append_ending(ending end, bool has_rewards, shape_table& shapes);
  void shrink_to_fit();
  /// Without the shapes that are worth sharing, which their `shape_table` counts.
  std::size_t bytes() const;

  std::vector<std::uint32_t> leaves;

private:
  std::vector<shared_shape> shapes_;
  std::vector<std::uint32_t> first_leaves_{0}; // of each graph, and then the end of the last
};

/// Returns the edge that is taken at a node which is no chance node.
using move_picker = std::function<std::size_t(const graph_shape::node&)>;

/// Fills in the chance that play passes through each slot. `pick` is called as a `move_picker` is.
void find_chances_of_slots(const graph_shape& shape, const auto& pick, std::vector<double>& reached) {
  reached.assign(shape.slots(), 0);
  reached[shape.root().slot] = 1;
  for (std::size_t i = shape.nodes.size(); i-- > 0;) {
    const graph_shape::node& at = shape.nodes[i];
    const double arriving = reached[at.slot];
    if (arriving == 0) continue;
    if (!at.is_chance_node()) {
      reached[shape.targets[pick(at)]] += arriving;
      continue;
    }
    const std::uint32_t* target = &shape.targets[at.first_edge];
    for (const double chance : shape.chances_of(at)) reached[*target++] += arriving * chance;
  }
}

/// A flag for each edge of a graph.
using move_set = std::vector<bool>;

/// The first edge of that choice which is in the set. There must be one.
inline std::size_t first_move(const graph_shape::node& at, const move_set& among) {
  std::size_t edge = at.first_edge;
  while (!among[edge]) ++edge;
  return edge;
}

} // namespace dicegame::turns
