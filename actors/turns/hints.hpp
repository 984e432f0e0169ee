#pragma once

#include "actors/turns/solving.hpp"

namespace dicegame::actors {

/// Tells a human what each move is worth, if everyone then plays perfectly.
class turn_hint_giver {
public:
  /// Blocks. Throws forfeit or bad_input.
  explicit turn_hint_giver(const shared_table& table);

  /// The `moves` of the one question, best first, each with its worth.
  std::vector<turns::offered_move> with_hints(const detail::turn_questions& asked,
                                              const std::vector<turns::offered_move>& moves);

private:
  aim judged_by_;
  turns::advisor advice_;
};

} // namespace dicegame::actors
