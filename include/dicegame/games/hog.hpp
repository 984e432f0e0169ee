// Hog: choose how many dice to throw, and throw them once. Any 1 spoils them all.
#pragma once

#include <dicegame/game.hpp>

namespace dicegame {

struct hog {
  seat_count seats{2, 8};
  int goal = 100;
  int dice = 10;
  int bust_score = 0;

  void options(option_list& list) {
    list.add("goal", goal, "the score that wins", 1, 10'000);
    list.add("dice", dice, "the most that may be thrown", 1, limits::pool_dice);
    list.add("bust_score", bust_score, "what a throw with a 1 scores", 0, 10'000);
  }

  struct state {
    std::array<std::int16_t, 8> scores;
    std::uint8_t seat;
    std::uint8_t dice; // none until they are chosen
  };

  state start() const { return {}; }

  step next(const state& at) const {
    if (at.scores[at.seat] >= goal) return won_by(at.seat);
    return at.dice == 0 ? choice_of(at.seat) : throw_of(at.seat);
  }

  void moves(const state& /*at*/, auto& offer) const {
    for (int count = 1; count <= std::min(dice, limits::pool_dice); ++count) offer(count);
  }

  void play(state& at, int count) const { at.dice = count; }

  void roll(state& at, auto& cup) const {
    const pool thrown = cup.pool(at.dice, 6);
    const int points = thrown.count(1) > 0 ? bust_score : thrown.sum();
    cup.say("That scores ", points, '.');
    const int score = at.scores[at.seat] += points;
    at.dice = 0;
    if (score < goal) at.seat = seats.after(at.seat);
  }

  void show(const state& at, auto& field) const { field("scores", at.scores, seats); }

  void draw(const state& at, drawing& out) const {
    for (int seat = 0; seat < seats; ++seat) out << out.name(seat) << '\t' << at.scores[seat] << '\n';
  }

  struct fixed;
};

struct hog::fixed {
  int dice = 5;

  void options(option_list& list) { list.add("dice", dice, "how many, if the rules allow them", 1, 15); }

  int operator()(const choice<hog>& asked) const { return std::min(dice, asked.rules.dice); }
};

} // namespace dicegame
