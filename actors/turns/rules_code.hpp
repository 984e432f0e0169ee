#pragma once

#include "actors/watchdog/rules_hangs.hpp"
#include "games/turns/position.hpp"

namespace dicegame::actors {

inline const turns::rules& turn_rules_of(const table_setup& table) {
  return std::get<turns::rules>(table.game->rules);
}

inline turns::table_rules table_rules_of(const table_setup& table) {
  return turns::seated(turn_rules_of(table), table.game->players.size());
}

inline turns::table_rules rules_from_start(const table_setup& table) {
  turns::table_rules rules = table_rules_of(table);
  rules.resumed = nullptr;
  return rules;
}

/// Calls into a turn game's rules under the watchdog, on any thread. Whatever goes wrong there is the fault
/// of the rules, and of no player.
class rules_code {
public:
  explicit rules_code(const shared_table& table);

  const turns::table_rules& rules() const { return watched_->rules; }
  detail::rules_progress& progress() const { return watched_->watch.progress; }

  /// Throws rules_failure.
  auto run(auto work) const {
    const turns::rules_watch::busy watched{watched_->watch};
    try {
      return work();
    } catch (...) {
      blame_rules();
    }
  }

  /// The same, but what the solver or the learner throws on its way through the rules is not their fault.
  void run_for_solver(const std::function<void(detail::rules_progress&)>& work) const;

  /// What `show` gives of a solver's position, and the names of its legal moves.
  std::pair<value, std::vector<std::string>> fields_and_moves(const std::byte* state) const;

  // These three are about one of a player's questions.
  std::vector<std::string> names(const detail::turn_questions& asked, std::size_t index) const;
  /// As a program gets it. `moves` are their names.
  std::string line(const detail::turn_questions& asked, std::size_t index,
                   const std::vector<std::string>& moves) const;
  posed_question question(const detail::turn_questions& asked, std::size_t index) const {
    return {line(asked, index, names(asked, index)), asked.heads[index].game};
  }

private:
  /// Called inside the `catch`.
  [[noreturn]] void blame_rules() const;

  std::shared_ptr<watched_rules> watched_;
};

} // namespace dicegame::actors
