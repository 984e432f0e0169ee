// Many games of one turn game, each in a lane of its own. A lane that ends is given the next game.
#pragma once

#include "games/match.hpp"
#include "games/turns/audit.hpp"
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

  void start(game_range games) { waiting_ = games; }
  bool done() const { return waiting_.count == 0 && free_.size() == table_.lanes.size(); }

  /// Plays every game on, towards its next choice. `chosen` has a legal answer to each player's questions.
  void advance(std::span<const answers> chosen);
  const std::shared_ptr<detail::turn_questions>& questions(std::size_t player) const {
    return asked_[player];
  }

  /// The games that ended in the last advance.
  const std::vector<ended_game>& endings() const { return endings_; }
  /// What was counted since the last call.
  tally take_tally();

private:
  void before_step(std::uint32_t lane, step next, bool starts_turn) override;
  void before_move(std::uint32_t lane, const std::byte* move, bool is_forced) override;

  void start_games();
  void clear_questions(std::size_t player);
  void count(std::uint32_t lane);
  void count_share(std::size_t player, int seat, int sharers);
  position position_in(std::uint32_t lane) const { return {rules_, table_, lane}; }

  const match& game_;
  const table_rules& rules_;
  storyteller* story_;
  auditor auditor_;
  std::vector<std::byte> opening_;
  detail::turn_lanes table_;
  std::vector<std::shared_ptr<detail::turn_questions>> asked_;
  std::vector<std::shared_ptr<detail::turn_questions>> answered_;
  std::vector<std::uint32_t> free_;
  std::vector<std::uint32_t> running_;
  game_range waiting_;
  std::vector<ended_game> endings_;
  tally counts_;
  // These join the measures of `counts_` when it is taken, so that no game has to look them up by name.
  distribution lengths_ = distribution::of_lengths();
  std::vector<distribution> points_; // by player
};

} // namespace dicegame::turns
