#include "actors/remote/node.hpp"

#include "actors/net/network.hpp"
#include "actors/remote/guest.hpp"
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
class receptionist final : public actor {
public:
  receptionist(caf::actor_config& config, premises node) : actor(config, node.host), node_(std::move(node)) {
    set_down_handler([this](const caf::down_msg&) { on_guest_gone(); });
  }

  caf::behavior make_behavior() override {
    return {[this](const std::string& /*its_version*/) {
              return caf::make_message(std::string{DICEGAME_VERSION}, node_.reader.offers());
            },
            [this](const wire::frame& bytes) {
              if (auto request = wire::unpack<wire::to_node>(bytes); request && sender() != nullptr)
                admit(*request);
            }};
  }

private:
  void admit(wire::to_node& request) {
    monitor(std::visit(
        overloaded{[&](wire::open_tables) { return spawn_table_host(node_, sender()); },
                   [&](wire::open_seat& seat) { return spawn_usher(node_, sender(), std::move(seat)); }},
        request));
    ++guests_;
    ++admitted_;
  }

  // Not at once, because a tournament's seats come and go, and use the same policies and answers.
  void on_guest_gone() {
    if (--guests_ > 0 || std::exchange(is_tidying_, true)) return;
    tidy_when_idle();
  }

  void tidy_when_idle() {
    after(limits::node_idle, [this, admitted = admitted_] {
      if (guests_ == 0 && admitted_ != admitted) return tidy_when_idle();
      is_tidying_ = false;
      if (guests_ > 0) return;
      host().forget_shared();
      malloc_trim(0);
    });
  }

  premises node_;
  std::size_t guests_ = 0;
  std::uint64_t admitted_ = 0;
  bool is_tidying_ = false;
};

void tell_operator(const std::string& text) {
  write_all(STDERR_FILENO, "dicegame: " + text + "\n");
}

engine::ending serve(engine& host, config::peer_reader reader, bool is_isolated,
                     const std::function<void(const caf::actor&)>& open) {
  const caf::actor reception = host.system().spawn<receptionist, caf::detached>(
      premises{host, std::move(reader), is_isolated, std::make_shared<keyboard>(STDOUT_FILENO)});
  const auto closing =
      caf::detail::make_scope_guard([&] { caf::anon_send_exit(reception, caf::exit_reason::user_shutdown); });
  open(reception);
  for (;;) {
    try {
      const engine::ending end = host.supervise([] { return false; });
      if (end == engine::ending::hung)
        std::this_thread::sleep_for(limits::program_exit); // while the forfeit is sent
      return end;
    } catch (const std::exception& problem) {
      if (host.watching().has_found_hang()) return engine::ending::hung;
      tell_operator("dropped a peer's match: " + printable(problem.what()));
    }
  }
}

} // namespace

engine::ending serve_as_node(const catalogue& strategies, const node_options& options) {
  config::peer_reader reader{strategies, options.players_file};
  const engine::handle host = engine::start({.threads = options.threads,
                                             .network = true,
                                             .tls = options.tls,
                                             .interrupted = options.interrupted,
                                             .is_node = true});
  if (host->threads() < options.threads) tell_operator(fewer_threads(host->threads(), options.threads));
  const engine::ending end = serve(*host, std::move(reader), false, [&](const caf::actor& reception) {
    const address opened = net::listen(host->system(), reception, options.listen);
    if (!options.tls)
      tell_operator("this port has no TLS, so it trusts every process on this machine; `dicegame keys` makes "
                    "certificates");
    write_all(STDOUT_FILENO, "listening on " + to_string(opened) + "\n");
  });
  if (end == engine::ending::hung)
    tell_operator("a player's code did not return, so this node stops; start it again");
  return end;
}

void serve_as_child(const catalogue& strategies, descriptor socket) {
  const engine::handle host = engine::start({.is_child = true});
  serve(*host, {strategies, std::nullopt}, true,
        [&](const caf::actor& reception) { net::serve_on(host->system(), reception, socket.release()); });
}

} // namespace dicegame::actors
