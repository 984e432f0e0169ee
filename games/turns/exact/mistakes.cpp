#include "games/turns/exact/mistakes.hpp"

#include "base/long_task.hpp"

#include <bit>
#include <cstring>

namespace dicegame::turns {

std::optional<std::uint32_t> judge_move(advisor& perfect, const std::byte* state, int seat,
                                        detail::move_index move, mistake_list& found, cost_in unit) {
  const detail::move_index best = perfect.best_move(state);
  if (move == best) return std::nullopt;
  const objective::kind judged_by =
      unit == cost_in::chance_to_win ? objective::kind::no_winner : perfect.given().objectives[0].what;
  const std::vector<double> values = perfect.values_of_moves(state, judged_by);
  const double cost = std::abs(values[best] - values[move]);
  if (cost <= limits::move_tolerance * std::max(1.0, std::abs(values[best]))) return std::nullopt;
  const std::size_t bytes = perfect.given().rules.code->state_bytes;
  std::vector<word> key(words_for(bytes));
  std::memcpy(key.data(), state, bytes);
  key.push_back(std::bit_cast<word>(faulty_move{move, best, seat}));
  return found.add(key.data(), cost);
}

// Each kept position is a stage.
void find_mistakes(const problem& played, int seat, double share, advisor& perfect, mistake_list& found,
                   cost_in unit) {
  constexpr std::size_t asked_together = 256;
  state_set kept{played.rules.code->state_bytes};
  const state_set none = kept; // which makes the explorer tell the positions on the way
  kept.add(opening_of(played).data());
  explorer exploring{played, kept, 0, &none};
  graph_valuer valuer;
  stage_chain chain;
  long_task asking{"positions reviewed", 0};
  for (std::size_t next = 0, positions = 0; next < kept.size();) {
    const std::size_t first = next;
    std::vector<const word*> states;
    while (next < kept.size() && states.size() < asked_together) states.push_back(kept[next++]);
    exploration ahead = exploring.explore(states);
    ahead.keep_new_leaves(kept);
    asking.advance(ahead.inner.size());
    if ((positions += ahead.inner.size()) + kept.size() - next > limits::reviewed_positions)
      refuse_as_too_many_positions();

    for (std::size_t graph = 0; graph < states.size(); ++graph) {
      perfect.value_of(reinterpret_cast<const std::byte*>(kept[first + graph])); // and so all in it at once
      const std::span<const bounds> reached = valuer.chances_of_slots(ahead.graphs, graph);
      for (std::size_t slot = 0; const std::uint32_t leaf : ahead.graphs.leaves_of(graph))
        if (const double chance = reached[slot++][0]; (leaf & graph_list::ending) == 0)
          chain.leads_to(leaf, chance);
      for (std::size_t i = ahead.graphs.starts[graph].nodes; i < ahead.graphs.starts[graph + 1].nodes; ++i) {
        const exploration::inner_position& at = ahead.inner[i];
        if (at.chooser != seat) continue;
        const auto* const state = reinterpret_cast<const std::byte*>(&ahead.inner_states[i * kept.words()]);
        if (const auto number = judge_move(perfect, state, seat, at.answer, found, unit))
          chain.has_mistake(*number, reached[at.slot][0]);
      }
      chain.close_stage();
    }
  }
  chain.count_mistakes(0, share, found);
}

} // namespace dicegame::turns
