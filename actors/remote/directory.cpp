#include "actors/remote/directory.hpp"

#include "actors/net/network.hpp"
#include "actors/remote/client.hpp"
#include "actors/runtime/engine.hpp"
#include "base/text.hpp"

#include <caf/scoped_actor.hpp>
#include <dicegame/error.hpp>
#include <fmt/format.h>

#include <thread>

namespace dicegame::actors {
namespace {

// The greeting uses CAF's own types and must never change, so that any two versions can tell each other
// apart.
node_directory::attempt greet(caf::actor_system& system, const std::string& name) {
  node_directory::attempt met{net::connect(system, *parse_address(name))};
  const auto fail = [&](const std::string& cause) {
    throw run_failure{fmt::format("cannot use the node {}: {}", printable(name), cause)};
  };
  caf::optional<std::string> version;
  const caf::scoped_actor self{system};
  self->request(met.node, limits::node_answer, std::string{DICEGAME_VERSION})
      .receive(
          [&](std::string& its_version, std::string& offers) {
            version = std::move(its_version);
            met.offers = std::move(offers);
          },
          [](const caf::error&) {});
  if (!version) fail("it did not answer the greeting; check that it is a dicegame node, and is not frozen");
  if (*version != DICEGAME_VERSION)
    fail(fmt::format(
        "it speaks the protocol of dicegame {}, and this is {}; install the same version at both ends",
        printable(*version), DICEGAME_VERSION));
  return met;
}

node_directory::attempt try_to_greet(caf::actor_system& system, const std::string& name) {
  try {
    return greet(system, name);
  } catch (const run_failure& cause) {
    return {.failure = cause.what()};
  }
}

} // namespace

node_directory::attempt node_directory::reach(const std::string& name) {
  entry& known = entry_for(name);
  const std::lock_guard one_at_a_time{known.connecting};
  // A fresh failure is shared, or each of the many who wait here would wait for a silent node all over again.
  const bool has_just_failed = clock::now() < known.failed_at + limits::reconnect_pause / 2;
  if (attempt last = last_attempt(name); last.node != nullptr || has_just_failed) return last;

  // A node that was just lost may be starting again, and its player should not forfeit every match meanwhile.
  attempt tried = try_to_greet(system_, name);
  while (tried.node == nullptr && clock::now() < known.awaited_until.load()) {
    std::this_thread::sleep_for(limits::watchdog_tick);
    tried = try_to_greet(system_, name);
  }
  known.failed_at = tried.node == nullptr ? clock::now() : clock::time_point::min();
  const std::lock_guard lock{mutex_};
  return known.last = tried;
}

void node_directory::forget(const std::string& name, const caf::actor& dead) {
  const std::lock_guard lock{mutex_};
  entry& known = entries_[name];
  if (known.last.node != dead) return;
  known.last = {};
  known.awaited_until = clock::now() + limits::wait_for_any_node;
}

node_directory::attempt node_directory::last_attempt(const std::string& name) {
  const std::lock_guard lock{mutex_};
  return entries_[name].last;
}

node_directory::entry& node_directory::entry_for(const std::string& name) {
  const std::lock_guard lock{mutex_};
  return entries_[name];
}

std::string offers_at(engine& host, const std::string& node) {
  const node_directory::attempt tried = host.nodes().reach(node);
  if (tried.node == nullptr) throw run_failure{tried.failure};
  return tried.offers;
}

} // namespace dicegame::actors
