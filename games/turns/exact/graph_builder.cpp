// The private functions that run once for each vertex are `inline`, since the calls would cost 1 to 2%.
#include "games/turns/exact/graph_builder.hpp"

#include "games/turns/exact/objectives.hpp"

namespace dicegame::turns {
namespace {

/// For step 1 of the proof in component.cpp: how often a term of a node's value can have been rounded.
///
/// A lone outcome only adds a reward. In a mean of n outcomes, a term goes through one product and at most
/// n - 1 sums, counting those that merged its chance.
std::uint32_t roundings_in_mean(std::size_t outcomes) {
  return outcomes > 1 ? outcomes + roundings_in_chance : 1;
}

} // namespace

std::uint32_t builder_context::number_of(const word* state) const {
  const std::uint32_t among_kept = kept.find(state);
  if (among_kept != state_set::absent || valued == nullptr) return among_kept;
  const std::uint32_t among_valued = valued->find(state);
  return among_valued == state_set::absent ? state_set::absent : kept.size() + among_valued;
}

graph_builder::graph_builder(builder_context& context)
    : context_(context), states_(context.given.rules.code->state_bytes) {}

// The root is hidden so that no edge leads to it. If play returns to its state, that is another vertex.
void graph_builder::start(const word* root_state) {
  states_.restart_with_hidden(root_state);
  vertices_.clear();
  after_last_chance_of_.clear();
  shape_.clear();
  next_to_expand_ = 0;
  steps_tried_ = 0;
  edge_count_ = 0;
  chance_count_ = 0;
}

// Pass 1: breadth-first search.

std::vector<graph_builder::question> graph_builder::grow(detail::rules_progress& progress) {
  progress_ = &progress;
  if (vertices_.empty()) add_vertex();
  for (const std::uint32_t vertex : std::exchange(answered_, {})) expand(vertex);
  for (; next_to_expand_ < vertices_.size(); ++next_to_expand_)
    if (!vertices_[next_to_expand_].is_leaf) expand(next_to_expand_);
  return std::exchange(questions_, {});
}

void graph_builder::answer(std::uint32_t vertex, detail::move_index move) {
  vertices_[vertex].answer = move;
  answered_.push_back(vertex);
}

/// Makes the vertex of the first state that has none, and decides whether it is a leaf.
inline void graph_builder::add_vertex() {
  const std::uint32_t vertex = vertices_.size();
  const word* const state = states_[vertex];
  progress_->pause();
  vertex_data& added = vertices_.emplace_back();
  added.state = vertex;
  after_last_chance_of_.push_back(0);
  progress_->at(detail::rules_progress::no_game, state);
  rules().game->examine(state, added.facts);
  if (vertex == root) return;
  if (added.facts.next.is_over()) {
    const ending end = ending_in(context_.given, state_in(state), added.facts.winners);
    added.facts.winners = end.winners;
    added.payoffs = end.payoffs;
  }

  // Whether a turn starts depends on who made the step before. A graph stops where one does, so all its steps
  // belong to the turn of the root's seat.
  const step at_root = vertices_[root].facts.next;
  added.starts_turn = !at_root.is_over() && added.facts.starts_turn_after(at_root.who);
  added.is_leaf = added.starts_turn || added.facts.is_kept || added.facts.next.is_over() ||
                  (context_.is_looking_ahead() && context_.number_of(state) != state_set::absent);
}

/// Gives a vertex its edges. If a player must be asked first, it notes the question instead.
void graph_builder::expand(std::uint32_t vertex) {
  list_successors(vertex);
  detail::successors& next = context_.successors;
  vertex_data& from = vertices_[vertex];
  const step now = from.facts.next;
  from.is_choice = now.what == step::kind::choice && next.size > 1;
  const policy mover = from.is_choice ? context_.given.seats[now.who] : policy::at_random;
  const bool is_asked = mover == policy::is_asked;
  if (is_asked && from.answer == detail::no_move) {
    questions_.push_back({vertex, now.who});
    return;
  }

  steps_tried_ += next.size;
  if (from.is_choice && mover == policy::at_random) weigh_random_moves(vertex, now.who);
  // An answered choice becomes a chance node with one outcome. The rules give every move the chance 1.
  from.node.picks = is_asked ? policy::at_random : mover;
  const bool may_err = is_asked && context_.given.mistakes[now.who] > 0;
  if (may_err) {
    for (std::size_t move = 0; move < next.size; ++move) next.chances[move] = move == from.answer ? 1 : 0;
    context_.given.add_mistakes(now.who, {next.chances.data(), next.size});
  }
  const bool has_only_answer = is_asked && !may_err;
  const std::size_t first_outcome = has_only_answer ? from.answer : 0;
  const std::size_t count = has_only_answer ? 1 : next.size;
  if (context_.given.is_for_notes && !now.is_over()) observe_successors(vertex, first_outcome, count);
  add_edges(vertex, first_outcome, count);
}

/// Gives each successor the chance of its move, and drops those that have none.
void graph_builder::weigh_random_moves(std::uint32_t vertex, int seat) {
  detail::successors& next = context_.successors;
  context_.given.weigh_random_moves(state_in(states_[vertex]), seat, {next.chances.data(), next.size});
  if (context_.given.mixes.empty()) return; // only a mix leaves a move out
  const std::size_t words = states_.words();
  std::size_t kept = 0;
  for (std::size_t move = 0; move < next.size; ++move) {
    if (next.chances[move] == 0) continue;
    std::memmove(&next.states[kept * words], &next.states[move * words], words * sizeof(word));
    next.chances[kept] = next.chances[move];
    next.rewards[kept] = next.rewards[move];
    ++kept;
  }
  next.size = kept;
}

/// Makes the yield of notes of each of those successors its reward.
void graph_builder::observe_successors(std::uint32_t vertex, std::size_t first_outcome, std::size_t count) {
  detail::successors& next = context_.successors;
  const std::byte* const before = state_in(states_[vertex]);
  for (std::size_t outcome = first_outcome; outcome < first_outcome + count; ++outcome) {
    const std::byte* const after = state_in(&next.states[outcome * states_.words()]);
    next.rewards[outcome] = static_cast<int>(
        context_.observer.yield_of(*rules().game, before, after, context_.given.at_stake->yields));
  }
}

/// Fills the context's `successors` with the outcome of each move or throw.
inline void graph_builder::list_successors(std::uint32_t vertex) {
  detail::successors& next = context_.successors;
  const word* const state = states_[vertex];
  const step now = vertices_[vertex].facts.next;
  progress_->at(detail::rules_progress::no_game, state);
  progress_->beat();
  if (!now.is_over()) return rules().game->expand(state, now, next);

  // The game is over at the root, and a graph needs a node. So the root leads to a copy of itself, a leaf.
  next.size = 1;
  next.states.assign(state, state + states_.words());
  next.chances = {1};
  next.rewards = {0};
}

/// Adds an edge for each of those successors, and a vertex for each state among them that is new.
inline void graph_builder::add_edges(std::uint32_t vertex, std::size_t first_outcome, std::size_t count) {
  const detail::successors& next = context_.successors;
  progress_->pause();
  if (shape_.targets.size() < edge_count_ + count) make_room_for_edges(count);
  states_.add_all(&next.states[first_outcome * states_.words()], {&shape_.targets[edge_count_], count});
  while (vertices_.size() < states_.size()) add_vertex();
  const bool has_reward = !shape_.rewards.empty() && copy_rewards(first_outcome, count);

  graph_shape::node& from = vertices_[vertex].node;
  from.slot = vertex;
  from.first_edge = edge_count_;
  from.edge_count = count;
  if (from.is_chance_node()) {
    const std::span chances{&next.chances[first_outcome], count};
    from.first_chance = chance_count_;
    from.roundings = roundings_in_mean(count);
    if (has_reward) // two edges to one vertex may differ in their rewards, so none is merged
      std::ranges::copy(chances, &shape_.chances[chance_count_]);
    else
      from.edge_count = merge_parallel_edges(chances);
    chance_count_ += from.edge_count;
  }
  edge_count_ += from.edge_count;
}

void graph_builder::make_room_for_edges(std::size_t count) {
  std::size_t room = shape_.targets.capacity();
  if (room < edge_count_ + count) {
    require_within_limit();
    room = 2 * (edge_count_ + count);
  }
  shape_.resize_edges(room, room, context_.given.has_rewards());
}

void graph_builder::require_within_limit() {
  // Each is both here and in the finished graph.
  constexpr std::size_t bytes_of_edge = 32;
  constexpr std::size_t bytes_of_vertex = sizeof(vertex_data) + 2 * sizeof(graph_shape::node);
  const std::size_t bytes_now =
      states_.bytes() + vertices_.capacity() * bytes_of_vertex + shape_.targets.capacity() * bytes_of_edge;
  context_.bytes += bytes_now - bytes_;
  bytes_ = bytes_now;
  const problem& given = context_.given;
  const std::size_t most_for_all_builders = given.most_bytes / 2;
  if (context_.bytes > most_for_all_builders / given.threads)
    refuse_as_too_large(given, context_.kept.size() + vertices_.size());
}

/// Gives the edges that are being added the rewards of those successors. Returns whether any is not 0.
inline bool graph_builder::copy_rewards(std::size_t first_outcome, std::size_t count) {
  const int* const rewards = &context_.successors.rewards[first_outcome];
  int* const copies = &shape_.rewards[edge_count_];
  int bits_of_all = 0; // a bitwise or has no branch, so the loop can use vectors
  for (std::size_t i = 0; i < count; ++i) {
    copies[i] = rewards[i];
    bits_of_all |= rewards[i];
  }
  return bits_of_all != 0;
}

/// Of the edges that are being added, which have these chances, leaves one to each vertex with the sum of the
/// chances. Returns how many are left.
inline std::uint32_t graph_builder::merge_parallel_edges(std::span<const double> chances) {
  // Local pointers, or the compiler would read the members again after every store.
  std::uint32_t* const targets = &shape_.targets[edge_count_];
  double* const sums = &shape_.chances[chance_count_];
  std::uint32_t* const after_last_chance_of = after_last_chance_of_.data();
  const std::uint32_t first_chance = chance_count_;

  std::uint32_t left = 0;
  for (std::size_t i = 0; i < chances.size(); ++i) {
    const std::uint32_t to = targets[i];
    const bool has_edge_from_this_node = after_last_chance_of[to] > first_chance;
    if (has_edge_from_this_node) {
      sums[after_last_chance_of[to] - first_chance - 1] += chances[i];
    } else {
      targets[left] = to;
      sums[left] = chances[i];
      ++left;
      after_last_chance_of[to] = first_chance + left;
    }
  }
  return left;
}

// Pass 2: topological sort.

/// Lists each node after all that it leads to, which is the order in which a depth-first search finishes
/// them.
void graph_builder::sort_nodes() {
  visits_.resize(vertices_.size());
  for (std::size_t vertex = 0; vertex < vertices_.size(); ++vertex)
    visits_[vertex] = vertices_[vertex].is_leaf ? visit::finished : visit::not_begun;
  std::uint32_t* const targets = shape_.targets.data();
  path_ = {{root, vertices_[root].node.first_edge}};
  while (!path_.empty()) {
    const graph_shape::node& from = vertices_[path_.back().vertex].node;
    const std::uint32_t end_edge = from.end_edge();
    std::uint32_t edge = path_.back().next_edge;
    while (edge < end_edge && visits_[targets[edge]] == visit::finished) ++edge;
    if (edge == end_edge) {
      visits_[from.slot] = visit::finished;
      shape_.nodes.push_back(from);
      path_.pop_back();
      continue;
    }

    path_.back().next_edge = edge + 1;
    const std::uint32_t to = targets[edge];
    if (visits_[to] == visit::on_path) { // this edge closes a cycle
      targets[edge] = add_leaf_for(to);
    } else {
      visits_[to] = visit::on_path;
      path_.push_back({to, vertices_[to].node.first_edge});
    }
  }
}

/// Returns a new leaf with the state of that node. The position is then kept, and gets a graph of its own, so
/// a cycle through it becomes a cycle among kept positions.
std::uint32_t graph_builder::add_leaf_for(std::uint32_t vertex) {
  vertices_.push_back({.facts = vertices_[vertex].facts, .state = vertex, .is_leaf = true, .node = {}});
  visits_.push_back(visit::finished);
  return vertices_.size() - 1;
}

// Pass 3: writing.

void graph_builder::append_to(exploration& out) {
  sort_nodes();
  out.steps_tried += steps_tried_;
  for (std::uint32_t vertex = 0; vertex < vertices_.size(); ++vertex) {
    const vertex_data& each = vertices_[vertex];
    if (!each.is_leaf) continue;
    shape_.leaves.push_back({vertex, each.starts_turn});
    write_leaf(each, out);
  }
  if (context_.is_looking_ahead()) write_details(out);

  shape_.resize_edges(edge_count_, chance_count_, context_.given.has_rewards());
  out.graphs.finish_graph(context_.shapes.share(shape_));
}

inline void graph_builder::write_leaf(const vertex_data& leaf, exploration& out) const {
  if (leaf.facts.next.is_over()) {
    out.graphs.leaves.push_back(leaf_for({leaf.facts.winners, leaf.payoffs}));
    return;
  }
  out.add_unnumbered_leaf({states_[leaf.state], states_.words()});
}

void graph_builder::write_details(exploration& out) const {
  for (const graph_shape::node& node : shape_.nodes) {
    const vertex_data& each = vertices_[node.slot];
    out.details.push_back(
        {each.is_choice ? each.facts.next.who : exploration::node_details::no_chooser, each.answer});
    out.node_states.insert(out.node_states.end(), states_[node.slot], states_[node.slot] + states_.words());
  }
}

} // namespace dicegame::turns
