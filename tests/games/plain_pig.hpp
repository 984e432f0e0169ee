// The rules of Pig, one game and one decision at a time. It shares only the dice with the vector code.
#pragma once

#include "games/pig/batch.hpp"

#include <algorithm>

namespace dicegame::pig {

class plain_game {
public:
  plain_game(const rules& game, const batch::setup& table, std::uint64_t number)
      : rules_(game), seats_(static_cast<int>(table.seats)), humans_(table.humans), dice_(table.seed, number),
        first_(table.order == seating::rotate ? static_cast<int>(number % table.seats) : 0), mover_(first_),
        scores_(table.seats) {
    for (int seat = 0; seat < seats_; ++seat) scores_[(first_ + seat) % seats_] = game.starting_score(seat);
  }

  bool over() const { return turns_left_ == 0 || (humans_ == 0 && decisions_ == cap()); }
  int mover() const { return mover_; }
  std::uint32_t decisions() const { return decisions_; }
  int winner() const { return turns_left_ == 0 ? leader_ : ended_game::no_winner; }

  position view() const {
    position at{total_, scores_[mover_], 0, rules_.goal, seats_, rules_.final_round};
    for (int next = 1; next < seats_; ++next) at.others[next - 1] = scores_[(mover_ + next) % seats_];
    at.other_score = std::ranges::max(at.others);
    return at;
  }

  moved play(move answer) {
    const bool is_human = (humans_ >> mover_ & 1) != 0;
    const bool holds = answer == move::hold || total_ >= 20'000 || (!is_human && holding_wins());
    const std::uint32_t rolled = roll(); // a hold uses up a roll too
    moved event{mover_, scores_[mover_], total_, holds, holds ? 0 : rolled};
    ++decisions_;
    const outcome& result = rules_.outcomes[rolled];
    if (holds)
      end_turn(scores_[mover_] + total_);
    else if (result.kind == effect::score)
      total_ += result.points;
    else
      end_turn(result.kind == effect::wipe ? 0 : scores_[mover_]);
    return event;
  }

  void count(scorer& counts) const {
    if (winner() == ended_game::no_winner)
      counts.count_unfinished();
    else
      counts.count_win(winner(), first_, turns_);
  }

private:
  std::int64_t cap() const {
    return rules_.max_decisions.value_or(std::max(100 * rules_.goal * seats_, 10'000));
  }

  int replies() const { return rules_.final_round ? seats_ - 1 : 0; }

  bool holding_wins() const {
    const int score = scores_[mover_] + total_;
    return turns_left_ ? turns_left_ == 1 && score > scores_[leader_]
                       : replies() == 0 && score >= rules_.goal;
  }

  std::uint32_t roll() {
    int side = dice_.roll(total_weight(rules_.outcomes));
    std::uint32_t index = 0;
    while (side > rules_.outcomes[index].weight) side -= rules_.outcomes[index++].weight;
    return index;
  }

  void end_turn(int score) {
    scores_[mover_] = score;
    if (turns_left_) {
      --*turns_left_;
      if (score > scores_[leader_]) leader_ = mover_;
    } else if (score >= rules_.goal) {
      turns_left_ = replies();
      leader_ = mover_;
    }
    total_ = 0;
    ++turns_;
    mover_ = (mover_ + 1) % seats_;
  }

  const rules& rules_;
  int seats_;
  std::uint32_t humans_;
  dice dice_;
  int first_;
  int mover_;
  std::vector<int> scores_;
  int total_ = 0;
  std::uint32_t turns_ = 0;
  std::uint32_t decisions_ = 0;
  std::optional<int> turns_left_; // once someone has banked the goal
  int leader_ = 0;
};

} // namespace dicegame::pig
