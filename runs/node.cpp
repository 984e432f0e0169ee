#include "runs/node.hpp"

#include "actors/caches.hpp"
#include "actors/net/network.hpp"
#include "actors/remote/node.hpp"
#include "base/text.hpp"
#include "runs/terminal.hpp"
#include "system/threads.hpp"

#include <unistd.h>

#include <thread>

namespace dicegame::runs {
namespace {

using actors::engine;

void tell_operator(const std::string& text) {
  write_all(STDERR_FILENO, "dicegame: " + text + "\n");
}

/// Until it is interrupted, or custom code hangs or crashes. Returns what happened to that code.
std::optional<std::string> serve(engine& host, config::peer_reader reader,
                                 const std::function<void(const caf::actor&)>& open) {
  const actors::owned_actor front =
      actors::start_node({host, std::make_shared<actors::caches>(), std::move(reader),
                          terminal_consoles(std::make_shared<keyboard>(STDOUT_FILENO))});
  open(*front);
  std::optional<std::string> report;
  while (!report) {
    try {
      if (host.supervise([] { return false; }) == engine::ending::interrupted) return std::nullopt;
      report = host.lost_thread()->report;
    } catch (const rules_stopped& problem) {
      report = problem.fault.cause;
    } catch (const std::exception& problem) {
      if (host.lost_thread())
        report = host.lost_thread()->report;
      else
        tell_operator("dropped a peer's match: " + printable(problem.what()));
    }
  }
  std::this_thread::sleep_for(limits::program_exit); // while the forfeit is sent
  return report;
}

} // namespace

engine::ending serve_as_node(const catalogue& strategies, const node_options& options) {
  config::peer_reader reader{strategies, options.players_file};
  const engine::handle host = engine::start({.threads = options.threads,
                                             .network = true,
                                             .tls = options.tls,
                                             .interrupted = options.interrupted,
                                             .warn = tell_operator,
                                             .is_node = true});
  if (host->threads() < options.threads) tell_operator(fewer_threads(host->threads(), options.threads));
  const auto report = serve(*host, std::move(reader), [&](const caf::actor& front) {
    const address opened = net::listen(host->system(), front, options.listen);
    if (!options.tls)
      tell_operator("this port has no TLS, so it trusts every process on this machine; `dicegame keys` makes "
                    "certificates");
    write_all(STDOUT_FILENO, "listening on " + to_string(opened) + "\n");
  });
  if (!report) return engine::ending::interrupted;
  tell_operator(printable(*report) + "\nThis node stops; start it again.");
  return engine::ending::hung;
}

void serve_as_child(const catalogue& strategies, descriptor socket) {
  end_process_after_crash(false); // so that its keeper sees the signal
  const engine::handle host = engine::start({.is_child = true});
  serve(*host, {strategies, std::nullopt},
        [&](const caf::actor& front) { net::serve_on(host->system(), front, socket.release()); });
}

} // namespace dicegame::runs
