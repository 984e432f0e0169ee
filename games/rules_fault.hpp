// A bug in a game's own rules is no player's doing, so no one forfeits. It ends the run.
#pragma once

#include "base/text.hpp"

#include <dicegame/error.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace dicegame {

/// Its texts may hold any bytes.
struct rules_fault {
  std::string cause;
  std::string position = {}; // empty if the rules were at none
  std::uint64_t match = 0;
  std::optional<std::uint64_t> game = {}; // none for a solver's position
};

struct rules_failure : run_failure {
  explicit rules_failure(rules_fault found)
      : run_failure(printable(found.cause) +
                    (found.position.empty() ? "" : "\n  Position: " + printable(found.position))),
        fault(std::move(found)) {}

  rules_fault fault;
};

/// The rules have crashed or hung, and so their thread is lost.
struct rules_stopped : rules_failure {
  using rules_failure::rules_failure;
};

} // namespace dicegame
