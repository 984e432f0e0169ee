#include "scripting/batch_walk.hpp"

#include <dicegame/detail/turn_loops.hpp>

namespace dicegame::scripting {
namespace {

using node = step_memory::node;

/// A game on its way through the memory.
struct walker {
  std::uint32_t lane;
  int steps_left = detail::steps_in_visit;
  node position = step_memory::unknown; // at which its step starts
  node at = step_memory::unknown;       // that position, or a fork in its throw
  std::uint32_t by = 0;                 // of the link that it is about to follow
  detail::random_stream dice = {};      // its lane keeps those at the start of the step
};

/// The rules as far as counting a step needs them.
struct rules_at_position {
  bool starts_turn(const std::byte* /*state*/) const { return facts.starts_turn; }
  int seats() const { return seat_count; }

  const step_memory::facts& facts;
  bool marks_turns;
  int seat_count;
};

/// The walkers wait in queues, by what they must do next. A loop over one queue then has few branches on
/// chance, and fetches the memory that the next loop will read.
class batch_walk {
public:
  batch_walk(worker& python, const turns::runtime_rules& rules, detail::turn_lanes& table)
      : python_(python), rules_(rules), table_(table) {}

  void play(std::span<turns::runtime_rules::lane_in_play> lanes) {
    walkers_.reserve(lanes.size());
    for (queue* each : {&arrived_, &linking_, &throwing_, &stuck_, &finished_, &taken_})
      each->reserve(lanes.size());
    for (turns::runtime_rules::lane_in_play& each : lanes)
      if (!table_.lanes[each.lane].is_watched) set_out(each);

    while (!arrived_.empty() || !linking_.empty() || !throwing_.empty() || !stuck_.empty()) {
      table_.progress->beat();
      empty_out(arrived_, [this](walker& each) { begin_step(each); });
      empty_out(throwing_, [this](walker& each) { call_dice(each); });
      empty_out(linking_, [this](walker& each) { follow_link(each); });
      if (arrived_.empty() && throwing_.empty() && !stuck_.empty()) ask_python();
    }
    for (const walker* const each : finished_) python_.move_to(each->position, state_of(*each));
    python_.count_steps(steps_made_, new_steps_);
  }

private:
  using queue = std::vector<walker*>;

  void set_out(turns::runtime_rules::lane_in_play& given) {
    walker& one = walkers_.emplace_back(walker{.lane = given.lane, .dice = table_.lanes[given.lane].dice});
    table_.progress->at(table_.lanes[given.lane].game, state_of(one));
    one.position = one.at = python_.position_of(state_of(one));
    if (given.move == nullptr) return arrived_.push_back(&one);
    one.by = memory_.facts_at(one.position).index_of(std::exchange(given.move, nullptr));
    memory_.links().prefetch(one.at, one.by);
    linking_.push_back(&one);
  }

  void begin_step(walker& one) {
    const step_memory::facts& now = memory_.facts_at(one.position);
    detail::turn_lane& lane = table_.lanes[one.lane];
    if (!now.needs_no_player || one.steps_left == 0 || lane.steps >= table_.most_steps)
      return finished_.push_back(&one);
    --one.steps_left;
    const step plain = now.is_choice() ? choice_of(now.next.who) : throw_of(now.next.who);
    detail::note_step(rules_at_position{now, rules_.marks_turns, rules_.seats()}, lane, nullptr, plain);
    enter_step(one, now);
  }

  void enter_step(walker& one, const step_memory::facts& now) {
    if (!now.is_choice()) return throwing_.push_back(&one);
    memory_.links().prefetch(one.at, one.by);
    linking_.push_back(&one);
  }

  void call_dice(walker& one) {
    const dice_call* const call = memory_.call_at(one.at);
    if (call == nullptr) return stuck_.push_back(&one);
    detail::seeded_dice dice{one.dice};
    one.by = memory_.code_of(call->make(dice));
    memory_.links().prefetch(one.at, one.by);
    linking_.push_back(&one);
  }

  void follow_link(walker& one) {
    const link* const found = memory_.links().find(one.at, one.by);
    if (found == nullptr) return stuck_.push_back(&one);
    memory_.prefetch(found->to);
    one.at = found->to;
    if (found->effects == step_memory::step_goes_on) return throwing_.push_back(&one);

    if (rules_.has_points) {
      const std::size_t seats = rules_.seats();
      detail::score_keeper score{std::span{table_.points}.subspan(one.lane * seats, seats)};
      memory_.effects_of(*found).add_scores(score);
    }
    if (rules_.takes_notes) {
      note_taker note{*table_.notes, one.lane};
      memory_.effects_of(*found).take_notes(note);
    }
    table_.lanes[one.lane].dice = one.dice;
    one.position = one.at;
    ++steps_made_;
    one.by = 0; // which is the index of a forced move
    arrived_.push_back(&one);
  }

  /// The stuck walkers then begin their steps again.
  [[gnu::noinline]] void ask_python() {
    std::vector<step_memory::request> steps;
    for (walker* const each : stuck_) {
      each->at = each->position;
      each->dice = table_.lanes[each->lane].dice;
      const bool is_move = memory_.facts_at(each->position).is_choice();
      steps.push_back(
          {is_move ? step_kind::move : step_kind::one_throw, each->position, each->by, each->dice});
    }
    new_steps_ += steps.size();
    try {
      python_.make_steps(steps);
    } catch (const detail::broken_rule&) {
      blame(*stuck_.at(python_.failed_step()));
      throw;
    }
    empty_out(stuck_, [this](walker& each) { enter_step(each, memory_.facts_at(each.position)); });
  }

  void empty_out(queue& waiting, auto work) {
    taken_.swap(waiting);
    for (walker* const each : taken_) try {
        work(*each);
      } catch (...) {
        blame(*each);
        throw;
      }
    taken_.clear();
  }

  [[gnu::noinline]] void blame(const walker& one) {
    python_.move_to(one.position, state_of(one));
    table_.progress->at(table_.lanes[one.lane].game, state_of(one));
  }

  std::byte* state_of(const walker& one) const { return &table_.states[one.lane * limits::state_bytes]; }

  worker& python_;
  step_memory& memory_ = python_.memory;
  const turns::runtime_rules& rules_;
  detail::turn_lanes& table_;
  std::vector<walker> walkers_;
  queue arrived_;  // at a position
  queue throwing_; // about to call the dice
  queue linking_;  // about to follow a link
  queue stuck_;    // at a step that is new
  queue finished_;
  queue taken_;
  std::size_t steps_made_ = 0;
  std::size_t new_steps_ = 0;
};

} // namespace

[[gnu::flatten]] void walk_batch(worker& python, const turns::runtime_rules& rules, detail::turn_lanes& table,
                                 std::span<turns::runtime_rules::lane_in_play> lanes) {
  batch_walk{python, rules, table}.play(lanes);
}

} // namespace dicegame::scripting
