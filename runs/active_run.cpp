#include "runs/active_run.hpp"

#include "actors/caches.hpp"
#include "actors/remote/client.hpp"
#include "config/nodes/peer.hpp"
#include "games/instruction_set.hpp"
#include "runs/node.hpp"
#include "system/threads.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

#include <future>
#include <random>

namespace dicegame::runs {
namespace {

/// All at once, so that several silent nodes cost the time of one.
void reach_all(engine& host, const std::vector<std::string>& nodes) {
  std::vector<std::future<void>> reaching;
  reaching.reserve(nodes.size());
  for (const std::string& node : nodes)
    reaching.push_back(std::async(std::launch::async, [&host, node] { actors::offers_at(host, node); }));
  for (std::future<void>& each : reaching) each.get();
}

/// The command that plays the faulty game again, on a line of its own, if there is such a command.
std::string replay_advice(const result& so_far, const rules_fault& fault) {
  const plan& played = so_far.played;
  if (!fault.game || so_far.command.empty() || fault.match >= played.matches) return "";
  const match game = played.match_at(fault.match);
  if (game.has_memory() || game.has(std::mem_fn(&player_settings::is_human))) return "";
  return fmt::format("\n  Replay: {}{} --game-number {}", so_far.command,
                     played.matches > 1 ? fmt::format(" --match {}", fault.match) : "", *fault.game);
}

} // namespace

active_run::active_run(const config::checked_scenario& scenario, const catalogue& strategies,
                       run_settings chosen)
    : options(std::move(chosen)), cached(std::make_shared<actors::caches>()) {
  std::vector<std::string> nodes = scenario.nodes;
  for (const address& each : options.nodes) nodes.push_back(to_string(each));
  if (nodes.size() > limits::nodes)
    throw bad_input{"there are more than " + std::to_string(limits::nodes) + " nodes; use fewer"};

  engine::options wanted{.threads = std::max(options.threads, 1),
                         .network = !nodes.empty(),
                         .tls = options.tls,
                         .interrupted = options.interrupted,
                         .on_tick = options.on_tick,
                         .solver_bytes = options.solver_bytes,
                         .warn = options.warn,
                         .log = options.log};
  if (scenario.isolates) wanted.serve_as_child = std::bind_front(serve_as_child, std::cref(strategies));
  host = engine::start(std::move(wanted));
  if (host->threads() < options.threads) {
    options.warn(fewer_threads(host->threads(), options.threads));
    options.threads = host->threads();
  }
  if (!nodes.empty()) ending = host->supervise_work([&host = *host, nodes] { reach_all(host, nodes); });
  start_afresh(scenario, options.seed);
  if (!is_going_on()) return;
  for (const std::string& node : nodes)
    config::require_same_rules(first->rules, node, actors::offers_at(*host, node));
  for (const std::string& node : scenario.nodes)
    for (const std::string& warning :
         config::seat_warnings(scenario.plan_with(options.seed), node, actors::offers_at(*host, node)))
      options.warn(warning);
}

void active_run::start_afresh(const config::checked_scenario& scenario, std::uint64_t seed) {
  so_far = {.played = scenario.plan_with(seed), .complete = is_going_on()};
  so_far.ranked = so_far.played.is_tournament && !options.only_match;
  so_far.took = {.threads = options.threads, .instruction_set = name_of(current_instruction_set())};
  if (is_going_on())
    for (const std::string& node : scenario.nodes)
      so_far.played = config::with_offers(std::move(so_far.played), node, actors::offers_at(*host, node));
  first = so_far.played.shared_match(first_match());
}

void active_run::list(listing wanted) {
  so_far.played.match_at = [wanted, as_read = so_far.played.match_at](std::uint64_t id) {
    match game = as_read(id);
    game.listed = wanted;
    return game;
  };
  first = so_far.played.shared_match(first_match());
}

void active_run::attempt(const std::function<engine::ending()>& supervising) {
  const auto start = std::chrono::steady_clock::now();
  try {
    ending = supervising();
  } catch (const rules_failure& broken) {
    const std::string told = first != nullptr && first->keeps_secrets_from_humans()
                                 ? printable(broken.fault.cause) +
                                       "\n  The position is secret; `dicegame check` may show one like it."
                                 : broken.what() + replay_advice(so_far, broken.fault);
    failure = std::make_exception_ptr(run_failure{told});
  } catch (const run_failure&) {
    failure = std::current_exception();
  }
  so_far.took.seconds += std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
  so_far.complete = is_going_on();
}

std::optional<forfeit> active_run::work_at(std::shared_ptr<const match> game,
                                           std::function<void(const shared_table&)> work) {
  const auto found = std::make_shared<std::optional<forfeit>>();
  const actors::alarms raised{[found](std::uint64_t /*match*/, const forfeit& why) { *found = why; }};
  const shared_table table = share(table_for(std::move(game), raised));
  try {
    attempt([&] { return host->supervise_work([table, work = std::move(work)] { work(table); }); });
  } catch (const forfeit& caught) {
    *found = caught;
  }
  return *found;
}

std::uint64_t pick_seed() {
  std::random_device entropy;
  return (std::uint64_t{entropy()} << 32 | entropy()) % limits::picked_seed;
}

} // namespace dicegame::runs
