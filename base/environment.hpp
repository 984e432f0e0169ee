// Reading the process's environment.
#pragma once

#include <cstdlib>
#include <string>

namespace dicegame {

/// Empty if it is not set.
inline std::string environment_variable(const char* name) {
  const char* const text = std::getenv(name);
  return text != nullptr ? text : "";
}

} // namespace dicegame
