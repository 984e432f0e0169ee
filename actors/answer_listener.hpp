#pragma once

#include "games/pig/positions.hpp"

#include <dicegame/detail/turn_game.hpp>

namespace dicegame::actors {

/// Is told by a referee what one player was asked, and what it answered.
class answer_listener {
public:
  virtual ~answer_listener() = default;

  virtual void hear(const pig::positions& /*games*/, const column<pig::move>& /*moves*/) {}
  virtual void hear(const detail::turn_questions& /*asked*/,
                    const std::vector<detail::move_index>& /*moves*/) {}
};

} // namespace dicegame::actors
