#pragma once

#include "actors/setup.hpp"

#include <variant>

namespace dicegame::actors {

/// A thread that is lost to a crash or a hang.
struct stoppage {
  struct unknown_culprit {};

  std::string report; // what happened, and in whose code
  std::variant<unknown_culprit, forfeit, rules_fault> blame = {};
  shared_table table = {}; // null if the culprit is unknown
};

} // namespace dicegame::actors
