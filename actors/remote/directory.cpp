#include "actors/remote/client.hpp"

#include "actors/net/network.hpp"
#include "actors/runtime/engine.hpp"
#include "base/text.hpp"

#include <caf/scoped_actor.hpp>
#include <dicegame/error.hpp>
#include <fmt/format.h>

#include <thread>

namespace dicegame::actors {
namespace {

struct contact {
  caf::actor node;
  std::string offers;
};

// The greeting uses CAF's own types and must never change, so that any two versions can tell each other
// apart.
contact greet(caf::actor_system& system, const std::string& name) {
  contact met{net::connect(system, *parse_address(name))};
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

class node_directory {
public:
  contact reach(caf::actor_system& system, const std::string& name) {
    entry& known = entry_for(name);
    const std::lock_guard one_at_a_time{known.connecting};
    if (contact met = find(name); met.node != nullptr) return met;
    // Otherwise each of the many who wait here would wait for a silent node all over again.
    if (clock::now() < known.failed_at + limits::reconnect_pause / 2) throw run_failure{known.failure};
    try {
      const contact met = greet_patiently(system, name);
      const std::lock_guard lock{mutex_};
      return known.met = met;
    } catch (const run_failure& cause) {
      known.failure = cause.what();
      known.failed_at = clock::now();
      throw;
    }
  }

  contact find(const std::string& name) {
    const std::lock_guard lock{mutex_};
    return entries_[name].met;
  }

  void forget(const std::string& name, const caf::actor& dead) {
    const std::lock_guard lock{mutex_};
    entry& known = entries_[name];
    if (known.met.node != dead) return;
    known.met = {};
    known.awaited_until = clock::now() + limits::wait_for_any_node;
  }

private:
  using clock = std::chrono::steady_clock;

  struct entry {
    contact met;
    std::mutex connecting;
    std::string failure;
    std::atomic<clock::time_point> awaited_until = clock::time_point::min();
    clock::time_point failed_at = clock::time_point::min();
  };

  // A node that was just lost may be starting again, and its player should not forfeit every match meanwhile.
  contact greet_patiently(caf::actor_system& system, const std::string& name) {
    for (;; std::this_thread::sleep_for(limits::watchdog_tick)) {
      try {
        return greet(system, name);
      } catch (const run_failure&) {
        if (clock::now() >= entry_for(name).awaited_until.load()) throw;
      }
    }
  }

  entry& entry_for(const std::string& name) {
    const std::lock_guard lock{mutex_};
    return entries_[name];
  }

  std::mutex mutex_;
  std::map<std::string, entry> entries_;
};

} // namespace

caf::actor reach_node(engine& host, const std::string& node) {
  return host.shared<node_directory>()->reach(host.system(), node).node;
}

std::string offers_at(engine& host, const std::string& node) {
  return host.shared<node_directory>()->reach(host.system(), node).offers;
}

caf::actor known_node(engine& host, const std::string& node) {
  return host.shared<node_directory>()->find(node).node;
}

void forget_node(engine& host, const std::string& node, const caf::actor& dead) {
  host.shared<node_directory>()->forget(node, dead);
}

} // namespace dicegame::actors
