#include "games/turns/learned/lookahead.hpp"

#include "base/limits.hpp"

namespace dicegame::turns {
namespace {

/// What a move costs its mover, so that of two equally good ways it takes the shorter, and never circles.
constexpr double cost_of_move = 1e-11;

} // namespace

too_far_ahead::too_far_ahead()
    : bad_input{
          "`learned` has met a turn that is far larger than any that it learnt from, and cannot look through "
          "it; let the game's `starts_turn` be true more often, or use `search`"} {}

void lookahead::start_afresh(const learned_game& known, detail::rules_progress& progress) {
  known_ = &known;
  progress_ = &progress;
  forget();
}

void lookahead::forget() {
  positions_.clear();
  vertices_.clear();
  statuses_.clear();
  entries_for_this_root_.clear();
}

std::uint16_t lookahead::horizon_seats(const detail::state_facts& facts) const {
  const bool is_always = facts.next.is_over() || known_->reach == horizon::next_step ||
                         (known_->reach >= horizon::next_throw && facts.next.what == step::kind::dice);
  return is_always ? 0xFFFF : facts.turn_starts;
}

worth lookahead::estimate(const word* position, const detail::state_facts& facts) const {
  if (facts.next.is_over()) return model_.at_ending(position, facts, known_->turns_of_loss);
  return model_.in_order_of_seats(facts.next.who, known_->worths.estimate(position, facts.next.who));
}

worth lookahead::estimate_at_stop(const word* position, int mover, const worth& if_stopping) const {
  worth sum = model_.in_order_of_seats(mover, known_->gains.estimate(position, mover));
  for (std::size_t figure = 0; figure < width_; ++figure) sum[figure] += if_stopping[figure];
  return sum;
}

lookahead::finding lookahead::look_from(const word* position) {
  const step now = expand_root(position);
  if (now.is_over()) return {estimate(position, model_.examine(position))};
  finding found = combine(now, edges_);
  if (is_stop(now, edges_)) {
    leave_only_endings(edges_);
    found.if_stopping = combine(now, edges_).searched;
  }
  return found;
}

std::vector<double> lookahead::worth_of_moves(const word* position) {
  const std::size_t own = model_.figure_of(expand_root(position).who);
  std::vector<double> worths(edges_.size());
  std::ranges::transform(edges_, worths.begin(), [&](const edge& each) { return worth_of(each, own); });
  return worths;
}

/// Leaves its edges on the stack, with their ends valued. The root is not on the path, so what is found below
/// it does not depend on it.
step lookahead::expand_root(const word* position) {
  const bool is_of_another_turn =
      positions_.size() > remembered_ && positions_.find(position) == state_set::absent;
  if (std::exchange(is_searching_, true) || is_of_another_turn || positions_.size() > limits::lookahead_steps)
    forget();
  for (const std::uint32_t entry : std::exchange(entries_for_this_root_, {}))
    statuses_[entry] = status::unvalued;
  steps_before_root_ = done_.steps;
  edges_.clear();

  const std::uint32_t number = positions_.add(position);
  add_vertices();
  const step now = vertices_[number].facts.next;
  if (!now.is_over()) add_edges(number);
  value_ends_of_edges(0, 0);
  is_searching_ = false;
  return now;
}

void lookahead::add_vertices() {
  while (vertices_.size() < positions_.size()) {
    const word* const position = positions_[vertices_.size()];
    progress_->at(detail::rules_progress::no_game, position);
    const detail::state_facts facts = model_.examine(position);
    vertices_.push_back({facts, horizon_seats(facts)});
    ++done_.positions;
  }
  statuses_.resize(2 * vertices_.size(), status::unvalued);
  if (figures_.size() < statuses_.size() * width_) figures_.resize(2 * statuses_.size() * width_);
}

void lookahead::add_edges(std::uint32_t number) {
  const step now = vertices_[number].facts.next;
  progress_->at(detail::rules_progress::no_game, positions_[number]);
  progress_->beat();
  const detail::successors& next =
      model_.expand(positions_[number], now, known_->reach >= horizon::next_sampled_throw);
  done_.steps += next.size;
  progress_->pause();
  numbers_.resize(next.size);
  positions_.add_all(next.states.data(), numbers_);
  add_vertices();

  const std::size_t first_edge = edges_.size();
  edges_.resize(first_edge + next.size);
  for (std::size_t i = 0; i < next.size; ++i) {
    const vertex& to = vertices_[numbers_[i]];
    edges_[first_edge + i] = {
        2 * numbers_[i] + (to.horizon_seats >> now.who & 1),
        static_cast<float>(model_.reward(next.rewards[i], to.facts.starts_turn_after(now.who))),
        next.chances[i]};
  }
}

/// Values where each edge leads, from that one on. Returns whether all those values hold for any root.
bool lookahead::value_ends_of_edges(std::size_t first_edge, std::size_t depth) {
  bool are_all_valued = true;
  for (std::size_t i = first_edge, end = edges_.size(); i < end; ++i) {
    const std::uint32_t entry = edges_[i].entry;
    if (statuses_[entry] == status::valued || edges_[i].chance == 0) continue;
    const std::uint32_t number = entry / 2;
    if (statuses_[entry] == status::on_path) {
      edges_[i].chance = 0;
      ++done_.cycles;
    } else if (entry % 2 == 1) {
      progress_->at(detail::rules_progress::no_game, positions_[number]);
      set_worth(entry, estimate(positions_[number], vertices_[number].facts), status::valued);
      ++done_.estimates;
    } else if (statuses_[entry] == status::unvalued) {
      search(number, depth + 1);
    }
    are_all_valued &= statuses_[entry] == status::valued;
  }
  return are_all_valued;
}

void lookahead::search(std::uint32_t number, std::size_t depth) {
  if (depth > limits::lookahead_depth || done_.steps - steps_before_root_ > limits::lookahead_steps)
    throw too_far_ahead{};
  const step now = vertices_[number].facts.next;
  const std::size_t first_edge = edges_.size();
  const auto own_edges = [&] { return std::span{edges_}.subspan(first_edge); };
  const std::uint32_t entry = 2 * number;
  statuses_[entry] = status::on_path;
  add_edges(number);
  const bool stops = is_stop(now, own_edges());
  if (stops) leave_only_endings(own_edges());
  const bool holds_for_any_root = value_ends_of_edges(first_edge, depth);

  const worth searched = combine(now, own_edges()).searched;
  done_.estimates += stops ? 1 : 0;
  set_worth(entry, stops ? estimate_at_stop(positions_[number], now.who, searched) : searched,
            holds_for_any_root ? status::valued : status::valued_for_this_root);
  edges_.resize(first_edge);
}

bool lookahead::is_stop(step now, std::span<const edge> moves) const {
  return known_->reach == horizon::next_stop && now.what == step::kind::choice &&
         std::ranges::any_of(moves, &edge::ends_turn) && !std::ranges::all_of(moves, &edge::ends_turn);
}

void lookahead::leave_only_endings(std::span<edge> moves) {
  for (edge& each : moves) each.chance = each.ends_turn() ? 1 : 0;
}

/// If every edge is left out, play can only go round in circles, and no one wins.
lookahead::finding lookahead::combine(step now, std::span<const edge> edges) const {
  finding found{model_.without_winner(known_->turns_of_loss)};
  if (now.what == step::kind::dice) {
    for (std::size_t figure = 0; figure < width_; ++figure) {
      double sum = 0;
      double chances = 0;
      for (const edge& each : edges) {
        sum += each.chance * worth_of(each, figure);
        chances += each.chance;
      }
      if (chances > 0) found.searched[figure] = sum / chances;
    }
    return found;
  }

  const std::size_t own = model_.figure_of(now.who);
  constexpr double nothing = std::numeric_limits<double>::lowest();
  double most = nothing;
  for (std::size_t move = 0; move < edges.size(); ++move) {
    const double its = edges[move].chance > 0 ? worth_of(edges[move], own) : nothing;
    found.best = its > most ? move : found.best;
    most = std::max(most, its);
  }
  if (most == nothing) return found;
  for (std::size_t figure = 0; figure < width_; ++figure)
    found.searched[figure] = worth_of(edges[found.best], figure);
  found.searched[own] -= cost_of_move;
  return found;
}

void lookahead::set_worth(std::uint32_t entry, const worth& found, status how_far) {
  for (std::size_t figure = 0; figure < width_; ++figure) figures_[entry * width_ + figure] = found[figure];
  statuses_[entry] = how_far;
  if (how_far == status::valued_for_this_root) entries_for_this_root_.push_back(entry);
}

} // namespace dicegame::turns
