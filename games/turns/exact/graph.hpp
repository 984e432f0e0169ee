// The graph of a kept position: all that can happen from there until play reaches a kept position or ends.
//
// Its *nodes* are the positions on the way, its *edges* are their moves and throws, and its *leaves* are
// where it stops. It has no cycle. Leaves and nodes are numbered together as its *slots*, the leaves first,
// so that each edge leads to an earlier slot. The last slot is the *root*, the kept position itself. One pass
// over the slots in order therefore values the root from the values of the leaves.
#pragma once

#include "base/limits.hpp"
#include "games/column.hpp"
#include "games/turns/exact/problem.hpp"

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

// An edge is stored as its target: the slot that it leads to, and `new_turn_flag` if a turn starts there.

inline constexpr std::uint32_t new_turn_flag = 1U << 31;

constexpr std::uint32_t slot_of(std::uint32_t target) {
  return target & ~new_turn_flag;
}

/// 1 or 0.
constexpr std::uint32_t turns_started_at(std::uint32_t target) {
  return target / new_turn_flag;
}

/// The roundings that a term of a mean is allowed beside those of the sum: one for its reward or its share of
/// a win, one for the outward rounding itself, and six for working out its chance. That takes one for each
/// `roll` in the step, two for each `pick` or handful, and up to three for each `pool`. A step that needs
/// more than six is not covered in the worst case.
inline constexpr std::uint32_t roundings_in_chance = 8;

/// Several graphs, stored end to end in shared arrays. A node or an edge is known by its index in those.
struct graph_list {
  struct node {
    std::uint32_t edge_count;     // its edges follow those of the node before it
    std::uint32_t roundings : 30; // how many may lie between the value worked out for it and the true one
    policy picks : 2;             // never `is_asked`: once a seat has answered, only that move is left

    /// A chance node is a throw, or a move that is random, forced or answered. Its edges have chances. At
    /// any other node the solver picks the move.
    bool is_chance_node() const { return picks == policy::at_random; }
    std::uint32_t chance_count() const { return is_chance_node() ? edge_count : 0; }
  };

  /// An index into each of the arrays.
  struct offsets {
    std::uint32_t leaf = 0;
    std::uint32_t node = 0;
    std::uint32_t edge = 0;
    std::uint32_t chance = 0;
  };

  std::size_t bytes() const;
  std::span<const std::uint32_t> leaves_of(std::size_t graph) const {
    return {leaves.data() + starts[graph].leaf, leaves.data() + starts[graph + 1].leaf};
  }

  std::span<const node> nodes_of(std::size_t graph) const {
    return {nodes.data() + starts[graph].node, nodes.data() + starts[graph + 1].node};
  }

  /// Makes a graph of all that has been added to the arrays since the last one.
  void finish_graph();
  void append(const graph_list& from, std::size_t graph);
  /// Adds a graph that leads straight to an ending.
  void append_ending(ending end, bool has_rewards);

  std::vector<offsets> starts{1}; // of each graph, and then the end of the last
  std::vector<std::uint32_t> leaves;
  std::vector<node> nodes;
  column<std::uint32_t> targets; // of each edge
  column<double> chances;        // of each edge of a chance node
  column<int> rewards;           // of each edge, if the problem `has_rewards`
};

/// A node at which the solver picks the move.
struct choice_node {
  std::size_t node;
  std::size_t first_edge;
  std::size_t end_edge;
  policy picks;

  /// Whether its seat maximises or minimises that objective.
  policy policy_for(const objective& wanted) const {
    if (wanted.is_contested()) return picks;
    return wanted.what == objective::kind::points ? policy::maximises : policy::minimises;
  }
};

/// Returns the edge that is taken.
using move_picker = std::function<std::size_t(const choice_node&)>;

/// A flag for each edge of a `graph_list`.
using move_set = std::vector<bool>;

/// The first edge of that choice which is in the set. There must be one.
inline std::size_t first_move(const choice_node& at, const move_set& among) {
  std::size_t edge = at.first_edge;
  while (!among[edge]) ++edge;
  return edge;
}

/// A kept position, and where its graph is stored.
struct kept_graph {
  std::uint32_t position;
  std::uint32_t graph;
  const graph_list* graphs;

  std::span<const std::uint32_t> leaves() const { return graphs->leaves_of(graph); }
};

} // namespace dicegame::turns
