#include "actors/remote/node.hpp"

#include "actors/net/network.hpp"
#include "actors/remote/hosts.hpp"
#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "system/threads.hpp"

#include <malloc.h>
#include <unistd.h>

#include <thread>

namespace dicegame::actors {
namespace {

/// The actor that peers reach first. It has a thread of its own, so that it answers while every worker is
/// busy.
class node_actor final : public actor {
public:
  node_actor(caf::actor_config& config, node_context node)
      : actor(config, node.host), node_(std::move(node)) {
    set_down_handler([this](const caf::down_msg&) { on_host_gone(); });
  }

  caf::behavior make_behavior() override {
    return {[this](const std::string& /*its_version*/) {
              return caf::make_message(std::string{DICEGAME_VERSION}, node_.reader.offers());
            },
            [this](const wire::frame& bytes) {
              if (auto request = wire::unpack<msg::to_node>(bytes); request && sender() != nullptr)
                admit(*request);
            }};
  }

private:
  void admit(msg::to_node& request) {
    monitor(std::visit(
        overloaded{[&](msg::open_tables) { return spawn_table_host(node_, sender()); },
                   [&](msg::open_seat& seat) { return spawn_seat_host(node_, sender(), std::move(seat)); }},
        request));
    ++hosts_;
    ++admitted_;
  }

  // Not at once, because a tournament's seats come and go, and use the same policies and answers.
  void on_host_gone() {
    if (--hosts_ > 0 || std::exchange(is_tidying_, true)) return;
    tidy_when_idle();
  }

  void tidy_when_idle() {
    after(limits::node_idle, [this, admitted = admitted_] {
      if (hosts_ == 0 && admitted_ != admitted) return tidy_when_idle();
      is_tidying_ = false;
      if (hosts_ > 0) return;
      host().forget_shared();
      malloc_trim(0);
    });
  }

  node_context node_;
  std::size_t hosts_ = 0;
  std::uint64_t admitted_ = 0;
  bool is_tidying_ = false;
};

void tell_operator(const std::string& text) {
  write_all(STDERR_FILENO, "dicegame: " + text + "\n");
}

/// Until it is interrupted, or custom code hangs or crashes. Returns what happened to that code.
std::optional<std::string> serve(engine& host, config::peer_reader reader,
                                 const std::function<void(const caf::actor&)>& open) {
  const caf::actor front = host.system().spawn<node_actor, caf::detached>(
      node_context{host, std::move(reader), std::make_shared<keyboard>(STDOUT_FILENO)});
  const auto closing =
      caf::detail::make_scope_guard([&] { caf::anon_send_exit(front, caf::exit_reason::user_shutdown); });
  open(front);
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

} // namespace dicegame::actors
