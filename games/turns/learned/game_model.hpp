// A game as the learner sees it.
//
// A *position* is a state, and then, if teams compete on points, each later team's lead over the first. What
// a position is *worth* is a row of *figures*, of which more is always better:
//
//   to win         each team's share of the win, and then the chance that no one wins
//   a payoff       each team's payoff
//   most points    the points that are still to come
//   fewest turns   minus the turns that are still to come, with a lost game counting as `turns_of_loss`
#pragma once

#include "games/turns/exact/state_set.hpp"
#include "games/turns/position.hpp"

namespace dicegame::turns {

inline constexpr std::size_t most_figures = limits::turn_game_seats + 1;
using worth = std::array<double, most_figures>;

/// It is for one thread, and whatever calls the rules throws what they throw.
class game_model {
public:
  explicit game_model(table_rules rules);

  const table_rules& rules() const { return rules_; }
  aim judged_by() const { return aim_; }
  std::size_t words() const { return state_words_ + words_for(leads_ * sizeof(std::int32_t)); }
  std::size_t figures() const { return aim_ == aim::to_win ? teams_ + 1 : teams_; }
  std::size_t figure_of(int seat) const { return team_of_[seat]; }

  /// With the teams' figures in the order of play from that seat's on, and back.
  worth seen_by(int seat, worth figures) const { return rotated(figures, team_of_[seat]); }
  worth in_order_of_seats(int seat, worth seen) const { return rotated(seen, teams_ - team_of_[seat]); }

  /// `points` are by seat, and may be empty.
  std::vector<word> position_of(const std::byte* state, std::span<const int> points) const;
  std::vector<word> opening() const;
  detail::state_facts examine(const word* position) const;

  /// A position for each move or each way that the dice can fall, and the points that are scored on the way.
  /// It lasts until the next call. With `samples_dice`, and for a throw with too many outcomes, it has only a
  /// sample, which is always the same for one position.
  const detail::successors& expand(const word* position, step now, bool samples_dice);
  /// Throws the dice, or makes that move, or else a random one. Returns the points that are scored.
  int make_step(word* position, step now, detail::random_stream& luck,
                std::optional<detail::move_index> move = {});

  worth at_ending(const word* position, const detail::state_facts& facts, double turns_of_loss) const;
  /// Of a game that no one wins.
  worth without_winner(double turns_of_loss) const;
  /// If the figures are chances, it raises those below 0 and scales all to add up to 1.
  worth made_possible(worth figures) const;

  /// What a step adds to the first figure, given its points and whether it leads into a new turn.
  double reward(int points, bool starts_turn) const {
    return aim_ == aim::most_points ? points : aim_ == aim::fewest_turns && starts_turn ? -1 : 0;
  }

private:
  worth rotated(const worth& figures, std::size_t first) const {
    worth result = figures;
    std::rotate_copy(figures.begin(), figures.begin() + first, figures.begin() + teams_, result.begin());
    return result;
  }
  void add_to_leads(word* position, std::span<const int> points) const;
  int throw_once(word* position, detail::random_stream& stream) const;
  void sample_throws(const word* position);
  void append_leads(const word* position);

  table_rules rules_;
  aim aim_ = rules_.judged_by();
  std::size_t teams_ = rules_.team_count();
  std::size_t state_words_ = words_for(rules_.code->state_bytes);
  std::size_t leads_ = rules_.code->scores_points ? teams_ - 1 : 0;
  std::vector<std::size_t> team_of_; // by seat
  detail::successors next_;
  std::vector<word> spare_;
};

} // namespace dicegame::turns
