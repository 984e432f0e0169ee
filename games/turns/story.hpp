#pragma once

#include "games/turns/events.hpp"
#include "games/turns/position.hpp"

namespace dicegame::turns {

/// Turns one game into events. It is told of each step beforehand, and tries it on a copy, with dice that
/// remember what they show. Its functions throw what the rules throw.
class storyteller {
public:
  /// `names` are the players'.
  storyteller(const table_rules& rules, detail::rules_progress& progress, std::vector<std::string> names,
              std::function<void(const event&)> tell)
      : rules_(rules), progress_(progress), names_(std::move(names)), tell_(std::move(tell)) {}

  void begin(const detail::turn_lane& lane, const position& at);
  void before_step(const detail::turn_lane& lane, position at, step next, bool starts_turn);
  void before_move(const detail::turn_lane& lane, position at, const std::byte* move, bool is_forced);
  void end(const detail::turn_lane& lane, const position& at);

  /// For a human whose choice comes next: what has changed on the board, the moves, and the question.
  std::string prompt(const std::vector<std::string>& moves);
  /// What they typed at it, which joins the event of their move.
  void note_typed(std::vector<std::string> lines) { dialogue_.typed = std::move(lines); }
  void quit();

private:
  int player_in(int seat) const { return (first_player_ + seat) % static_cast<int>(rules_.seats); }
  void tell(event told, const detail::turn_lane& lane, const position& after,
            const std::vector<detail::scoring>& scores = {});

  const table_rules& rules_;
  detail::rules_progress& progress_;
  std::vector<std::string> names_; // by seat, once the game has begun
  std::function<void(const event&)> tell_;
  int first_player_ = 0;
  int seat_ = 0;
  std::vector<detail::scoring> ledger_; // a sum for each seat and label
  event latest_;
  event dialogue_;
  std::string board_shown_;
};

} // namespace dicegame::turns
