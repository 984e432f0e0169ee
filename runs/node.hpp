// Serves seats and tables to other processes.
#pragma once

#include "actors/runtime/engine.hpp"
#include "base/address.hpp"
#include "base/files.hpp"
#include "games/catalogue.hpp"

namespace dicegame::runs {

struct node_options {
  address listen;
  std::optional<std::filesystem::path> tls = {};
  std::optional<std::filesystem::path> players_file = {};
  int threads = 1;
  std::function<bool()> interrupted = {};
};

/// Says on standard output where it listens, and serves until it is interrupted or a player hangs. Throws
/// bad_input or run_failure if it cannot start.
actors::engine::ending serve_as_node(const catalogue& strategies, const node_options& options);

/// The same for a child process, whose one peer is at the other end of `socket`.
void serve_as_child(const catalogue& strategies, descriptor socket);

} // namespace dicegame::runs
