#pragma once

#include "actors/answer_listener.hpp"
#include "formats/stored/record.hpp"
#include "games/review.hpp"

namespace dicegame::runs {

/// Finds the mistakes of player 0, at a table where any other is `optimal`. Everything blocks, and throws
/// forfeit or bad_input.
class critic : public actors::answer_listener {
public:
  explicit critic(std::size_t key_words) : found(key_words) {}

  /// By asking about every position that can arise. The other way is to `hear` the moves of sampled games.
  virtual void find_all() = 0;

  /// The mistakes of any player in a game that was played, in order. Its events must have been checked by the
  /// rules.
  virtual std::vector<mistake> mistakes_in(const formats::recorded_game& recorded,
                                           std::span<const game_event> events, int player) = 0;

  /// Once all is found, makes one mistake of those that differ only in the seat that they were made from.
  virtual void join_seats() {}

  /// Whether the costs are in win chance, though the game aims at fewest turns.
  virtual bool found_needless_losses() const { return false; }

  /// The mistake of that number in `found`, without its figures.
  virtual mistake describe(std::uint32_t number) const = 0;
  /// The policies that the review's page draws, once all is found.
  virtual std::vector<std::string> policies() const { return {}; }

  mistake_list found;
  std::vector<double> loss_in_game; // by sampled game

protected:
  /// That mistake, as one that was made after so many steps of a game.
  mistake made_once(std::uint32_t number, std::size_t steps) const {
    mistake made = describe(number);
    made.cost = found.entries[number].cost;
    made.per_game = 1;
    made.step = steps;
    return made;
  }

  void note(std::uint64_t game, std::optional<std::uint32_t> number) {
    if (!number) return;
    loss_in_game[game] += found.entries[*number].cost;
    found.entries[*number].per_game += 1 / static_cast<double>(loss_in_game.size());
  }
};

} // namespace dicegame::runs
