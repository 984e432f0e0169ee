#pragma once

#include "games/turns/exact/explorer.hpp"
#include "games/turns/exact/graph_valuer.hpp"

namespace dicegame::turns {

struct solved_game {
  std::shared_ptr<const problem> given;
  std::shared_ptr<const solution> found;
};

/// Values any position of a solved game, by an expectiminimax search as far as the kept positions. It
/// remembers the positions that it has valued, as a transposition table does. It is for one thread at a time.
class advisor {
public:
  explicit advisor(solved_game game);
  advisor(const advisor&) = delete;

  const problem& given() const { return *game_.given; }

  /// Whether that kind of objective is among the ranked ones.
  bool ranks_moves_by(objective::kind what) const { return rank_of(what) < ranked_.size(); }

  // These two are for a position in which a seat that maximises or minimises has a choice.

  /// What each legal move is worth, in their order, for one of the ranked objectives.
  std::vector<double> values_of_moves(const std::byte* state, objective::kind what);
  std::vector<detail::move_index> moves_best_first(const std::byte* state);

  detail::move_index best_move(const std::byte* state) { return decisions_[number_of(state)].move; }
  /// For the problem's first objective.
  double value_of(const std::byte* state) { return first_objective_at(number_of(state)); }
  /// Turns a value of that objective, which in a duel is the first team's, into that seat's own.
  double worth_to(int seat, double value) const;

  /// The move is `no_move` if it is picked at random. The value is that of `value_of`.
  using choice_visitor = std::function<void(const std::byte* state, detail::move_index move, double value)>;

  /// Visits once each position in which that seat has a choice.
  void visit_choices(int seat, const choice_visitor& visit);

private:
  struct decision {
    int chooser;
    detail::move_index move;
  };

  std::size_t bytes() const {
    return valued_.bytes() + decisions_.size() * sizeof(decision) + values_.size() * sizeof(bounds);
  }
  std::size_t rank_of(objective::kind what) const;
  double first_objective_at(std::uint32_t number) const;
  void forget_if_full();
  const word* in_words(const std::byte* state);
  std::uint32_t number_of(const std::byte* state);
  void look_from(const word* state);
  void evaluate(std::size_t rank);
  detail::move_index move_at(const graph_shape::node& at, const exploration::node_details& details) const;
  const graph_shape& shape_ahead() const { return *ahead_[0].shape; }

  solved_game game_;
  std::vector<objective> ranked_;

  // The positions that have been valued.
  state_set valued_;
  std::vector<decision> decisions_; // one for each
  std::vector<bounds> values_;      // a row for each, with a value for each ranked objective

  // The last look ahead.
  shape_table shapes_;
  explorer explorer_;
  graph_list ahead_;                  // its one graph
  std::vector<graph_valuer> valuers_; // by rank
  move_set good_moves_;               // those that all the ranked objectives leave tied, if there are several
  std::vector<word> padded_state_;
};

} // namespace dicegame::turns
