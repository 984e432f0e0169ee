#include "actors/pig/program_answers.hpp"

#include "actors/caches.hpp"
#include "actors/pig/policies.hpp"

#include <cmath>

namespace dicegame::actors {
namespace {

/// The turn total, and each score.
std::size_t pig_key_width(std::size_t seats) {
  return 1 + seats;
}

} // namespace

std::shared_ptr<pig_program_answers> pig_program_answers::of(const seat_setup& seat) {
  return find<pig_program_answers>(seat.table->cached->answers, pure_identity(seat),
                                   pig_key_width(seat.game().players.size()));
}

position_keys pig_program_answers::keys_of(const pig::positions& games, const lane_list& lanes) {
  position_keys keys{lanes.size(), pig_key_width(games.seats())};
  for (std::size_t part = 0; part < keys.width; ++part) {
    const std::int16_t* const numbers = part == 0 ? games.turn_total() : games.score(part - 1);
    for (std::size_t i = 0; i < lanes.size(); ++i) keys.start_of(i)[part] = numbers[lanes[i]];
  }
  return keys;
}

answer_cache::answers pig_program_answers::ask_in_turn(const seat_setup& seat, const position_keys& positions,
                                                       const asking& ask, bool keep) {
  const std::lock_guard one_at_a_time{asking_};
  const std::pair match{seat.game().id, seat.key};
  if (keep && fouls_.contains(match)) throw foul{fouls_.at(match)};
  const auto timed_ask = [&](const lane_list& indices) {
    const auto start = std::chrono::steady_clock::now();
    answers given = ask(indices);
    const std::chrono::duration<double, std::nano> took = std::chrono::steady_clock::now() - start;
    quickest_answer_ = std::min<double>(quickest_answer_, took.count() / indices.size());
    return given;
  };
  try {
    return recall_or_ask(positions, timed_ask, keep);
  } catch (const foul& caught) {
    if (!keep) throw;
    fouls_.emplace(match, caught);
    discard();
    throw;
  }
}

std::shared_ptr<const pig::move_table> pig_program_answers::complete(const seat_setup& seat) {
  try {
    std::shared_ptr<const pig::move_table> moves = move_table_of(seat);
    retire();
    return moves;
  } catch (const forfeit&) {
    can_be_completed_ = false;
    return nullptr;
  }
}

bool pig_program_answers::is_worth_completing(const seat_setup& seat) const {
  const pig::rules& rules = pig_rules_of(*seat.table);
  const std::size_t goal = rules.goal;
  if (seat.game().players.size() != 2 || rules.final_round || seat.plays().time_budget ||
      goal > limits::completed_goal)
    return false;
  const std::size_t positions = goal * goal * (goal + 1) / 2;
  const auto left = static_cast<double>(positions - std::min(positions, size()));
  constexpr double gain_from_asking_at_once = 3;
  const double answer_time = quickest_answer_;
  return can_be_completed_ && std::isfinite(answer_time) &&
         gain_from_asking_at_once * effort_ >= left * answer_time;
}

} // namespace dicegame::actors
