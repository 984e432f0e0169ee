#pragma once

#include <stdexcept>

namespace dicegame {

/// The scenario or a setting is wrong, and nothing was played. The text names each cause and its remedy.
struct bad_input : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The run could not go on, through no fault in the scenario.
struct run_failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

} // namespace dicegame
