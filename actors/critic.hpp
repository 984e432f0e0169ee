#pragma once

#include "actors/setup.hpp"
#include "games/pig/positions.hpp"
#include "games/review.hpp"

namespace dicegame::actors {

/// Finds the mistakes of player 0, at a table where any other is `optimal`. Everything blocks, and throws
/// forfeit or bad_input.
class critic {
public:
  explicit critic(std::size_t key_words) : found(key_words) {}
  virtual ~critic() = default;

  /// By asking about every position that can arise.
  virtual void find_all() = 0;

  // Or by what the referee passes on of sampled games.
  virtual void hear(const pig::positions& /*games*/, const column<pig::move>& /*moves*/) {}
  virtual void hear(const detail::turn_questions& /*asked*/,
                    const std::vector<detail::move_index>& /*moves*/) {}

  /// Once all is found, makes one mistake of those that differ only in the seat that they were made from.
  virtual void join_seats() {}

  /// Whether the costs are in win chance, though the game aims at fewest turns.
  virtual bool found_needless_losses() const { return false; }

  /// All but its figures.
  virtual mistake describe(std::uint32_t number) const = 0;
  /// For its page, once all is found.
  virtual std::vector<std::string> policies() const { return {}; }

  mistake_list found;
  std::vector<double> loss_in_game; // of each that is sampled

protected:
  void note(std::uint64_t game, std::optional<std::uint32_t> number) {
    if (!number) return;
    loss_in_game[game] += found.entries[*number].cost;
    found.entries[*number].per_game += 1 / static_cast<double>(loss_in_game.size());
  }
};

} // namespace dicegame::actors
