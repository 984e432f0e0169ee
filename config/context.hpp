#pragma once

#include "config/file_patterns.hpp"
#include "games/catalogue.hpp"

#include <filesystem>
#include <memory>

namespace dicegame::config {

enum class trust {
  full,
  no_custom_code,
  peer // may name no command, file or node
};

/// What reading needs beside the tree.
struct context {
  catalogue strategies;
  std::filesystem::path folder;
  trust allowed = trust::full;
  bool lacks_plugins = false; // so an unknown strategy is no news
  bool is_swept = false;
  std::shared_ptr<file_patterns> files = std::make_shared<file_patterns>(folder);

  /// Completes "command ...", unless trust is full.
  const char* refusal() const {
    return allowed == trust::peer ? "is never taken from a peer; give the node --plugin or --players instead"
                                  : "runs custom code, which --no-custom-code forbids; remove one of the two";
  }
};

} // namespace dicegame::config
