#pragma once

#include "base/fingerprint.hpp"

namespace dicegame {

/// Code that cannot change during a run: a plug-in that has been loaded, or what a node offers.
struct code_version {
  std::filesystem::path file = {}; // if it is on this machine
  std::optional<fingerprint> contents = {};
};

} // namespace dicegame
