#pragma once

#include "actors/runtime/watchdog.hpp"
#include "games/turns/position.hpp"

namespace dicegame::actors {

inline const turns::rules& turn_rules_of(const table_setup& table) {
  return std::get<turns::rules>(table.game->rules);
}

inline turns::table_rules table_rules_of(const table_setup& table) {
  return turns::seated(turn_rules_of(table), table.game->players.size());
}

/// Calls into a turn game's rules under the watchdog, on any thread. Whatever goes wrong there is the fault
/// of the rules, and of no player.
class rules_code {
public:
  explicit rules_code(const shared_table& table);

  const turns::table_rules& rules() const { return *rules_; }
  detail::rules_progress& progress() const { return post_->watch.progress; }

  /// Throws forfeit, with a fault of the rules.
  auto run(auto work) const {
    const turns::rules_watch::busy watched{post_->watch};
    try {
      return work();
    } catch (...) {
      blame_rules();
    }
  }

  /// The names of those, for a solver's position.
  std::pair<value, std::vector<std::string>> fields_and_moves(const std::byte* state) const;

  // One of a player's questions: the names of its moves, and the line that a program gets and a forfeit
  // shows.
  std::vector<std::string> names(const detail::turn_questions& asked, std::size_t index) const;
  std::string line(const detail::turn_questions& asked, std::size_t index,
                   const std::vector<std::string>& moves) const;
  std::string line(const detail::turn_questions& asked, std::size_t index) const {
    return line(asked, index, names(asked, index));
  }

private:
  /// Called inside the `catch`.
  [[noreturn]] void blame_rules() const;

  std::shared_ptr<const turns::table_rules> rules_;
  std::shared_ptr<watchdog::rules_post> post_ = std::make_shared<watchdog::rules_post>();
};

} // namespace dicegame::actors
