#include "games/turns/exact/explorer.hpp"

#include "games/turns/exact/handful_chances.hpp"
#include "games/turns/exact/pool_chances.hpp"
#include "games/turns/secrets/response.hpp"

#include <cstring>

namespace dicegame::turns {

std::vector<word> opening_of(const problem& given) {
  std::vector<word> opening(words_for(given.rules.code->state_bytes));
  given.run_rules(0, [&](detail::rules_progress& /*progress*/) {
    std::ranges::copy(given.rules.start().state, reinterpret_cast<std::byte*>(opening.data()));
  });
  return opening;
}

explorer::explorer(const problem& given, const state_set& kept, shape_table& shapes, int worker,
                   const state_set* valued)
    : context_{given, kept, valued, shapes, {.tables = {pool_chances, handful_chances}}}, worker_(worker) {}

exploration explorer::explore(std::span<const word* const> states) {
  const problem& given = context_.given;
  exploration found;
  if (given.rules.code->has_secrets && given.has_solved_seat())
    for (const word* const start : states)
      append_response_graph(given, start, worker_, context_.shapes, found);
  else
    build_graphs(states, found);
  number_known_leaves(found);
  found.graphs.shrink_to_fit();
  return found;
}

// Where players are asked, all the graphs grow together, so that each message asks about many positions.
// Otherwise one builder makes them one after another, and its buffers stay in the cache.
void explorer::build_graphs(std::span<const word* const> states, exploration& found) {
  const bool asks_players = std::ranges::count(context_.given.seats, policy::is_asked) > 0;
  const std::size_t at_once = asks_players ? states.size() : 1;
  while (builders_.size() < at_once) builders_.emplace_back(context_);
  const std::span builders{builders_.data(), at_once};

  for (std::size_t first = 0; first < states.size(); first += at_once) {
    for (std::size_t i = 0; i < at_once; ++i) builders[i].start(states[first + i]);
    grow_fully(builders);
    for (graph_builder& each : builders) each.append_to(found);
  }
}

void explorer::grow_fully(std::span<graph_builder> builders) {
  while (true) {
    std::vector<question_batch> by_seat = grow_until_questions(builders);
    if (by_seat.empty()) return;
    for (int seat = 0; seat < std::ssize(by_seat); ++seat) ask(seat, std::move(by_seat[seat]));
  }
}

/// Returns a batch for each seat, or nothing if no builder has a question.
std::vector<explorer::question_batch> explorer::grow_until_questions(std::span<graph_builder> builders) {
  const table_rules& rules = context_.given.rules;
  std::vector<question_batch> by_seat; // stays empty unless someone must be asked
  const auto grow_all = [&](detail::rules_progress& progress) {
    for (graph_builder& builder : builders)
      for (const auto [vertex, seat] : builder.grow(progress)) {
        by_seat.resize(rules.seats);
        const std::byte* const state = state_in(builder.state_of(vertex));
        progress.at(detail::rules_progress::no_game, state);
        progress.beat();
        rules.add_question(by_seat[seat].questions, state, seat);
        by_seat[seat].askers.push_back({&builder, vertex});
      }
  };
  context_.given.run_rules(worker_, std::ref(grow_all));
  return by_seat;
}

void explorer::ask(int seat, question_batch batch) const {
  if (batch.askers.empty()) return;
  const std::vector<detail::move_index> moves =
      context_.given.ask(seat, std::make_shared<detail::turn_questions>(std::move(batch.questions)));
  for (std::size_t i = 0; i < batch.askers.size(); ++i)
    batch.askers[i].builder->answer(batch.askers[i].vertex, moves[i]);
}

/// Numbers each leaf whose position is known, and takes it off the list of the unnumbered. Explorers do this
/// side by side, so little is left for the one thread that adds to the kept positions.
void explorer::number_known_leaves(exploration& found) const {
  const std::size_t words = context_.kept.words();
  std::vector<std::uint32_t> among_kept(found.unnumbered_leaves.size());
  context_.kept.find_all(found.unnumbered_states.data(), among_kept);

  std::size_t still_unnumbered = 0;
  for (std::size_t i = 0; i < among_kept.size(); ++i) {
    const word* const state = &found.unnumbered_states[i * words];
    const std::uint32_t number = context_.is_looking_ahead() ? context_.number_of(state) : among_kept[i];
    if (number != state_set::absent) {
      found.graphs.leaves[found.unnumbered_leaves[i]] = number;
      continue;
    }
    std::memmove(&found.unnumbered_states[still_unnumbered * words], state, words * sizeof(word));
    found.unnumbered_leaves[still_unnumbered] = found.unnumbered_leaves[i];
    ++still_unnumbered;
  }
  found.unnumbered_leaves.resize(still_unnumbered);
  found.unnumbered_states.resize(still_unnumbered * words);
}

} // namespace dicegame::turns
