#pragma once

#include "games/turns/position.hpp"

#include <deque>

namespace dicegame::turns {

/// Looks for the bugs in a game's rules that playing would not show. It puts every question that it can to
/// the rules, and puts it again a few positions later, when anything that they keep outside the state has
/// moved on. Its functions throw what the rules throw.
class auditor {
public:
  auditor(const table_rules& rules, detail::rules_progress& progress)
      : rules_(rules), progress_(progress), start_(start()) {}

  void inspect(std::uint64_t game, position now);
  /// Repeats what is still to be repeated, and the rules' `start`.
  void finish();

private:
  struct inspection {
    std::uint64_t game;
    position at;
    std::string answers;
  };

  std::vector<std::byte> start() const;
  std::string answers_at(std::uint64_t game, const position& at);
  std::string views_of(const position& at, step now) const;
  void repeat_oldest();

  const table_rules& rules_;
  detail::rules_progress& progress_;
  std::vector<std::byte> start_;
  std::deque<inspection> recent_;
};

} // namespace dicegame::turns
