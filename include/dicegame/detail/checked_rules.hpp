// What the engine adds to any game's rules: it checks their answers, counts turns and finds the winners.
#pragma once

#include <dicegame/detail/turn_game.hpp>

namespace dicegame::detail {

std::size_t scored_seats_of(const auto& rules) {
  return rules.has_points ? rules.seats() : 0;
}

/// Whether a checked step ends the game. It is true of a secret step in a game that hides nothing, so that
/// such games pay for no test of their own: `checked_winners` then finds the fault.
inline bool stops_play(step now) {
  return now.what > step::kind::dice;
}

/// A secret step is made like any other, so it comes back as a plain one.
step checked_next(const auto& rules, const std::byte* at) {
  step now = rules.next(at);
  if (rules.has_secrets && now.is_secret())
    now.what = now.what == step::kind::secret_choice ? step::kind::choice : step::kind::dice;
  if (now.what <= step::kind::won) require_seat(now.who, rules.seats());
  return now;
}

std::size_t checked_moves(const auto& rules, const std::byte* at, std::byte* listed) {
  const std::size_t count = rules.moves(at, listed);
  if (count == 0) blame_rules("gave a seat the choice, and offered it no move");
  return count;
}

/// Unless the rules mark their turns, one begins when another seat acts, and at each throw of a player alone.
/// `last_seat` is below 0 before a game's first step. The tests are joined by | so that they need no branch.
bool begins_turn(const auto& rules, const std::byte* at, step now, int last_seat) {
  if (rules.marks_turns) return (last_seat < 0) | rules.starts_turn(at);
  return (now.who != last_seat) | (rules.seats() == 1 && now.what == step::kind::dice);
}

/// Returns a bit for each seat that has won.
int checked_winners(const auto& rules, step end, const int* points) {
  if (end.what == step::kind::won) return 1 << end.who;
  if (end.what == step::kind::shared) {
    if (end.who != 0) require_seat(std::bit_width(static_cast<unsigned>(end.who)) - 1, rules.seats());
    return end.who;
  }
  if (end.is_secret())
    blame_rules(
        "made a step secret, but hide nothing; add `void hide(state& at, dicegame::viewer seat) const`");
  if (!rules.has_points) blame_rules("ended a game on points, but neither `play` nor `roll` takes a `score`");
  return won_by_highest(rules.seats(), [points](int seat) { return points[seat]; }).who;
}

/// For a step that will be made.
void note_step(const auto& rules, turn_lane& lane, const std::byte* at, step now) {
  ++lane.steps;
  lane.turns += begins_turn(rules, at, now, lane.seat);
  lane.seat = now.who;
}

/// Counts the step that comes `now`. If the game is over or too long, it notes that and returns false.
bool count_step(const auto& rules, turn_lane& lane, const std::byte* at, step now, const int* points,
                std::uint32_t most_steps) {
  if (stops_play(now) || lane.steps >= most_steps) [[unlikely]] {
    lane.is_unfinished = !stops_play(now);
    lane.winners = stops_play(now) ? checked_winners(rules, now, points) : 0;
    return false;
  }
  note_step(rules, lane, at, now);
  return true;
}

} // namespace dicegame::detail
