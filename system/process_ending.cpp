#include "system/process_ending.hpp"

#include <fmt/format.h>

#include <cstring>

namespace dicegame {

std::string process_ending::in_words() const {
  if (how == kind::exited) return fmt::format("exited with status {}", number);
  if (how == kind::stopped) return "was stopped by a signal";
  return fmt::format("was killed by signal {} ({})", number, strsignal(number));
}

} // namespace dicegame
