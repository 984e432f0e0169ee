#include "games/pig/exact/mistakes.hpp"

#include <bit>

namespace dicegame::pig {
namespace {

/// The game as a Markov chain, with a stage for each start of a turn. Player 0 is reviewed, and player 1 is
/// perfect.
class turn_chain {
public:
  turn_chain(const rules& game, const evaluation& perfect, mistake_list& found)
      : goal_(game.goal), odds_(game.outcomes, game.goal), perfect_(perfect), found_(found) {}

  /// Higher scores get higher numbers. Scores mostly rise, so one sweep over the stages follows most of a
  /// game.
  std::uint32_t stage_of(int mover, int own, int other) const {
    return 2 * (mover == 0 ? own * goal_ + other : other * goal_ + own) + mover;
  }

  void add_turn(int mover, int own, int other, const policy& moves) {
    const auto worth = mover == 0 ? perfect_.choices(0, own, other) : std::vector<evaluation::choice>{};
    std::vector<double> reached(goal_ - own);
    reached[0] = 1;
    double rolls = 0;
    for (int total = 0; total < goal_ - own; ++total) {
      if (reached[total] == 0) continue;
      const double hold_chance = moves.hold_chance(own, other, total);
      // A roll of 0 points brings the same decision again, so it is made more often than it is reached.
      const double decisions = reached[total] / (hold_chance + (1 - hold_chance) * odds_.change);
      const auto judge = [&](bool holds, double times) {
        if (mover != 0 || times == 0) return;
        const faulty_move made{static_cast<std::int16_t>(own), static_cast<std::int16_t>(other),
                               static_cast<std::int16_t>(total), holds};
        if (const auto number = judge_move(made, worth[total], found_)) chain.has_mistake(*number, times);
      };
      judge(false, decisions * (1 - hold_chance));
      judge(true, decisions * hold_chance);
      if (hold_chance > 0) chain.leads_to(stage_of(1 - mover, other, own + total), decisions * hold_chance);
      const double rolled = decisions * (1 - hold_chance) * odds_.change;
      rolls += rolled;
      for (const auto [share, points] : odds_.gains)
        if (total + points < goal_ - own) reached[total + points] += rolled * share;
    }
    chain.leads_to(stage_of(1 - mover, other, own), rolls * odds_.bust);
    chain.leads_to(stage_of(1 - mover, other, 0), rolls * odds_.wipe);
    chain.close_stage();
  }

  stage_chain chain;

private:
  int goal_;
  roll_odds odds_;
  const evaluation& perfect_;
  mistake_list& found_;
};

} // namespace

std::optional<std::uint32_t> judge_move(faulty_move made, evaluation::choice worth, mistake_list& found) {
  const double best = made.turn_total == 0 ? worth.roll : std::max(worth.roll, worth.hold);
  const double cost = best - (made.holds != 0 ? worth.hold : worth.roll);
  const auto key = std::bit_cast<turns::word>(made);
  return cost > limits::move_tolerance ? std::optional{found.add(&key, cost)} : std::nullopt;
}

void find_mistakes(const rules& game, const policy& moves, const policy& best, const evaluation& perfect,
                   mistake_list& found) {
  turn_chain turns{game, perfect, found};
  for (int reviewed = 0; reviewed < game.goal; ++reviewed)
    for (int opponent = 0; opponent < game.goal; ++opponent) {
      turns.add_turn(0, reviewed, opponent, moves);
      turns.add_turn(1, opponent, reviewed, best);
    }
  constexpr double share_of_games = 0.5; // that each player starts
  for (const int first : {0, 1})
    turns.chain.count_mistakes(turns.stage_of(first, game.starting_score(0), game.starting_score(1)),
                               share_of_games, found);
}

} // namespace dicegame::pig
