#pragma once

#include <dicegame/actor.hpp>

inline caf::behavior steady(caf::event_based_actor* /*self*/, const dicegame::seat& /*me*/) {
  using namespace dicegame::pig;
  return {[](const question& asked) {
    return answer{asked.game, asked.at.turn_total >= 20 ? move::hold : move::roll};
  }};
}
