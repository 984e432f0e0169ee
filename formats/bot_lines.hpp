// What the line protocol has in every game. docs/programs.md describes it.
#pragma once

#include "base/foul.hpp"
#include "games/match.hpp"

namespace dicegame::formats {

/// The first line, with its line end.
std::string greeting(const match& game, const player_settings& plays, std::uint64_t key);

/// A forfeit's question, with what each of its bare numbers means.
std::string labelled_question(const game_rules& rules, std::string_view question);

/// Throws foul.
[[noreturn]] void blame_endless_line();

/// Joins a line that comes in parts.
class line_reader {
public:
  /// Gives the line once it has ended. Throws foul.
  std::optional<std::string> take(std::string_view part, bool ends_line);

private:
  std::string line_;
};

} // namespace dicegame::formats
