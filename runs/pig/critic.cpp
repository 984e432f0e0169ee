#include "runs/critic.hpp"

#include "actors/pig/policies.hpp"
#include "formats/pig/formats.hpp"
#include "games/pig/exact/mistakes.hpp"
#include "games/pig/scoreboard.hpp"
#include "runs/each_game.hpp"

#include <fmt/format.h>

#include <bit>

namespace dicegame::runs {
namespace {

class pig_critic final : public critic {
public:
  explicit pig_critic(const shared_table& table) : critic(1), seat_(seat_at(table, 0)) {}

  void find_all() override {
    const std::size_t goal = rules_.goal;
    if (goal * goal * (goal + 1) / 2 > limits::reviewed_positions) refuse_as_too_many_positions();
    moves_ = policy_of(seat_);
    pig::find_mistakes(rules_, *moves_, *best_, perfect_, found);
  }

  using critic::hear;
  void hear(const pig::positions& games, const column<pig::move>& moves) override {
    for (const std::uint32_t lane : games.asking(0)) {
      const pig::faulty_move made{games.score(0)[lane], games.score(1)[lane], games.turn_total()[lane],
                                  moves[lane] == pig::move::hold};
      note(games.game[lane],
           pig::judge_move(made, perfect_.choices(0, made.own, made.other)[made.turn_total], found));
    }
  }

  std::vector<mistake> mistakes_in(const formats::recorded_game& recorded, std::span<const game_event> events,
                                   int player) override {
    std::vector<mistake> all;
    pig::scoreboard now{rules_, 2, static_cast<std::size_t>(recorded.first_player())};
    for (std::size_t steps = 0; steps < events.size(); ++steps) {
      const auto* const move = std::get_if<pig::moved>(&std::get<pig::event>(events[steps]));
      if (move == nullptr) break;
      const pig::faulty_move made{static_cast<std::int16_t>(move->score),
                                  static_cast<std::int16_t>(now.scores[1 - move->player]),
                                  static_cast<std::int16_t>(move->turn_total), move->held};
      if (move->player == player)
        if (const auto number = pig::judge_move(made, worth_of_moves(made), found))
          all.push_back(made_once(*number, steps));
      now.follow(*move, rules_);
    }
    return all;
  }

  mistake describe(std::uint32_t number) const override {
    const auto [own, other, turn_total, holds] = std::bit_cast<pig::faulty_move>(*found.key(number));
    const char* const move = holds != 0 ? "hold" : "roll";
    const char* const best = holds != 0 ? "roll" : "hold";
    return {
        value::table{{"own_score", own}, {"other_score", other}, {"turn_total", turn_total}}, move, best,
        fmt::format("at {} against {} with {} in hand it {}s; {}ing", own, other, turn_total, move, best)};
  }

  std::vector<std::string> policies() const override {
    if (moves_ == nullptr) return {};
    return {formats::policy_json(seat_.game().players[0].name, "", *moves_).text,
            formats::policy_json("optimal", "", *best_).text};
  }

private:
  /// Only a human is asked where holding would win.
  pig::evaluation::choice worth_of_moves(pig::faulty_move at) const {
    if (at.own + at.turn_total < rules_.goal) return perfect_.choices(0, at.own, at.other)[at.turn_total];
    const pig::roll_odds odds{rules_.outcomes, rules_.goal};
    const double loses = odds.bust * perfect_.win_chance(1, at.other, at.own) +
                         odds.wipe * perfect_.win_chance(1, at.other, 0);
    return {.roll = 1 - odds.change * loses, .hold = 1};
  }

  seat_setup seat_;
  const pig::rules& rules_ = pig_rules_of(*seat_.table);
  std::shared_ptr<const pig::policy> best_ = optimal_in(*seat_.table);
  pig::evaluation perfect_{rules_.outcomes, {best_, best_}};
  std::shared_ptr<const pig::policy> moves_;
};

} // namespace

std::unique_ptr<critic> make_critic(const pig::rules& rules, const shared_table& table) {
  if (table->game->players.size() != 2) throw bad_input{"Pig is reviewed at two seats"};
  if (rules.final_round) throw bad_input{"Pig is not solved with a final round"};
  if (!rules.head_start.empty() && rules.head_start.size() != 2)
    throw bad_input{"Pig is reviewed at two seats, and head_start is not for two"};
  return std::make_unique<pig_critic>(table);
}

} // namespace dicegame::runs
