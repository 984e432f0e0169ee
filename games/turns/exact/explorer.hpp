#pragma once

#include "games/turns/exact/graph_builder.hpp"

namespace dicegame::turns {

/// The state in which a game starts.
std::vector<word> opening_of(const problem& given);

/// Generates the state space: it follows the rules from some positions to the kept ones that come next, and
/// returns the graph of each. A `graph_builder` does the search. The explorer asks the players for their
/// moves, and looks up the numbers of the leaves. It is for one thread, and only reads the sets it is given.
class explorer {
public:
  /// `worker` is passed on to the problem's `run_rules`. A solve has no `valued`.
  explorer(const problem& given, const state_set& kept, shape_table& shapes, int worker,
           const state_set* valued = nullptr);
  explorer(const explorer&) = delete;

  /// For the `advisor` and for reviews, after a solve. It gives the details of each node. It also stops at
  /// any position in `kept`, or in `valued`, which has those that are not kept but have been valued since. A
  /// leaf in `valued` has its number there, plus the size of `kept`.
  static explorer looking_ahead(const problem& given, const state_set& kept, const state_set& valued,
                                shape_table& shapes) {
    return {given, kept, shapes, 0, &valued};
  }

  exploration explore(std::span<const word* const> states);

private:
  /// The open questions for one seat.
  struct question_batch {
    struct asker {
      graph_builder* builder;
      std::uint32_t vertex;
    };

    detail::turn_questions questions;
    std::vector<asker> askers; // of each question
  };

  void build_graphs(std::span<const word* const> states, exploration& found);
  void grow_fully(std::span<graph_builder> builders);
  std::vector<question_batch> grow_until_questions(std::span<graph_builder> builders);
  void ask(int seat, question_batch batch) const;
  void number_known_leaves(exploration& found) const;

  builder_context context_;
  int worker_;
  std::vector<graph_builder> builders_;
};

} // namespace dicegame::turns
