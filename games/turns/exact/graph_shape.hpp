#pragma once

#include "games/column.hpp"
#include "games/turns/exact/problem.hpp"

#include <atomic>
#include <mutex>
#include <unordered_map>

namespace dicegame::turns {

/// The roundings that a term of a mean is allowed beside those of the sum: one for its reward, its turn or
/// its share of a win, one for the outward rounding itself, and six for working out its chance. That takes
/// one for each `roll` in the step, two for each `pick` or handful, and up to three for each `pool`. A step
/// that needs more than six is not covered in the worst case.
inline constexpr std::uint32_t roundings_in_chance = 8;

std::size_t bytes_in(const auto&... arrays) {
  return (std::span{arrays}.size_bytes() + ...);
}

/// All of a graph, but for which positions its leaves are. graph.hpp explains the terms.
struct graph_shape {
  struct leaf {
    bool operator==(const leaf&) const = default;

    std::uint32_t slot;
    bool starts_turn;
  };

  struct node {
    /// A chance node is a throw, or a move that is random, forced or answered. Its edges have chances. At
    /// any other node the solver picks the move.
    bool is_chance_node() const { return picks == policy::at_random; }
    std::uint32_t end_edge() const { return first_edge + edge_count; }
    /// Whether the seat that picks the move maximises or minimises that objective.
    policy policy_for(const objective& wanted) const {
      if (wanted.is_contested()) return picks;
      return wanted.what == objective::kind::points ? policy::maximises : policy::minimises;
    }
    bool operator==(const node&) const = default;

    std::uint32_t slot = 0;
    std::uint32_t first_edge = 0;
    std::uint32_t edge_count = 0;
    std::uint32_t first_chance = 0;
    std::uint32_t roundings = 1;      // of a chance node: how many a term of its mean can have been through
    policy picks = policy::at_random; // never `is_asked`: once a seat has answered, only that move is left
    bool starts_turn = false;         // only in a round with secrets; elsewhere a turn starts at a leaf
  };

  std::size_t slots() const { return leaves.size() + nodes.size(); }
  const node& root() const { return nodes.back(); }
  std::span<const double> chances_of(const node& from) const {
    return {chances.data() + from.first_chance, from.edge_count};
  }

  /// New edges are left unset.
  void resize_edges(std::size_t edge_count, std::size_t chance_count, bool has_rewards);
  /// Keeps its memory.
  void clear();
  std::size_t bytes() const;
  /// A large shape seldom comes twice, and would take long to look up.
  bool is_worth_sharing() const;
  bool operator==(const graph_shape&) const = default;

  std::vector<leaf> leaves;
  std::vector<node> nodes;       // each after all that it leads to
  column<std::uint32_t> targets; // of each edge: the slot that it leads to
  column<double> chances;        // of each edge of a chance node
  column<int> rewards;           // of each edge, if the problem `has_rewards`
};

using shared_shape = std::shared_ptr<const graph_shape>;

/// Keeps one copy of each shape that is worth sharing, which is called hash consing. The millions of
/// positions of a board game have only thousands of shapes.
class shape_table {
public:
  /// Returns a shape that is equal to that one. Safe on any thread.
  shared_shape share(const graph_shape& wanted);

  // These are for when no one is sharing.
  /// Drops the shapes that no graph has. It waits until the table has doubled, so it can be called often.
  void forget_unused();
  std::size_t bytes() const { return bytes_; }

private:
  struct shard {
    std::mutex mutex;
    std::unordered_multimap<std::uint64_t, shared_shape> by_hash;
  };

  std::array<shard, 64> shards_; // so that threads seldom wait for each other
  std::atomic<std::size_t> bytes_ = 0;
  std::size_t bytes_last_in_use_ = 0;
};

} // namespace dicegame::turns
