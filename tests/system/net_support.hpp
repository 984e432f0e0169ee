// What the tests of the keys and of the network share.
#pragma once

#include "tests/scratch_folder.hpp"

#include <string>

namespace dicegame::net::test {

/// The text of the `Error` that `action` throws.
template <class Error>
std::string complaint(const auto& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no complaint";
}

} // namespace dicegame::net::test
