#include "games/pig/batch.hpp"

#include <algorithm>
#include <array>
#include <atomic>

namespace dicegame::pig {
namespace {

constexpr std::uint32_t steps_between_widening =
    1 << 14; // the narrow count of turns cannot overflow in between

position opening_of(const rules& game, std::size_t seats) {
  position opening{.own_score = game.starting_score(0)};
  for (std::size_t seat = 1; seat < seats; ++seat) {
    opening.others[seat - 1] = game.starting_score(seat);
    opening.other_score = std::max(opening.other_score, game.starting_score(seat));
  }
  return opening;
}

} // namespace

/// A copy of the pointers, which any write to a mover would make the compiler read again.
struct batch::lanes {
  lanes(positions& games, hidden_columns& hidden)
      : mover(games.mover()), turn_total(games.turn_total()), scores(games.score(0)),
        best_other(games.best_other()), turns(hidden.turns.data()), game(games.game.data()),
        first_step(games.first_step.data()), stride(games.stride()), step(games.step) {}

  std::uint8_t* mover;
  std::int16_t *turn_total, *scores, *best_other, *turns;
  std::uint64_t* game;
  std::uint32_t* first_step;
  std::size_t stride;
  std::uint32_t step;
};

batch::batch(const rules& game, const setup& table)
    : rules_(game), setup_(table), die_(game.outcomes), decision_cap_(decision_cap(game, table.seats)),
      opening_(opening_of(game, table.seats)), games_(std::make_shared<positions>(table.seats, table.lanes)),
      hidden_(table.lanes), earlier_turns_(table.lanes),
      scorer_(table.seats, bucket_width(game, table.seats)) {}

void batch::start(game_range range) {
  own_games();
  waiting_ = range;
  games_->step = oldest_step_ = 0;
  games_->size = std::min<std::uint64_t>(setup_.lanes, range.count);
  const lanes all{*games_, hidden_};
  for (std::size_t lane = 0; lane < games_->size; ++lane)
    setup_.seats == 2 ? deal(all, lane, 2) : deal(all, lane, setup_.seats);
  std::ranges::fill(earlier_turns_, 0);
  draw_dice(setup_.seed, die_, *games_, hidden_, games_in_set(setup_.order, setup_.seats));
}

void batch::step(std::span<const move* const> moves) {
  play(moves);
  finish_step();
}

moved batch::step_alone(move answer) {
  const int mover = games_->mover()[0];
  moved event{mover & positions::player_bits, games_->score(0)[0], games_->turn_total()[0],
              answer == move::hold || (mover & positions::must_hold) != 0};
  if (!event.held) event.outcome = outcome_rolled();

  alignas(lane_group) const std::array<move, lane_group> answers{answer};
  play(std::vector<const move*>(setup_.seats, answers.data()));
  // Humans decide for themselves whether to hold and win.
  std::uint8_t& next = games_->mover()[0];
  const bool is_human = (setup_.humans >> (next & positions::player_bits) & 1) != 0;
  if (is_human && games_->turn_total()[0] < limits::pig_turn_total) next &= ~positions::must_hold;
  finish_step();
  if (!done() && games_->mover()[0] >= positions::over) replace_ended_games();
  return event;
}

void batch::play(std::span<const move* const> moves) {
  own_games();
  play_moves(rules_, die_, moves, *games_, hidden_);
  ++games_->step;
}

void batch::finish_step() {
  const std::uint32_t step = games_->step;
  if (setup_.humans == 0 && step - oldest_step_ >= decision_cap_) abandon_overlong_games();
  if (step % steps_between_widening == 0) widen_turns();
  if (step % die_.shape.rolls() != 0) return;
  replace_ended_games();
  draw_dice(setup_.seed, die_, *games_, hidden_, games_in_set(setup_.order, setup_.seats));
}

void batch::own_games() {
  if (games_.use_count() > 1) games_ = std::make_shared<positions>(*games_);
  std::atomic_thread_fence(std::memory_order_acquire); // the last player's reads come before our writes
}

void batch::abandon_overlong_games() {
  std::uint32_t longest = 0;
  for (std::size_t lane = 0; lane < games_->size; ++lane) {
    if (games_->mover()[lane] >= positions::over) continue;
    if (games_->decisions(lane) >= decision_cap_)
      games_->mover()[lane] = positions::abandoned;
    else
      longest = std::max(longest, games_->decisions(lane));
  }
  oldest_step_ = games_->step - longest;
}

void batch::widen_turns() {
  for (std::size_t lane = 0; lane < games_->size; ++lane)
    earlier_turns_[lane] += std::exchange(hidden_.turns[lane], 0);
}

void batch::replace_ended_games() {
  find_ended(*games_, ended_);
  setup_.seats == 2 ? replace_ended_games_at<2>() : replace_ended_games_at<0>();
}

// A FixedSeats other than 0 lets the compiler unroll the loops over the seats.
template <std::size_t FixedSeats>
void batch::replace_ended_games_at() {
  const lanes all{*games_, hidden_};
  const std::size_t seats = FixedSeats != 0 ? FixedSeats : setup_.seats;
  // Backwards, because `remove` moves the last lane into the one that it is given.
  for (auto next = ended_.rbegin(), end = ended_.rend(); next != end; ++next) {
    const std::size_t lane = *next;
    // Of equal scores the first from the mover wins: after a final round, that one was reached first.
    std::size_t leader = 0;
    for (std::size_t i = 1; i < seats; ++i)
      leader = all.scores[i * all.stride + lane] > all.scores[leader * all.stride + lane] ? i : leader;
    std::size_t winner = (all.mover[lane] & positions::player_bits) + leader;
    winner -= winner >= seats ? seats : 0;

    const bool finished = all.mover[lane] != positions::abandoned;
    std::uint32_t turns = all.turns[lane];
    if (all.step >= steps_between_widening) turns += std::exchange(earlier_turns_[lane], 0);
    if (finished)
      scorer_.count_win(winner, first_player(setup_.order, all.game[lane], seats), turns);
    else
      scorer_.count_unfinished();
    if (setup_.lists_endings)
      endings_.push_back({all.game[lane], finished ? static_cast<int>(winner) : ended_game::no_winner});
    waiting_.count > 0 ? deal(all, lane, seats) : remove(lane);
  }
}

[[gnu::always_inline]] inline void batch::deal(const lanes& all, std::size_t lane, std::size_t seats) {
  const std::uint64_t game = waiting_.first++;
  --waiting_.count;
  all.mover[lane] = first_player(setup_.order, game, seats);
  all.turn_total[lane] = all.turns[lane] = 0;
  all.scores[lane] = opening_.own_score;
  for (std::size_t seat = 1; seat < seats; ++seat)
    all.scores[seat * all.stride + lane] = opening_.others[seat - 1];
  if (seats != 2) all.best_other[lane] = opening_.other_score;
  all.game[lane] = game;
  all.first_step[lane] = all.step;
}

void batch::remove(std::size_t lane) {
  const std::size_t last = --games_->size;
  games_->copy_lane(lane, *games_, last);
  hidden_.turns[lane] = hidden_.turns[last];
  earlier_turns_[lane] = earlier_turns_[last];
  games_->mover()[last] = positions::over;
}

// The kernel keeps only a roll's points, so the narrator's outcome is read from the same word again.
std::size_t batch::outcome_rolled() const {
  const std::size_t roll = games_->step % die_.shape.rolls();
  std::uint16_t word = hidden_.dice[roll / die_.shape.rolls_per_word * hidden_.stride];
  if (roll % die_.shape.rolls_per_word != 0) word *= die_.sides;
  const std::size_t side = word * die_.sides >> 16;
  return die_.is_loaded() ? side : die_.outcome_of(side);
}

} // namespace dicegame::pig
