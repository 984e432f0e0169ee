// What happens in a narrated turn game. An event holds all that is shown of it, so it needs no rules to be
// told.
#pragma once

#include "base/value.hpp"

#include <cstdint>

namespace dicegame::turns {

struct scored {
  int player = 0;
  int points = 0;
  std::string label = {};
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
  std::vector<scored> scores = {};
  std::vector<int> winners = {};

  // The position after it.
  value fields = {};
  std::vector<int> points = {}; // by seat
  std::string board = {};
  std::vector<std::byte> state = {}; // only straight from the rules

  // What a human saw, and every line that they typed.
  std::string prompt = {};
  std::vector<std::string> typed = {};
};

} // namespace dicegame::turns
