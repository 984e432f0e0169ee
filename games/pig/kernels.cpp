#include "games/pig/kernels.hpp"

#include "base/limits.hpp"
#include "games/weights.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/pig/kernels.cpp"
#include <hwy/foreach_target.h>

#include "games/dice-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace dicegame::HWY_NAMESPACE {
namespace {

using pig::positions;

void draw_dice(std::uint64_t seed, const pig::weighted_die& die, const positions& games,
               const std::uint64_t* sets, pig::hidden_columns& hidden) {
  const vector_philox philox{seed};
  const hn::Rebind<std::uint32_t, decltype(u64)> steps;
  const auto now = hn::Set(steps, games.step);
  const int steps_per_block_log2 = std::countr_zero(static_cast<unsigned>(die.shape.rolls()));
  const detail::die_shape shape = die.shape;
  const std::size_t stride = hidden.stride;
  for (std::size_t lane = 0, size = games.size; lane < size; lane += narrow_lanes) {
    const auto counter_at = [now, steps, steps_per_block_log2, game = sets + lane,
                             first_step = &games.first_step[lane]](std::size_t i,
                                                                   std::uint32_t attempt) HWY_ATTR {
      const auto block =
          hn::ShiftRightSame(hn::Sub(now, hn::Load(steps, first_step + i)), steps_per_block_log2);
      return vector_philox::counter(hn::Load(u64, game + i), hn::PromoteTo(u64, block), attempt);
    };
    const block_words words = draw_fair_words(philox, counter_at, shape);
    std::uint16_t* const out = &hidden.dice[lane];
    for (std::size_t i = 0; i < words_in_block; ++i) hn::Store(words.word[i], u16, out + i * stride);
  }
}

HWY_INLINE vec_i16 look_up(const std::int32_t* table, vec_i16 index) {
  const hn::Half<decltype(i16)> half;
  const auto lower = hn::GatherIndex(i32, table, hn::PromoteTo(i32, hn::LowerHalf(half, index)));
  const auto upper = hn::GatherIndex(i32, table, hn::PromoteTo(i32, hn::UpperHalf(half, index)));
  return hn::ConcatEven(i16, hn::BitCast(i16, upper), hn::BitCast(i16, lower));
}

HWY_INLINE mask_i16 says_hold(const pig::move* answers) {
  const hn::Rebind<std::uint8_t, decltype(i16)> bytes;
  const auto loaded = hn::Load(bytes, reinterpret_cast<const std::uint8_t*>(answers));
  return hn::Gt(hn::PromoteTo(i16, loaded), hn::Zero(i16));
}

// `Duel` is two seats without a final round, and `Classic` a die that needs no look-up. They only tell the
// compiler what it may leave out.
template <bool Duel, bool Classic>
void play_moves_as(const pig::rules& game, const pig::weighted_die& die,
                   std::span<const pig::move* const> moves, positions& games, pig::hidden_columns& hidden) {
  const int seats = Duel ? 2 : static_cast<int>(games.seats());
  const bool final_round = !Duel && game.final_round && seats > 1; // alone, banking the goal wins at once
  const pig::move* answers[limits::pig_players] = {};
  for (int player = 0; player < seats; ++player) answers[player] = moves[player];
  std::int16_t* const movers = games.mover();
  std::int16_t* const turn_totals = games.turn_total();
  std::int16_t* const scores = games.score(0);
  std::int16_t* const best_others = games.best_other();
  std::int16_t* const turns = hidden.turns.data();
  const std::size_t stride = games.stride();
  const std::int32_t* const points_of_side = die.points.data();

  const std::size_t roll = games.step % die.shape.rolls();
  const std::uint16_t* const words = &hidden.dice[roll / die.shape.rolls_per_word * hidden.stride];
  const vec_u16 sides = hn::Set(u16, die.sides);
  const vec_u16 skipped_rolls = hn::Set(u16, roll % die.shape.rolls_per_word == 0 ? 1 : die.sides);
  const vec_i16 zero = hn::Zero(i16);
  const vec_i16 one = hn::Set(i16, 1);
  const vec_i16 short_of_goal = hn::Set(i16, game.goal - 1);
  const vec_i16 must_hold = hn::Set(i16, positions::must_hold);
  const vec_i16 over = hn::Set(i16, positions::over);

  for (std::size_t lane = 0, size = games.size; lane < size; lane += narrow_lanes) {
    const vec_i16 mover = hn::Load(i16, movers + lane);
    const mask_i16 playing = hn::Lt(mover, over);
    mask_i16 holds = hn::Gt(mover, hn::Set(i16, positions::player_bits));
    for (int player = 0; player < seats; ++player)
      holds = hn::Or(holds, hn::And(hn::Eq(mover, hn::Set(i16, player)), says_hold(answers[player] + lane)));

    const vec_i16 side =
        hn::BitCast(i16, hn::MulHigh(hn::Mul(hn::Load(u16, words + lane), skipped_rolls), sides));
    const vec_i16 points = Classic ? hn::Add(side, one) : look_up(points_of_side, side);
    const mask_i16 ends_turn = hn::Or(holds, Classic ? hn::Eq(side, zero) : hn::Lt(points, zero));
    const mask_i16 passes = hn::And(ends_turn, playing);

    vec_i16 turn_total = hn::Load(i16, turn_totals + lane);
    vec_i16 banked = hn::Add(hn::Load(i16, scores + lane), hn::IfThenElseZero(holds, turn_total));
    if constexpr (!Classic)
      banked = hn::IfThenZeroElse(hn::AndNot(holds, hn::Eq(points, hn::Set(i16, die.wipes))), banked);
    turn_total = hn::IfThenZeroElse(ends_turn, hn::Add(turn_total, points));
    hn::Store(turn_total, i16, turn_totals + lane);
    hn::Store(hn::Sub(hn::Load(i16, turns + lane), hn::VecFromMask(i16, passes)), i16, turns + lane);

    // Where the turn passes, every score moves up one column and the mover's goes to the last.
    vec_i16 own = zero;
    vec_i16 next_players = zero;
    vec_i16 best_other = zero;
    vec_i16 stays = banked;
    for (int i = 0; i < seats; ++i) {
      const vec_i16 moves_up = i + 1 < seats ? hn::Load(i16, scores + (i + 1) * stride + lane) : banked;
      const vec_i16 score = hn::IfThenElse(passes, moves_up, stays);
      hn::Store(score, i16, scores + i * stride + lane);
      stays = moves_up;
      if (i == 0) own = score;
      if (i == 1) next_players = score;
      if (i > 0) best_other = i == 1 ? score : hn::Max(best_other, score);
    }
    if (seats > 2) hn::Store(best_other, i16, best_others + lane);

    // A final round ends when the turn comes back to the player who began it.
    const vec_i16 if_held = hn::Add(own, turn_total);
    const mask_i16 ended = hn::Gt(final_round || seats == 1 ? own : best_other, short_of_goal);
    const mask_i16 forced =
        final_round ? hn::Or(hn::And(hn::Gt(next_players, short_of_goal), hn::Gt(if_held, best_other)),
                             hn::Gt(turn_total, hn::Set(i16, limits::pig_turn_total - 1)))
                    : hn::Gt(if_held, short_of_goal);
    vec_i16 next = hn::Sub(mover, hn::VecFromMask(i16, passes));
    next = hn::And(next, Duel ? one : hn::Set(i16, positions::player_bits));
    if constexpr (!Duel) next = hn::IfThenZeroElse(hn::Eq(next, hn::Set(i16, seats)), next);
    next = hn::Or3(next, hn::IfThenElseZero(forced, must_hold), hn::IfThenElseZero(ended, over));
    hn::Store(hn::IfThenElse(playing, next, mover), i16, movers + lane);
  }
}

void play_moves(const pig::rules& game, const pig::weighted_die& die, std::span<const pig::move* const> moves,
                positions& games, pig::hidden_columns& hidden) {
  const bool duel = games.seats() == 2 && !game.final_round;
  const auto play = duel ? (die.classic ? play_moves_as<true, true> : play_moves_as<true, false>)
                         : (die.classic ? play_moves_as<false, true> : play_moves_as<false, false>);
  play(game, die, moves, games, hidden);
}

void draw_moves(std::uint64_t key, const positions& games, const std::uint64_t* sets,
                const pig::hold_chance* chances, pig::move* moves) {
  constexpr std::size_t together = 4;
  const vector_philox philox{key};
  const hn::Rebind<std::uint32_t, decltype(u64)> steps;
  const hn::RebindToSigned<decltype(u64)> i64;
  const hn::RebindToFloat<decltype(u64)> f64;
  for (std::size_t lane = 0, size = games.size; lane < size; lane += together * wide_lanes) {
    vector_philox::blocks drawn[together];
    for (std::size_t i = 0, at = lane; i < together; ++i, at += wide_lanes) {
      const auto decisions = hn::Sub(hn::Set(steps, games.step), hn::Load(steps, &games.first_step[at]));
      drawn[i] = vector_philox::counter(hn::Load(u64, sets + at), hn::PromoteTo(u64, decisions), 0);
    }
    philox.scramble(drawn);
    alignas(lane_group) double fractions[together * wide_lanes];
    for (std::size_t i = 0; i < together; ++i) {
      const vec_u64 half =
          hn::Or(hn::ShiftLeft<32>(drawn[i].x[1]), hn::And(drawn[i].x[0], hn::Set(u64, 0xFFFF'FFFF)));
      const auto whole = hn::ConvertTo(f64, hn::BitCast(i64, hn::ShiftRight<11>(half)));
      hn::Store(hn::Mul(whole, hn::Set(f64, 0x1p-53)), f64, fractions + i * wide_lanes);
    }
    for (std::size_t i = 0; i < std::size(fractions); ++i)
      moves[lane + i] = static_cast<pig::move>(fractions[i] < chances[lane + i].probability);
  }
}

void find_ended(const positions& games, lane_list& found) {
  const std::int16_t* const movers = games.mover();
  lane_finder ended{found, games.size};
  for (std::size_t lane = 0, size = games.size; lane < size; lane += narrow_lanes)
    ended.add(i16, hn::Gt(hn::Load(i16, movers + lane), hn::Set(i16, positions::over - 1)), lane);
  ended.finish();
}

void find_asked(const positions& games, int player, const pig::turn_floors& floors, lane_list& found) {
  const hn::ScalableTag<std::uint8_t> u8;
  const auto table = hn::LoadDup128(u8, floors.lowest.data());
  const int shift = floors.band_shift;
  const std::int16_t* const movers = games.mover();
  const std::int16_t* const turn_totals = games.turn_total();
  const std::int16_t* const scores = games.score(0);
  lane_finder asked{found, games.size};
  for (std::size_t lane = 0, size = games.size; lane < size; lane += narrow_lanes) {
    const vec_i16 band = hn::And(hn::ShiftRightSame(hn::Load(i16, scores + lane), shift), hn::Set(i16, 15));
    const vec_i16 floor = hn::And(hn::TableLookupBytes(table, band), hn::Set(i16, 0xFF));
    const mask_i16 moves = hn::Eq(hn::Load(i16, movers + lane), hn::Set(i16, player));
    asked.add(i16, hn::AndNot(hn::Lt(hn::Load(i16, turn_totals + lane), floor), moves), lane);
  }
  asked.finish();
}

} // namespace
} // namespace dicegame::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicegame {

HWY_EXPORT(draw_dice);
HWY_EXPORT(play_moves);
HWY_EXPORT(draw_moves);
HWY_EXPORT(find_ended);
HWY_EXPORT(find_asked);

namespace {

constexpr int words_of_loaded_side = 4;
constexpr std::uint32_t loaded_sides = (1 << 16) / words_of_loaded_side;
static_assert(limits::outcomes <= loaded_sides);

/// The numbers that the games' dice go by.
const std::uint64_t* sets_of(const pig::positions& games, std::size_t games_in_set,
                             column<std::uint64_t>& room) {
  if (games_in_set == 1) return games.game.data();
  room.assign(padded(games.size), 0);
  for (std::size_t lane = 0; lane < games.size; ++lane) room[lane] = games.game[lane] / games_in_set;
  return room.data();
}

} // namespace

pig::weighted_die::weighted_die(const outcome_table& outcomes)
    : shape(total_weight(outcomes)), sides(is_loaded() ? loaded_sides : shape.sides) {
  for (std::uint32_t total = 0; const outcome& each : outcomes)
    running_totals.push_back(total += each.weight);
  for (const outcome& each : outcomes)
    points.insert(points.end(), is_loaded() ? 1 : each.weight,
                  each.kind == effect::score  ? each.points
                  : each.kind == effect::bust ? busts
                                              : wipes);
  for (std::size_t side = 0; side < points.size(); ++side)
    classic = classic && points[side] == (side == 0 ? busts : static_cast<int>(side) + 1);
}

std::size_t pig::weighted_die::outcome_of(std::size_t unit_of_weight) const {
  return std::ranges::upper_bound(running_totals, unit_of_weight) - running_totals.begin();
}

pig::hidden_columns::hidden_columns(std::size_t capacity)
    : stride(skewed_stride(capacity)), dice(8 * stride, 0), turns(stride, 0) {}

void pig::draw_dice(std::uint64_t seed, const weighted_die& die, const positions& games,
                    hidden_columns& hidden, std::size_t games_in_set) {
  column<std::uint64_t> room;
  const std::uint64_t* const sets = sets_of(games, games_in_set, room);
  if (!die.is_loaded()) return HWY_DYNAMIC_DISPATCH(draw_dice)(seed, die, games, sets, hidden);
  for (std::size_t lane = 0; lane < games.size; ++lane) {
    const std::uint32_t block = games.decisions(lane) / die.shape.rolls();
    for (std::size_t roll = 0; const std::uint32_t unit : sides_in_block(seed, sets[lane], block, die.shape))
      hidden.dice[roll++ * hidden.stride + lane] = die.outcome_of(unit) * words_of_loaded_side;
  }
}

void pig::play_moves(const rules& game, const weighted_die& die, std::span<const move* const> moves,
                     positions& games, hidden_columns& hidden) {
  HWY_DYNAMIC_DISPATCH(play_moves)(game, die, moves, games, hidden);
}

column<pig::move> pig::draw_moves(std::uint64_t key, const positions& games,
                                  const column<hold_chance>& chances, std::size_t games_in_set) {
  column<move> moves(padded(games.size), move::roll);
  column<std::uint64_t> room;
  HWY_DYNAMIC_DISPATCH(draw_moves)
  (key, games, sets_of(games, games_in_set, room), chances.data(), moves.data());
  return moves;
}

void pig::find_ended(const positions& games, lane_list& found) {
  HWY_DYNAMIC_DISPATCH(find_ended)(games, found);
}

void pig::find_asked(const positions& games, int player, const turn_floors& floors, lane_list& found) {
  HWY_DYNAMIC_DISPATCH(find_asked)(games, player, floors, found);
}

} // namespace dicegame
#endif
