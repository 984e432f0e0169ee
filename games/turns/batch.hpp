// Many games of one turn game, each in a lane of its own. A lane that ends is given the next game.
#pragma once

#include "games/turns/audit.hpp"
#include "games/turns/episode.hpp"
#include "games/turns/game_counter.hpp"
#include "games/turns/story.hpp"

namespace dicegame::turns {

using answers = std::vector<detail::move_index>;

inline bool are_legal(const answers& chosen, const detail::turn_questions& asked) {
  return std::ranges::equal(chosen, std::span{asked.heads}.first(asked.size), std::less{}, {},
                            &detail::turn_questions::head::move_count);
}

/// Whatever plays on throws what the rules throw. `progress` then tells where.
class batch final : private detail::lane_watcher {
public:
  /// All that it is given must outlive it. With a `story` there is one lane, which takes one step at a time.
  batch(const match& game, const table_rules& rules, std::size_t lanes, detail::rules_progress& progress,
        storyteller* story = nullptr);
  batch(const batch&) = delete;

  void start(game_range games) {
    waiting_ = games;
    counter_.start(games);
  }
  bool done() const { return waiting_.count == 0 && free_.size() == table_.lanes.size(); }

  /// Plays every game on, towards its next choice. `chosen` has a legal answer to each player's questions.
  void advance(std::span<const answers> chosen);
  const std::shared_ptr<detail::turn_questions>& questions(std::size_t player) const {
    return asked_[player];
  }

  /// The games that ended in the last advance.
  const std::vector<ended_game>& endings() const { return endings_; }
  /// In a batch of one lane, whose game has just ended.
  episode last_episode(int player) const;
  /// Once it is `done`.
  tally take_tally() { return counter_.take(); }

private:
  void before_step(std::uint32_t lane, step next, bool starts_turn) override;
  void before_move(std::uint32_t lane, const std::byte* move, bool is_forced) override;

  void start_games();
  void clear_questions(std::size_t player);
  void count(std::uint32_t lane);
  position position_in(std::uint32_t lane) const { return {rules_, table_, lane}; }

  const match& game_;
  const table_rules& rules_;
  storyteller* story_;
  auditor auditor_;
  opening opening_;
  game_counter counter_;
  detail::turn_lanes table_;
  std::vector<std::shared_ptr<detail::turn_questions>> asked_;
  std::vector<std::shared_ptr<detail::turn_questions>> answered_;
  std::vector<std::uint32_t> free_;
  std::vector<std::uint32_t> running_;
  game_range waiting_;
  std::vector<ended_game> endings_;
};

} // namespace dicegame::turns
