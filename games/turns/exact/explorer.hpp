#pragma once

#include "games/turns/exact/graph.hpp"

namespace dicegame::turns {

/// The graphs of some positions.
struct exploration {
  /// The position of a node.
  struct inner_position {
    std::uint32_t slot;
    std::uint32_t first_edge;
    int chooser;               // -1 unless a seat has two moves or more
    detail::move_index answer; // if it was asked
  };

  graph_list graphs;
  std::uint64_t outcomes = 0;

  // The leaves whose positions were not known. Their numbers are still to be filled in.
  std::vector<std::uint32_t> new_leaves;
  std::vector<word> new_states;
  void keep_new_leaves(state_set& kept);

  // Only once the game is solved.
  std::vector<inner_position> inner; // by node
  std::vector<word> inner_states;
};

std::vector<word> opening_of(const problem& given);

/// Follows the rules from a position to the kept ones that come next. A cycle on the way is cut, by keeping
/// one of its positions too. It is for one thread.
class explorer {
public:
  /// Once the game is solved, it also stops at positions that are `valued`. Their numbers follow the known
  /// ones.
  explorer(const problem& given, const state_set& known, int worker, const state_set* valued = nullptr);
  ~explorer();
  explorer(explorer&&) noexcept;

  exploration explore(std::span<const word* const> states);

private:
  class draft;

  std::uint32_t number_of(const word* state) const;
  void fill_in_known_leaves(exploration& found) const;
  /// False once no draft has a question left.
  bool grow_and_ask(std::span<draft> drafts);

  const problem& given_;
  const state_set& known_;
  int worker_;
  const state_set* valued_;
  std::vector<draft> drafts_;
  std::size_t draft_bytes_ = 0;
  detail::successors next_;
};

} // namespace dicegame::turns
