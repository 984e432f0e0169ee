#pragma once

#include "games/turns/exact/explorer.hpp"

namespace dicegame::turns {

struct solved_game {
  std::shared_ptr<const problem> given;
  std::shared_ptr<const solution> found;
};

/// Values the choices of a solved game, by looking ahead to its kept positions. A value is of its first
/// objective, unless another objective is named. It is for one thread at a time.
class advisor {
public:
  explicit advisor(solved_game game);
  advisor(const advisor&) = delete;

  const problem& given() const { return *game_.given; }

  bool ranks_moves_by(objective::kind what) const { return place_of(what) < objectives_.size(); }

  // These two are for a seat that maximises or minimises.

  /// In the order of the legal moves.
  std::vector<double> values_of_moves(const std::byte* state, objective::kind which);
  std::vector<detail::move_index> moves_best_first(const std::byte* state);

  detail::move_index best_move(const std::byte* state) { return decisions_[number_of(state)].move; }
  double value_of(const std::byte* state) { return first_objective_at(number_of(state)); }

  /// The move is `no_move` if it is picked at random.
  using choice_visitor = std::function<void(const std::byte* state, detail::move_index move, double value)>;

  /// Each position in which that seat has a choice, once.
  void visit_choices(int seat, const choice_visitor& visit);

private:
  struct decision {
    int chooser;
    detail::move_index move;
  };

  std::size_t bytes() const {
    return valued_.bytes() + decisions_.size() * sizeof(decision) + values_.size() * sizeof(bounds);
  }
  std::size_t place_of(objective::kind which) const;
  double first_objective_at(std::uint32_t number) const;
  void forget_if_full();
  const word* in_words(const std::byte* state);
  /// Values all that lies between there and the positions that have a value already.
  void look_from(const word* state);
  void evaluate(std::size_t which);
  choice_node choice_looked_from() const;
  /// Among the valued positions, which it joins if need be.
  std::uint32_t number_of(const std::byte* state);

  solved_game game_;
  std::vector<objective> objectives_;
  state_set valued_;
  std::vector<decision> decisions_; // at each valued position
  std::vector<bounds> values_;      // for each valued position in turn, each objective
  explorer explorer_;
  std::vector<graph_valuer> valuers_; // for each objective
  graph_list ahead_;
  move_set best_moves_; // of `ahead_`, if there are several objectives
  std::vector<word> padded_;
};

} // namespace dicegame::turns
