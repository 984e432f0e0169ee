// Explores depth first, a batch of positions at a time, and now and then solves all that it can and forgets
// those graphs. No size here depends on the threads, so neither does the result.
#include "base/long_task.hpp"
#include "base/text.hpp"
#include "games/turns/exact/component.hpp"
#include "games/turns/exact/explorer.hpp"
#include "games/turns/exact/policy_iteration.hpp"
#include "games/turns/exact/waiting_room.hpp"

#include <fmt/format.h>

namespace dicegame::turns {
namespace {

constexpr std::uint64_t outcomes_in_task = 16'384;
constexpr std::size_t fewest_tasks = 8;
constexpr std::size_t most_tasks = 64;
constexpr std::size_t graph_bytes_to_settle = 48 << 20;

/// Thrown where value iteration would choose the wrong moves, or none.
struct needs_policy_iteration {};

value_tables empty_tables(const problem& given, method used) {
  std::vector<objective> objectives =
      given.has_solved_seat() ? ranked_objectives(given, used) : std::vector<objective>{};
  const std::size_t ranked = objectives.size();
  objectives.insert(objectives.end(), given.objectives.begin(), given.objectives.end());
  return {objectives, ranked, std::vector<std::vector<bounds>>(objectives.size()),
          std::vector<graph_valuer>(given.threads)};
}

/// `best`, widened as far on both sides as it takes to hold `played` too.
bounds covering(bounds best, bounds played) {
  const double more = std::max({0.0, best[0] - played[0], played[1] - best[1]});
  return best + bounds{-more, more};
}

class solver {
public:
  solver(const problem& given, method used)
      : given_(given), method_(used), kept_(given.rules.code->state_bytes), threads_(given.threads),
        values_(empty_tables(given, used)) {
    for (int worker = 0; worker < given.threads; ++worker) explorers_.emplace_back(given, kept_, worker);
  }

  solution solve() {
    const std::vector<word> opening = opening_of(given_);
    bool is_over = false;
    given_.run_rules(0, [&](detail::rules_progress& /*progress*/) {
      is_over = given_.rules.game->next(reinterpret_cast<const std::byte*>(opening.data())).is_over();
    });
    frontier_ = {kept_.add(opening.data())};
    room_.resize(1);
    for (std::size_t enough = graph_bytes_to_settle; !frontier_.empty();) {
      explore_batch();
      if (room_.graph_bytes() < enough && !frontier_.empty()) continue;
      settle();
      enough = std::max(graph_bytes_to_settle + room_.graph_bytes(), 2 * room_.graph_bytes());
    }

    if (method_ == method::policy_iteration && values_.traps[0] != state_set::absent)
      throw endless{values_.traps[0]};

    solution solved{std::move(kept_), {}, {}, method_};
    const std::size_t ranked = ranked_objectives(given_, method_).size();
    for (std::uint32_t number = 0; number < solved.kept.size(); ++number)
      for (std::size_t i = 0; i < ranked; ++i)
        solved.values.push_back(middle(values_.of_objective[i][number]));
    for (std::size_t i = 0; i < given_.objectives.size(); ++i) // the first step starts a turn too
      solved.at_start.push_back(
          at_start(i) + (given_.objectives[i].what == objective::kind::turns && !is_over ? 1.0 : 0.0));
    return solved;
  }

  [[noreturn]] void refuse_as_endless(std::uint32_t number) const {
    std::string fields;
    given_.run_rules(0, [&](detail::rules_progress& /*progress*/) {
      fields = to_toml(given_.rules.fields(reinterpret_cast<const std::byte*>(kept_[number])));
    });
    throw bad_input{fmt::format("with these players a game might never end, or go on for so long that the "
                                "bounds do not meet, from {}",
                                printable(fields))};
  }

  std::uint32_t positions() const { return kept_.size(); }

private:
  /// If that objective is an objective, the bounds hold both for the best moves and for those that are made.
  bounds at_start(std::size_t number) const {
    const objective& wanted = given_.objectives[number];
    const bounds played = values_.of_objective[values_.ranked + number][0];
    for (std::size_t i = 0; i < values_.ranked; ++i)
      if (values_.objectives[i].what == wanted.what && values_.objectives[i].seat == wanted.seat)
        return covering(values_.of_objective[i][0], played);
    return played;
  }

  void explore_batch() {
    const std::size_t in_task = std::clamp<std::size_t>(outcomes_in_task / outcomes_each_, 1, 4'096);
    const std::size_t tasks_wanted =
        std::clamp<std::size_t>(most_tasks * outcomes_in_task / outcomes_each_, fewest_tasks, most_tasks);
    std::vector<std::uint32_t> batch;
    std::vector<const word*> states;
    for (; !frontier_.empty() && batch.size() < in_task * tasks_wanted; frontier_.pop_back()) {
      if (!room_.is_unexplored(frontier_.back())) continue;
      room_.begin_exploring(batch.emplace_back(frontier_.back()));
      states.push_back(kept_[batch.back()]);
    }
    if (batch.empty()) return;

    const auto part = [&](const auto& all, std::size_t task) {
      return std::span{all}.subspan(task * in_task, std::min(in_task, all.size() - task * in_task));
    };
    std::vector<exploration> found((batch.size() + in_task - 1) / in_task);
    threads_.run(found.size(), [&](std::size_t task, int worker) {
      found[task] = explorers_[worker].explore(part(states, task));
    });

    const std::uint64_t outcomes_before = outcomes_;
    for (std::size_t task = found.size(); task-- > 0;) take(found[task], part(batch, task));
    outcomes_each_ =
        std::max<std::uint64_t>({(outcomes_ - outcomes_before) / batch.size(), outcomes_each_ / 2, 1});
    progress_.advance(batch.size());
    require_room();
  }

  void take(exploration& found, std::span<const std::uint32_t> numbers) {
    found.keep_new_leaves(kept_);
    const bool goes_by_turns_alone =
        values_.ranked == 1 && values_.objectives[0].what == objective::kind::turns;
    constexpr std::uint32_t lost_game = graph_list::ending; // with no winners
    if (goes_by_turns_alone && std::ranges::count(found.graphs.leaves, lost_game) > 0)
      throw needs_policy_iteration{};
    room_.resize(kept_.size());
    for (const std::uint32_t leaf : found.graphs.leaves)
      if ((leaf & graph_list::ending) == 0 && room_.is_unexplored(leaf)) frontier_.push_back(leaf);
    outcomes_ += found.outcomes;
    room_.add(std::move(found.graphs), numbers);
  }

  void settle() {
    for (std::vector<bounds>& each : values_.of_objective) each.resize(kept_.size());
    values_.places.resize(kept_.size(), state_set::absent);
    if (method_ == method::policy_iteration) values_.traps.resize(kept_.size(), state_set::absent);
    for (waiting_room::level& level : room_.find_closed()) {
      std::ranges::stable_sort(level, std::greater{},
                               [](const auto& each) { return each.size(); }); // to end together
      const auto solve_one = [&](const std::vector<std::uint32_t>& numbers, int worker) {
        std::vector<kept_graph> members;
        members.reserve(numbers.size());
        for (const std::uint32_t number : numbers)
          members.push_back({number, room_.graph_of(number).second, room_.graph_of(number).first});
        if (method_ == method::policy_iteration)
          solve_by_policy_iteration(members, values_, threads_, worker);
        else
          solve_component(std::move(members), values_, threads_, worker);
      };
      threads_.run(level.size(), [&](std::size_t task, int worker) {
        if (level[task].size() < large_component) solve_one(level[task], worker);
      });
      for (const std::vector<std::uint32_t>& numbers : level) {
        if (numbers.size() >= large_component) solve_one(numbers, 0);
        room_.note_solved(numbers);
      }
    }
  }

  // Vectors need room to double, and a component takes two more copies of its graphs.
  void require_room() const {
    constexpr std::size_t bytes_to_sweep = 64;
    const std::size_t each = 2 * values_.objectives.size() * sizeof(bounds) + bytes_to_sweep;
    const std::size_t bytes = kept_.bytes() * 3 / 2 + room_.bytes() + room_.graph_bytes() +
                              kept_.size() * each + 2 * frontier_.capacity() * sizeof(std::uint32_t);
    constexpr std::uint64_t work_of_position = 400;
    if (given_.most_work && outcomes_ + work_of_position * kept_.size() > *given_.most_work)
      throw bad_input{"it takes long to solve; a game with --hints solves it once, and keeps the solution"};
    if (bytes > given_.most_bytes || kept_.size() >= graph_list::ending / 2)
      refuse_as_too_large(given_, kept_.size());
  }

  const problem& given_;
  method method_;
  state_set kept_;
  thread_pool threads_;
  value_tables values_;
  std::vector<explorer> explorers_;
  waiting_room room_;
  std::vector<std::uint32_t> frontier_; // a position may be here twice
  std::uint64_t outcomes_ = 0;
  std::uint64_t outcomes_each_ = outcomes_in_task; // lately
  long_task progress_{"positions explored", 0};
};

solution solve_by(method used, const problem& given) {
  std::optional<solver> working{std::in_place, given, used};
  try {
    return working->solve();
  } catch (const endless& at) {
    if (used == method::value_iteration && given.has_solved_seat()) throw needs_policy_iteration{};
    working->refuse_as_endless(at.number);
  } catch (const detail::too_many_dice&) {
    throw bad_input{fmt::format("one step can go on to throw more than the limit of {} dice, as an exploding "
                                "die does; throw once in each step, and let `next` ask for another throw",
                                limits::dice_in_step)};
  } catch (const detail::too_many_outcomes&) {
    throw bad_input{fmt::format(
        "one throw can fall in more than the limit of {} ways; throw its dice as a pool, or in several steps",
        grouped(limits::outcomes_of_throw))};
  } catch (const std::bad_alloc&) {
    const std::uint32_t positions = working->positions();
    working.reset();
    refuse_as_too_large(given, positions);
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

} // namespace dicegame::turns
