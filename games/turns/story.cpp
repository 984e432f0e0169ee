#include "games/turns/story.hpp"

#include "games/turns/drawing.hpp"

#include <algorithm>
#include <utility>

namespace dicegame::turns {

void storyteller::begin(const detail::turn_lane& lane, const position& at) {
  game_ = lane.game;
  first_player_ = lane.first_player;
  std::rotate(names_.begin(), names_.begin() + first_player_, names_.end());
  if (rules_.resumed) add_to_sums(rules_.resumed->scorings);
  tell({event::kind::began}, lane, at);
  at_last_prompt_.assign(rules_.seats, latest_);
}

void storyteller::before_step(const detail::turn_lane& lane, position at, step next, bool starts_turn) {
  seat_ = next.who;
  if (starts_turn) {
    tell({event::kind::turn}, lane, at);
    at_last_prompt_.assign(rules_.seats, latest_);
  }
  if (next.what != step::kind::dice) return;
  const bool is_secret = rules_.game->is_next_secret(at.state.data());
  detail::told_throw thrown;
  std::vector<detail::scoring> scores;
  detail::seeded_dice dice{at.dice, &thrown};
  detail::score_keeper score{at.points, &scores};
  rules_.game->roll(at.state.data(), dice, score);
  event told{
      .what = event::kind::threw, .dice = thrown.dice, .remarks = thrown.remarks, .is_secret = is_secret};
  add_scores(told, scores);
  tell(std::move(told), lane, at);
}

void storyteller::before_move(const detail::turn_lane& lane, position at, const std::byte* move,
                              bool is_forced) {
  event told{.what = event::kind::moved,
             .move = rules_.game->name(move),
             .is_forced = is_forced,
             .is_secret = rules_.game->is_next_secret(at.state.data()),
             .human = std::exchange(dialogue_, {})};
  rules_.game->narrate_move(at.state.data(), move, move_narrator{told.remarks});
  std::vector<detail::scoring> scores;
  detail::score_keeper score{at.points, &scores};
  rules_.game->play(at.state.data(), move, score);
  add_scores(told, scores);
  tell(std::move(told), lane, at);
}

void storyteller::end(const detail::turn_lane& lane, const position& at) {
  event told{lane.is_unfinished ? event::kind::unfinished : event::kind::ended};
  if (lane.is_unfinished) return tell(std::move(told), lane, at);
  const unsigned winners = rules_.winners(at.state.data(), lane.winners, at.points.data());
  for (int seat = 0; seat < seats(); ++seat)
    if ((winners >> seat & 1) != 0) told.winners.push_back(player_in(seat));
  told.is_won_by_one_team = told.winners.size() > 1 && rules_.teams.count_among(winners) == 1;
  if (rules_.code->has_payoffs) {
    const seat_numbers paid = rules_.payoffs(at.state.data());
    for (int player = 0; player < seats(); ++player) told.payoffs.push_back(paid[seat_of(player)]);
  }
  tell(std::move(told), lane, at);
}

event storyteller::seen_by(int player, event whole) const {
  std::ranges::copy(whole.state, progress_.imagined);
  progress_.at(game_, progress_.imagined);
  rules_.game->view(progress_.imagined, player == no_seat ? no_seat : seat_of(player), whole.state.data());
  set_scene(whole);
  if (!rules_.code->has_secrets) return whole;

  whole.next_dice = {};
  const bool is_own = whole.player == player;
  if (!is_own) { // what moves another player had can tell its secrets
    whole.is_forced = false;
    whole.human.reset();
  }
  // Only `hide` knows how much of a secret throw its own player may see, so that is left to the view.
  if (whole.is_secret && (!is_own || whole.what == event::kind::threw)) {
    whole.dice.clear();
    whole.remarks.clear();
    whole.move.clear();
  }
  return whole;
}

prompt storyteller::prompt_for(std::vector<offered_move> moves) {
  const int player = player_in(seat_);
  return {seen_by(player, latest_).after,
          seen_by(player, std::exchange(at_last_prompt_[seat_], latest_)).after, std::move(moves)};
}

void storyteller::quit() {
  tell_({.what = event::kind::quit,
         .player = player_in(seat_),
         .turn = latest_.turn,
         .after = latest_.after,
         .human = dialogue_,
         .next_dice = latest_.next_dice,
         .state = latest_.state,
         .scored_so_far = scored_so_far_});
}

void storyteller::add_scores(event& told, const std::vector<detail::scoring>& scores) {
  for (const detail::scoring& each : scores)
    told.scores.push_back({player_in(each.seat), each.points, each.label});
  add_to_sums(scores);
}

void storyteller::add_to_sums(const std::vector<detail::scoring>& scores) {
  constexpr std::int64_t largest_sum = std::int64_t{2} * limits::points;
  for (const detail::scoring& each : scores) {
    const auto sum = std::ranges::find_if(scored_so_far_, [&](const detail::scoring& earlier) {
      return earlier.seat == each.seat && earlier.label == each.label;
    });
    if (sum == scored_so_far_.end())
      scored_so_far_.push_back(each);
    else
      sum->points = std::clamp(std::int64_t{sum->points} + each.points, -largest_sum, largest_sum);
  }
}

void storyteller::tell(event told, const detail::turn_lane& lane, const position& after) {
  told.player = player_in(seat_);
  told.turn = lane.turns;
  told.next_dice = after.dice;
  told.state = after.state;
  told.after.points = after.points;
  told.scored_so_far = scored_so_far_;
  set_scene(told);
  look_at(told.state, [&] { told.after.next_player = next_player_at(told.state); });
  latest_ = std::move(told);
  tell_(latest_);
}

std::optional<int> storyteller::next_player_at(const std::vector<std::byte>& state) const try {
  const step next = rules_.game->next(state.data());
  return next.is_over() ? std::nullopt : std::optional{player_in(next.who)};
} catch (const detail::broken_rule&) {
  return std::nullopt; // The game itself finds that fault, once the step that led to it has been told.
}

void storyteller::look_at(const std::vector<std::byte>& state,
                          const std::function<void()>& call_rules) const {
  const void* const in_play = progress_.state;
  std::ranges::copy(state, progress_.imagined);
  progress_.at(game_, progress_.imagined);
  call_rules();
  progress_.at(game_, in_play);
}

void storyteller::set_scene(event& told) const {
  look_at(told.state, [&] {
    told.after.fields = rules_.fields(told.state.data());
    told.after.drawn = draw_board(*rules_.game, told.state.data(), names_, told.scored_so_far, first_player_);
  });
}

} // namespace dicegame::turns
