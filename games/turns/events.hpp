// What happens in a narrated turn game. An event holds all that is shown of it, so it needs no rules to be
// told.
#pragma once

#include "games/turns/scene.hpp"

#include <dicegame/detail/seeded_dice.hpp>

#include <cstdint>

namespace dicegame::turns {

struct scored {
  int player = 0;
  int points = 0;
  std::string label = {};
};

/// A human's choice as it looked at a terminal. A record keeps that, so that a replay can show it again.
struct dialogue {
  std::string position = {};
  std::string question = {};           // which is put again after each line that is no move
  std::string full_question = {};      // with every move, if `question` leaves some out
  std::vector<std::string> typed = {}; // every line
};

struct event {
  enum class kind : std::uint8_t { began, turn, threw, moved, quit, ended, unfinished };

  kind what = kind::began;
  int player = 0;
  std::uint32_t turn = 0;
  std::vector<std::string> dice = {};
  std::vector<std::string> remarks = {}; // by the rules, on those dice or that move
  std::string move = {};
  bool is_forced = false;
  bool is_secret = false; // to a seat that may not see the step, it has no dice, remarks or move
  std::vector<scored> scores = {};
  std::vector<int> winners = {};
  bool is_won_by_one_team = false; // of two players or more
  std::vector<int> payoffs = {};   // by player, at the end of a game that has them

  scene after = {};
  std::optional<dialogue> human = {};

  // Only an event that comes straight from the rules has these.
  detail::random_stream next_dice = {};
  std::vector<std::byte> state = {};
  std::vector<detail::scoring> scored_so_far = {}; // a sum for each seat and label

  bool is_step() const { return what == kind::threw || what == kind::moved; }
};

} // namespace dicegame::turns
