#pragma once

#include "games/turns/exact/explorer.hpp"

namespace dicegame::turns {

struct solved_game {
  std::shared_ptr<const problem> given;
  std::shared_ptr<const solution> found;
};

/// Values the choices of a solved game, by looking ahead to its kept positions. All values are of its first
/// figure. It is for one thread at a time.
class advisor {
public:
  explicit advisor(solved_game game);
  advisor(const advisor&) = delete;

  const problem& given() const { return *game_.given; }

  /// In the order of the legal moves, of a seat that maximises or minimises.
  std::vector<double> values_of_moves(const std::byte* state);
  detail::move_index best_move(const std::byte* state) { return valuation_of(state).move; }
  double value_of(const std::byte* state) { return middle(valuation_of(state).value); }

  /// The move is `no_move` if it is picked at random.
  using choice_visitor = std::function<void(const std::byte* state, detail::move_index move, double value)>;

  /// Each position in which that seat has a choice, once.
  void visit_choices(int seat, const choice_visitor& visit);

private:
  struct valuation {
    bounds value;
    int chooser;
    detail::move_index move;
  };

  std::size_t bytes() const { return valued_.bytes() + valuations_.size() * sizeof(valuation); }
  void forget_if_full();
  const word* in_words(const std::byte* state);
  /// Values all that lies between there and the positions that have a value already.
  void look_from(const word* state);
  const valuation& valuation_of(const std::byte* state);

  solved_game game_;
  state_set valued_;
  std::vector<valuation> valuations_;
  explorer explorer_;
  graph_valuer valuer_;
  graph_list ahead_;
  std::vector<word> padded_;
};

} // namespace dicegame::turns
