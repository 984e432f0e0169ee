#include "games/turns/exact/mistakes.hpp"

#include "base/long_task.hpp"

#include <bit>
#include <cstring>

namespace dicegame::turns {

std::vector<word> key_of_mistake(const table_rules& rules, const std::byte* state, faulty_move made) {
  std::vector<word> key(words_for(rules.code->state_bytes));
  std::memcpy(key.data(), state, rules.code->state_bytes);
  key.push_back(std::bit_cast<word>(made));
  return key;
}

std::optional<std::uint32_t> judge_move(advisor& perfect, const std::byte* state, int seat,
                                        detail::move_index move, mistake_list& found, cost_in unit) {
  const detail::move_index best = perfect.best_move(state);
  if (move == best) return std::nullopt;
  const objective::kind judged_by =
      unit == cost_in::chance_to_win ? objective::kind::no_winner : perfect.given().objectives[0].what;
  const std::vector<double> values = perfect.values_of_moves(state, judged_by);
  const double own_units = std::abs(perfect.worth_to(seat, 1) - perfect.worth_to(seat, 0));
  const double cost = std::abs(values[best] - values[move]) * own_units;
  if (cost <= limits::move_tolerance * std::max(1.0, std::abs(values[best]))) return std::nullopt;
  return found.add(key_of_mistake(perfect.given().rules, state, {move, best, seat}).data(), cost);
}

// Under given players the game is a Markov chain. Each kept position is one of its stages, and they are
// explored breadth first, so that they come in the order of their numbers.
void find_mistakes(const problem& played, int seat, double share, advisor& perfect, mistake_list& found,
                   cost_in unit) {
  constexpr std::size_t positions_in_batch = 256;
  state_set kept{played.rules.code->state_bytes};
  const state_set none_valued{played.rules.code->state_bytes};
  kept.add(opening_of(played).data());
  shape_table shapes;
  explorer exploring = explorer::looking_ahead(played, kept, none_valued, shapes);
  stage_chain chain;
  std::vector<double> reached; // by slot

  // `first_node` is the graph's first in the details.
  const auto add_stage = [&](const exploration& ahead, graph_view graph, std::size_t first_node) {
    const graph_shape& shape = *graph.shape;
    find_chances_of_slots(shape, move_picker{}, reached); // all its nodes are chance nodes
    for (std::size_t i = 0; i < graph.leaves.size(); ++i)
      if (!is_ending(graph.leaves[i])) chain.leads_to(graph.leaves[i], reached[shape.leaves[i].slot]);
    for (std::size_t i = 0; i < shape.nodes.size(); ++i) {
      const exploration::node_details& at = ahead.details[first_node + i];
      if (at.chooser != seat) continue;
      const std::byte* const state = state_in(&ahead.node_states[(first_node + i) * kept.words()]);
      if (const auto mistake = judge_move(perfect, state, seat, at.answer, found, unit))
        chain.has_mistake(*mistake, reached[shape.nodes[i].slot]);
    }
    chain.close_stage();
  };

  long_task asking{"positions reviewed", 0};
  std::size_t nodes_explored = 0;
  std::size_t next = 0; // the first kept position that is unexplored
  while (next < kept.size()) {
    const std::size_t first = next;
    std::vector<const word*> states;
    while (next < kept.size() && states.size() < positions_in_batch) states.push_back(kept[next++]);
    shapes.forget_unused();
    exploration ahead = exploring.explore(states);
    ahead.number_new_positions(kept);
    asking.advance(ahead.details.size());
    nodes_explored += ahead.details.size();
    if (nodes_explored + kept.size() - next > limits::reviewed_positions) refuse_as_too_many_positions();

    for (std::size_t graph = 0, first_node = 0; graph < states.size(); ++graph) {
      // One look ahead from the root values all its nodes, which saves a look from each of them.
      perfect.value_of(state_in(kept[first + graph]));
      add_stage(ahead, ahead.graphs[graph], first_node);
      first_node += ahead.graphs[graph].shape->nodes.size();
    }
  }
  chain.count_mistakes(0, share, found);
}

} // namespace dicegame::turns
