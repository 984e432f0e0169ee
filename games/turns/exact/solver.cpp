#include "base/long_task.hpp"
#include "base/text.hpp"
#include "games/turns/exact/blocks.hpp"
#include "games/turns/exact/component.hpp"
#include "games/turns/exact/component_finder.hpp"
#include "games/turns/exact/explorer.hpp"
#include "games/turns/exact/linear_system.hpp"
#include "games/turns/exact/objectives.hpp"
#include "games/turns/exact/policy_iteration.hpp"

#include <fmt/format.h>
#include <malloc.h>

#include <deque>

namespace dicegame::turns {
namespace {

// Positions are explored in batches, and a batch is split into tasks for the threads. None of these sizes
// depends on the number of threads, so neither does the result.
constexpr std::uint64_t steps_in_task = 16'384;     // as far as that can be foreseen
constexpr std::size_t most_positions_in_task = 128; // with more, the search is slow to get deep
constexpr std::size_t most_tasks_in_batch = 64;
constexpr std::size_t fewest_tasks_in_batch = 8; // even if each position has more steps than a task should

/// The unsolved graphs must grow by at least this much before the next search for components.
constexpr std::size_t graph_bytes_between_searches = 48 << 20;
/// They must shrink by this much before their memory is given back to the system.
constexpr std::size_t graph_bytes_between_trims = 16 << 20;

constexpr std::uint32_t opening_position = 0;

/// Thrown where value iteration would choose the wrong moves, or none.
struct needs_policy_iteration {};

/// `best`, widened as far on both sides as it takes to hold `played` too. Its middle stays where it was.
bounds covering(bounds best, bounds played) {
  const double more = std::max({0.0, lower(best) - lower(played), upper(played) - upper(best)});
  return best + bounds{-more, more};
}

/// Topological value iteration, after Dai and Goldsmith: the kept positions fall into strongly connected
/// components, and each component is solved once, after all those that it leads to.
///
/// The graphs of a whole game seldom fit in memory. So it explores depth first, which soon reaches the
/// endings, and now and then solves every component that is ready and frees its graphs.
class solver {
public:
  solver(const problem& given, method used)
      : given_(given), method_(used), kept_(given.rules.code->state_bytes), threads_(given.threads),
        tables_(given, used) {
    for (int worker = 0; worker < given.threads; ++worker)
      explorers_.emplace_back(given, kept_, tables_.shapes, worker);
  }

  solution solve() {
    const std::vector<word> opening = opening_of(given_);
    frontier_ = {kept_.add(opening.data())};
    components_.resize(kept_.size());
    std::size_t bytes_at_next_search = graph_bytes_between_searches;
    while (!frontier_.empty()) {
      explore_batch();
      if (graph_bytes() < bytes_at_next_search && !frontier_.empty()) continue;
      solve_ready_components();
      // What is left will be searched again. Waiting until it has doubled keeps the cost of that linear.
      const std::size_t left = graph_bytes();
      bytes_at_next_search = left + std::max(graph_bytes_between_searches, left);
    }

    const std::uint32_t trap = method_ == method::policy_iteration
                                   ? tables_.traps[components_.place_of(opening_position)]
                                   : state_set::absent;
    if (trap != state_set::absent && !given_.is_for_bound) throw endless_play{trap};
    return take_solution(turn_starts_at(opening.data()));
  }

  [[noreturn]] void refuse_as_endless(std::uint32_t place) const {
    const std::uint32_t position = components_.position_at(place);
    std::string fields;
    given_.run_rules(0, [&](detail::rules_progress& /*progress*/) {
      fields = to_toml(given_.rules.fields(state_in(kept_[position])));
    });
    throw endless_game{fmt::format("with these players a game might never end, or go on for so long that the "
                                   "bounds do not meet, from {}",
                                   printable(fields))};
  }

  std::uint32_t positions() const { return kept_.size(); }

private:
  std::size_t graph_bytes() const { return components_.graph_bytes() + tables_.shapes.bytes(); }

  bool turn_starts_at(const word* opening) const {
    detail::state_facts facts;
    given_.run_rules(
        0, [&](detail::rules_progress& /*progress*/) { given_.rules.game->examine(opening, facts); });
    const int last_seat = given_.rules.resumed ? given_.rules.resumed->lane.seat : no_seat;
    return !facts.next.is_over() && (last_seat == no_seat || facts.starts_turn_after(last_seat));
  }

  /// Explores some positions from the top of the frontier, on all the threads.
  void explore_batch() {
    const std::size_t in_task =
        std::clamp<std::size_t>(steps_in_task / steps_per_position_, 1, most_positions_in_task);
    const std::size_t tasks_wanted =
        std::clamp<std::size_t>(most_tasks_in_batch * steps_in_task / steps_per_position_,
                                fewest_tasks_in_batch, most_tasks_in_batch);
    const std::vector<std::uint32_t> batch = take_from_frontier(in_task * tasks_wanted);
    if (batch.empty()) return;
    std::vector<const word*> states(batch.size());
    std::ranges::transform(batch, states.begin(), [this](std::uint32_t position) { return kept_[position]; });

    const auto part_of = [&](const auto& all, std::size_t task) {
      return std::span{all}.subspan(task * in_task, std::min(in_task, all.size() - task * in_task));
    };
    std::vector<exploration> found((batch.size() + in_task - 1) / in_task);
    threads_.run(found.size(), [&](std::size_t task, int worker) {
      found[task] = explorers_[worker].explore(part_of(states, task));
    });

    // Backwards, so that the leaves of the position that was on top of the frontier are on top now.
    std::uint64_t steps_tried = 0;
    for (std::size_t task = found.size(); task-- > 0;) {
      steps_tried += found[task].steps_tried;
      take_in(found[task], part_of(batch, task));
    }
    steps_tried_ += steps_tried;
    // The guess falls by half at most, so that one cheap batch does not make the next one huge.
    steps_per_position_ = std::max<std::uint64_t>({steps_tried / batch.size(), steps_per_position_ / 2, 1});
    progress_.advance(batch.size());
    if (given_.is_for_notes) add_objectives_for_notes();
    require_within_limits();
  }

  std::vector<std::uint32_t> take_from_frontier(std::size_t most) {
    std::vector<std::uint32_t> taken;
    while (!frontier_.empty() && taken.size() < most) {
      const std::uint32_t position = frontier_.back();
      frontier_.pop_back();
      if (!components_.is_unexplored(position)) continue;
      components_.begin_exploring(position);
      taken.push_back(position);
    }
    return taken;
  }

  /// Stores the graphs of those positions, and puts their unexplored leaves on the frontier.
  void take_in(exploration& found, std::span<const std::uint32_t> positions) {
    found.number_new_positions(kept_);
    // By turns alone, a quick loss would count as better than a slow win.
    const bool goes_by_turns_alone =
        tables_.ranked_count == 1 && tables_.objectives[0].what == objective::kind::turns;
    constexpr std::uint32_t lost_game = leaf_for({});
    if (goes_by_turns_alone && std::ranges::count(found.graphs.leaves, lost_game) > 0)
      throw needs_policy_iteration{};

    components_.resize(kept_.size());
    for (const std::uint32_t leaf : found.graphs.leaves)
      if (is_ending(leaf))
        tables_.meet(ending_at(leaf));
      else if (components_.is_unexplored(leaf))
        frontier_.push_back(leaf);
    components_.add(std::move(found.graphs), positions);
  }

  void add_objectives_for_notes() {
    const std::size_t known = tables_.objectives.size() - given_.objectives.size();
    for (std::size_t note = known; note < given_.at_stake->yields.notes().size(); ++note)
      tables_.add({.what = objective::kind::note, .at_stake = given_.at_stake.get(), .column = note});
  }

  /// What the payoffs add up to is known only from the endings that have been met.
  void require_rivalry() {
    opposed_ = rivalry_in_payoffs(given_);
    for (objective& each : tables_.objectives)
      if (each.what == objective::kind::payoff) each.worth_of_draw = opposed_.even();
  }

  void solve_ready_components() {
    if (given_.is_duel() && given_.rules.code->has_payoffs) require_rivalry();
    std::size_t bytes_at_last_trim = graph_bytes();
    for (component_finder::level& level : components_.find_ready()) {
      solve_level(std::move(level));
      tables_.shapes.forget_unused();
      // No new graph will take the room of the last ones, so it goes back to the system, for the tables.
      if (!frontier_.empty() || graph_bytes() + graph_bytes_between_trims > bytes_at_last_trim) continue;
      malloc_trim(0);
      bytes_at_last_trim = graph_bytes();
    }
  }

  /// The small components go side by side, one to a thread. Then each large one has all the threads.
  void solve_level(component_finder::level level) {
    // The largest go first, so that the threads finish together.
    std::ranges::stable_sort(level, std::greater{}, [](const auto& each) { return each.size(); });
    for (const component_finder::component& each : level) components_.give_places(each);
    tables_.grow(components_.places_given(), kept_.size());

    threads_.run(level.size(), [&](std::size_t task, int worker) {
      if (!is_large_component(level[task].size())) solve_component(graphs_of(level[task], worker));
    });
    for (const component_finder::component& each : level) {
      std::optional<component_graphs> large;
      if (is_large_component(each.size())) large.emplace(graphs_of(each, 0));
      components_.release_graphs(each);
      if (large) solve_component(std::move(*large));
    }
  }

  /// A copy, whose leaves are places.
  component_graphs graphs_of(const component_finder::component& positions, int worker) {
    component_graphs members{components_.place_of(positions.front()), {positions.size(), threads_, worker}};
    members.replace_graphs([&](std::size_t member, int /*worker*/, graph_list& out) {
      const graph_view graph = components_.graph_of(positions[member]);
      for (const std::uint32_t leaf : graph.leaves)
        out.leaves.push_back(is_ending(leaf) ? leaf : components_.place_of(leaf));
      out.finish_graph(graph.shape);
    });
    return members;
  }

  void solve_component(component_graphs members) {
    if (method_ == method::policy_iteration)
      solve_by_policy_iteration(members, tables_);
    else
      solve_by_value_iteration(std::move(members), tables_);
  }

  void require_within_limits() const {
    // Solving a kept position counts as this many calls into the rules.
    constexpr std::uint64_t work_of_position = 400;
    if (given_.most_work && steps_tried_ + work_of_position * kept_.size() > *given_.most_work)
      throw bad_input{"it takes long to solve; a game with --hints solves it once, and keeps the solution"};
    constexpr std::uint32_t most_positions = ending_flag / 2; // so that a leaf's number never has that flag
    if (bytes_needed() > given_.most_bytes || kept_.size() >= most_positions)
      refuse_as_too_large(given_, kept_.size());
  }

  /// An estimate of the peak.
  std::size_t bytes_needed() const {
    const std::size_t bytes_to_solve_member = method_ == method::policy_iteration ? 400 : 96;
    constexpr std::size_t growth_of_vector = 2;
    const std::size_t for_states = kept_.bytes() + kept_.bytes() / 2;
    const std::size_t for_values = tables_.bytes_for(kept_.size());
    const std::size_t for_frontier = growth_of_vector * frontier_.capacity() * sizeof(std::uint32_t);
    // One component may hold all that is unsolved. Solving it copies the graphs, and may give each leaf a
    // slope.
    const std::size_t for_solving = components_.graph_bytes() +
                                    components_.leaves() * sizeof(linear_system::slope) +
                                    (kept_.size() - components_.places_given()) * bytes_to_solve_member;
    const std::size_t for_yields = given_.at_stake->yields.bytes(given_.is_for_notes ? given_.threads : 0);
    return for_states + for_values + for_yields + for_frontier + components_.bytes() +
           tables_.shapes.bytes() + for_solving;
  }

  solution take_solution(bool opens_with_turn) {
    solution solved{std::move(kept_), {}, {}, method_, opposed_};
    const std::size_t ranked_count = ranked_objectives(given_, method_).size();
    solved.values.reserve(solved.kept.size() * ranked_count);
    for (std::uint32_t position = 0; position < solved.kept.size(); ++position)
      for (std::size_t rank = 0; rank < ranked_count; ++rank)
        solved.values.push_back(middle(tables_.values[rank][components_.place_of(position)]));
    for (std::size_t index = tables_.ranked_count; index < tables_.objectives.size(); ++index) {
      // A turn is counted where play arrives at its start, and play never arrives at the opening.
      const bool adds_turn = tables_.objectives[index].what == objective::kind::turns && opens_with_turn;
      solved.at_start.push_back(at_opening(index) + (adds_turn ? 1.0 : 0.0));
    }
    return solved;
  }

  /// The bounds of the objective with that index in the tables. If it is also a ranked one, they hold both
  /// for the best moves and for those that are made.
  bounds at_opening(std::size_t index) const {
    if (tables_.is_zero[index]) return exactly(0);
    const objective& wanted = tables_.objectives[index];
    const std::uint32_t place = components_.place_of(opening_position);
    const bounds played = tables_.values[index][place];
    for (std::size_t rank = 0; rank < tables_.ranked_count; ++rank)
      if (tables_.objectives[rank].what == wanted.what && tables_.objectives[rank].seat == wanted.seat)
        return covering(tables_.values[rank][place], played);
    return played;
  }

  const problem& given_;
  method method_;
  rivalry opposed_;
  state_set kept_;
  thread_pool threads_;
  value_tables tables_;
  std::deque<explorer> explorers_; // by worker
  component_finder components_;
  std::vector<std::uint32_t> frontier_; // a stack of positions to explore, which may hold one twice
  std::uint64_t steps_tried_ = 0;       // of all explorations so far
  std::uint64_t steps_per_position_ = steps_in_task; // a guess for the next batch
  long_task progress_{"positions explored", 0};
};

/// Solves by that method, and turns each failure into a message.
solution solve_by(method used, const problem& given) {
  std::optional<solver> working{std::in_place, given, used};
  try {
    return working->solve();
  } catch (const endless_play& at) {
    if (used == method::value_iteration && given.has_solved_seat()) throw needs_policy_iteration{};
    working->refuse_as_endless(at.place);
  } catch (...) {
    const std::uint32_t positions = working->positions();
    working.reset(); // so that there is memory for the message
    refuse_what_was_thrown(given, positions);
  }
}

} // namespace

solution solve(const problem& given) {
  try {
    return solve_by(method::value_iteration, given);
  } catch (const needs_policy_iteration&) {
    return solve_by(method::policy_iteration, given);
  }
}

void refuse_as_too_large(const problem& given, std::uint64_t positions) {
  throw bad_input{fmt::format(
      "the game is too large: after {} it needs more than {:.3g} GB of memory, which --memory raises",
      counted(positions, "position"), static_cast<double>(given.most_bytes) / 1e9)};
}

void refuse_what_was_thrown(const problem& given, std::uint64_t positions) {
  try {
    throw;
  } catch (const detail::too_many_dice&) {
    throw bad_input{fmt::format("one step can go on to throw more than the limit of {} dice, as an exploding "
                                "die does; throw once in each step, and let `next` ask for another throw",
                                limits::dice_in_step)};
  } catch (const detail::too_many_outcomes&) {
    throw bad_input{fmt::format("one throw can fall in more than the limit of {} ways; throw its dice as a "
                                "pool or a total, or in several steps",
                                grouped(limits::outcomes_of_throw))};
  } catch (const std::bad_alloc&) {
    refuse_as_too_large(given, positions);
  }
}

void refuse_as_unsolved() {
  throw run_failure{
      "a game left the positions that were solved, so its rules or a pure player depend on more "
      "than the state; `dicegame check` tries the rules"};
}

} // namespace dicegame::turns
