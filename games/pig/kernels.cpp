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
  const vec_u32 now = hn::Set(u32, games.step);
  const std::uint32_t* const first_steps = games.first_step.data();
  const int steps_per_block_log2 = std::countr_zero(static_cast<unsigned>(die.shape.rolls()));
  const detail::die_shape shape = die.shape;
  const std::size_t stride = hidden.stride;
  std::uint16_t* const out = hidden.dice.data();
  for (std::size_t lane = 0, size = games.size; lane < size; lane += narrow_lanes) {
    const auto block_at = [&](std::size_t i) HWY_ATTR {
      return hn::ShiftRightSame(hn::Sub(now, hn::Load(u32, first_steps + lane + i)), steps_per_block_log2);
    };
    const block_words words = draw_fair_words(philox, counters_of(sets + lane, block_at), shape);
    for (std::size_t i = 0; i < words_in_block; ++i) hn::Store(words.word[i], u16, out + i * stride + lane);
  }
}

HWY_INLINE vec_i16 look_up(const std::int32_t* table, vec_i16 index) {
  const hn::Half<decltype(i16)> half;
  const auto lower = hn::GatherIndex(i32, table, hn::PromoteTo(i32, hn::LowerHalf(half, index)));
  const auto upper = hn::GatherIndex(i32, table, hn::PromoteTo(i32, hn::UpperHalf(half, index)));
  return hn::ConcatEven(i16, hn::BitCast(i16, upper), hn::BitCast(i16, lower));
}

/// As many bytes as a vector has 16-bit lanes.
constexpr hn::Rebind<std::uint8_t, decltype(i16)> bytes;

/// It means nothing in a lane where no one has a choice.
HWY_INLINE vec_i16 answer_of_mover(const std::uint8_t* movers, const pig::move* const* answers, int seats,
                                   std::size_t lane) {
  const auto load = [&](int player) HWY_ATTR {
    return hn::Load(bytes, reinterpret_cast<const std::uint8_t*>(answers[player]) + lane);
  };
  auto chosen = load(0);
  auto from_mover = hn::Load(bytes, movers + lane);
  for (int player = 1; player < seats; ++player) {
    chosen = hn::IfThenElse(hn::Eq(from_mover, hn::Set(bytes, 1)), load(player), chosen);
    from_mover = hn::Sub(from_mover, hn::Set(bytes, 1));
  }
  return hn::PromoteTo(i16, chosen);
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
  std::uint8_t* const movers = games.mover();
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
    const vec_i16 mover = hn::PromoteTo(i16, hn::Load(bytes, movers + lane));
    const mask_i16 playing = hn::Lt(mover, over);
    const vec_i16 has_no_choice = hn::And(mover, hn::Set(i16, ~positions::player_bits));
    const mask_i16 holds = hn::Gt(hn::Or(has_no_choice, answer_of_mover(movers, answers, seats, lane)), zero);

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
    vec_i16 stays = banked;
    const auto pass_on = [&](int i, vec_i16 moves_up) HWY_ATTR {
      const vec_i16 score = hn::IfThenElse(passes, moves_up, std::exchange(stays, moves_up));
      hn::Store(score, i16, scores + i * stride + lane);
      return score;
    };
    const auto score_after = [&](int i) HWY_ATTR {
      return i + 1 < seats ? hn::Load(i16, scores + (i + 1) * stride + lane) : banked;
    };
    const vec_i16 own = pass_on(0, score_after(0));
    const vec_i16 next_players = seats > 1 ? pass_on(1, score_after(1)) : zero;
    vec_i16 best_other = next_players;
    for (int i = 2; i < seats; ++i) best_other = hn::Max(best_other, pass_on(i, score_after(i)));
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
    hn::Store(hn::DemoteTo(bytes, hn::IfThenElse(playing, next, mover)), bytes, movers + lane);
  }
}

void play_moves(const pig::rules& game, const pig::weighted_die& die, std::span<const pig::move* const> moves,
                positions& games, pig::hidden_columns& hidden) {
  const bool duel = games.seats() == 2 && !game.final_round;
  const auto play = duel ? (die.classic ? play_moves_as<true, true> : play_moves_as<true, false>)
                         : (die.classic ? play_moves_as<false, true> : play_moves_as<false, false>);
  play(game, die, moves, games, hidden);
}

/// The first half of each decision's block, as its low and its high word.
void draw_halves(std::uint64_t key, const std::uint64_t* sets, const std::uint32_t* decisions,
                 std::size_t size, std::uint32_t* low, std::uint32_t* high) {
  const vector_philox philox{key};
  for (std::size_t lane = 0; lane < size; lane += narrow_lanes) {
    const auto decision_at = [&](std::size_t i) HWY_ATTR { return hn::Load(u32, decisions + lane + i); };
    const block_pair drawn = philox.scrambled(counters_of(sets + lane, decision_at));
    for (std::size_t i = 0; i < 2; ++i) {
      hn::Store(drawn.half[i].x[0], u32, low + lane + i * wide_lanes);
      hn::Store(drawn.half[i].x[1], u32, high + lane + i * wide_lanes);
    }
  }
}

void find_chances(const pig::hold_chance* chances, std::size_t size, lane_list& found) {
  const auto* const halves = reinterpret_cast<const std::int32_t*>(chances);
  lane_finder possible{found, size};
  for (std::size_t lane = 0; lane < size; lane += hn::Lanes(i32)) {
    const auto lower = hn::Load(i32, halves + 2 * lane);
    const auto upper = hn::Load(i32, halves + 2 * lane + hn::Lanes(i32));
    const auto bits = hn::Or(hn::ConcatOdd(i32, upper, lower), hn::ConcatEven(i32, upper, lower));
    possible.add(i32, hn::Ne(bits, hn::Zero(i32)), lane);
  }
  possible.finish();
}

void find_ended(const positions& games, lane_list& found) {
  const std::uint8_t* const movers = games.mover();
  lane_finder ended{found, games.size};
  for (std::size_t lane = 0, size = games.size; lane < size; lane += narrow_lanes)
    ended.add(bytes, hn::TestBit(hn::Load(bytes, movers + lane), hn::Set(bytes, positions::over)), lane);
  ended.finish();
}

void find_asked(const positions& games, int player, const pig::turn_floors& floors, lane_list& found) {
  const hn::ScalableTag<std::uint8_t> u8;
  const auto table = hn::LoadDup128(u8, floors.lowest.data());
  const int shift = floors.band_shift;
  const std::uint8_t* const movers = games.mover();
  const std::int16_t* const turn_totals = games.turn_total();
  const std::int16_t* const scores = games.score(0);
  lane_finder asked{found, games.size};
  for (std::size_t lane = 0, size = games.size; lane < size; lane += narrow_lanes) {
    const vec_i16 band = hn::And(hn::ShiftRightSame(hn::Load(i16, scores + lane), shift), hn::Set(i16, 15));
    const vec_i16 floor = hn::And(hn::TableLookupBytes(table, band), hn::Set(i16, 0xFF));
    const mask_i16 moves = hn::Eq(hn::PromoteTo(i16, hn::Load(bytes, movers + lane)), hn::Set(i16, player));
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
HWY_EXPORT(draw_halves);
HWY_EXPORT(find_chances);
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
  const std::uint64_t* const sets = sets_of(games, games_in_set, room);
  // A draw takes a whole block, so only the lanes that might hold get one, a few at a time.
  lane_list lanes;
  HWY_DYNAMIC_DISPATCH(find_chances)(chances.data(), games.size, lanes);
  constexpr std::size_t few = 8 * lane_group;
  alignas(lane_group) std::uint64_t set[few] = {};
  alignas(lane_group) std::uint32_t decision[few] = {};
  alignas(lane_group) std::uint32_t drawn[2][few];
  const hold_chance* const chance = chances.data();
  move* const chosen = moves.data();
  for (std::size_t done = 0; done < lanes.size(); done += few) {
    const auto some = std::span{lanes}.subspan(done, std::min(few, lanes.size() - done));
    for (std::size_t i = 0; i < some.size(); ++i) {
      set[i] = sets[some[i]];
      decision[i] = games.decisions(some[i]);
    }
    HWY_DYNAMIC_DISPATCH(draw_halves)(key, set, decision, some.size(), drawn[0], drawn[1]);
    for (std::size_t i = 0; i < some.size(); ++i)
      chosen[some[i]] =
          static_cast<move>(detail::fraction({drawn[0][i], drawn[1][i]}) < chance[some[i]].probability);
  }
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
