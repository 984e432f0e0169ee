#include "actors/net/network.hpp"

#include "actors/net/acceptor.hpp"
#include "actors/net/basp.hpp"
#include "base/limits.hpp"
#include "system/net/certificates.hpp"
#include "system/net/opening.hpp"
#include "system/net/tcp.hpp"

#include <caf/actor_system.hpp>
#include <caf/actor_system_config.hpp>
#include <caf/io/middleman.hpp>
#include <caf/openssl/manager.hpp>
#include <dicegame/error.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <fcntl.h>
#include <list>
#include <mutex>
#include <random>
#include <unistd.h>

namespace dicegame::net {
namespace {

/// CAF refuses a server that calls itself anything else.
constexpr const char* app_identifier = "dicegame";

/// Ties open ports to the life of the actor system. It takes the slot of CAF's
/// experimental network module, which is stopped before the modules that we rely on.
class network_module final : public caf::actor_system::module {
public:
  explicit network_module(caf::actor_system& system) : system_(system) {}

  static network_module& of(caf::actor_system& system) {
    if (!system.has_network_manager())
      throw std::logic_error{"enable_network was not called for this system"};
    return reinterpret_cast<network_module&>(system.network_manager());
  }

  void keep_open(descriptor port, acceptor::rules rules) {
    const std::scoped_lock lock{ports_mutex_};
    ports_.emplace_back(std::move(port), std::move(rules));
  }

  void stop() override {
    const std::scoped_lock lock{ports_mutex_};
    ports_.clear();
  }

  // CAF makes a node's id of its hardware and its process number, which two containers may well share.
  void init(caf::actor_system_config& /*config*/) override {
    caf::node_id::default_data::host_id_type host{};
    std::random_device entropy;
    std::ranges::generate(host, [&] { return static_cast<std::uint8_t>(entropy()); });
    const_cast<caf::node_id&>(system_.node()) = caf::make_node_id(::getpid(), host);
  }
  void start() override {}
  id_t id() const override { return network_manager; }
  void* subtype_ptr() override { return this; }

private:
  caf::actor_system& system_;
  std::mutex ports_mutex_;
  std::list<acceptor> ports_;
};

/// What to tell the user for each way in which a peer can disappoint.
struct failure_texts {
  std::string peer;
  const char* silent;
  const char* hung_up;
  const char* stranger;

  [[noreturn]] void fail(std::string_view cause) const {
    throw run_failure{fmt::format("cannot connect to {}: {}", peer, cause)};
  }
};

failure_texts for_node(const address& where) {
  return {
      .peer = to_string(where),
      .silent =
          "it took the connection but did not answer in time; check that the port is a dicegame node's, "
          "and that the node is not frozen",
      .hung_up =
          "it hung up without answering; check that the port is a dicegame node's, and that the node is "
          "still running",
      .stranger = "what answers there is not a dicegame node; check the host and the port",
  };
}

failure_texts for_child() {
  return {
      .peer = "the child process",
      .silent = "it did not answer in time; check that its plug-ins do not hang while they load",
      .hung_up =
          "it ended before it answered; if processes or memory are short, raise `ulimit -u` or `ulimit -v`",
      .stranger = "it wrote something else to its socket; check that it is a dicegame program",
  };
}

void secure(caf::actor_system& system, channel& line, clock::time_point deadline,
            const failure_texts& texts) {
  line.tls = std::make_unique<tls_session>(system, line.socket.get(), tls_session::side::client);
  do {
    switch (line.tls->shake_hands()) {
    case handshake::done:
      return;
    case handshake::unfinished:
      break;
    case handshake::foreign_certificate:
      texts.fail("its certificate is from another authority, or has expired; give both ends copies of one "
                 "folder made by `dicegame keys DIR`");
    case handshake::peer_is_plain:
      texts.fail("this end uses TLS and the node does not; start the node with `--tls DIR`, or drop it here");
    case handshake::keys_unreadable:
      texts.fail("the files in the `--tls` folder can no longer be read; put them back");
    case handshake::gibberish:
      texts.fail(texts.stranger);
    case handshake::hung_up:
      texts.fail(texts.hung_up);
    }
  } while (wait_for(line.socket.get(), POLLIN, deadline));
  texts.fail(texts.silent);
}

/// Makes sure of a plain peer before CAF believes anything that it says.
void knock(caf::actor_system& system, const channel& line, clock::time_point deadline,
           const failure_texts& texts) {
  const auto hello = basp::client_handshake(system);
  ::send(line.socket.get(), hello.data(), hello.size(), MSG_NOSIGNAL); // a failure shows as a hang-up below
  while (wait_for(line.socket.get(), POLLIN, deadline)) {
    switch (peek_at_opening(line.socket)) {
    case opening::basp_server:
      return;
    case opening::nothing_yet:
      break;
    case opening::tls:
      texts.fail(
          "the node uses TLS and this end does not; add `--tls DIR`, with a copy of the node's folder");
    case opening::hung_up:
      texts.fail(texts.hung_up);
    case opening::basp_client:
    case opening::gibberish:
      texts.fail(texts.stranger);
    }
  }
  texts.fail(texts.silent);
}

caf::actor join(caf::actor_system& system, channel line, clock::time_point deadline,
                const failure_texts& texts) {
  const bool encrypted = line.tls != nullptr;
  auto published = basp::join(system, std::move(line), deadline);
  if (published) return std::move(*published);
  if (published.error() == caf::sec::request_timeout) texts.fail(texts.silent);
  if (published.error() != caf::sec::disconnect_during_handshake) texts.fail(texts.stranger);
  if (!encrypted) texts.fail(texts.hung_up);
  // In TLS 1.3 a client is done with the handshake before the server has judged its certificate.
  texts.fail("it hung up on seeing this end's certificate; give both ends copies of one folder made by "
             "`dicegame keys DIR`, and check their clocks");
}

channel adopt(int socket) {
  if (::fcntl(socket, F_SETFD, FD_CLOEXEC) != 0)
    throw run_failure{fmt::format("cannot use descriptor {} as a socket: {}", socket, last_system_error())};
  return {descriptor{socket}};
}

} // namespace

void enable_network(caf::actor_system_config& config, const std::optional<std::filesystem::path>& tls_dir) {
  if (tls_dir) check_keys(*tls_dir);

  config.load<caf::io::middleman>();
  config.module_factories.emplace_back([](caf::actor_system& system) { return new network_module{system}; });
  config.set("middleman.app-identifiers", std::vector<std::string>{app_identifier});
  config.set("middleman.heartbeat-interval", caf::timespan{limits::heartbeat_interval});
  config.set("middleman.connection-timeout", caf::timespan{limits::longest_silence});
  // Decode on the I/O thread. CAF's decoding workers would queue behind busy actors.
  config.set("middleman.workers", 0);

  if (!tls_dir) return;
  const key_files files{std::filesystem::absolute(*tls_dir)};
  config.openssl_cafile = files.authority;
  config.openssl_certificate = files.certificate;
  config.openssl_key = files.key;
  config.load<caf::openssl::manager>();
}

address listen(caf::actor_system& system, const caf::actor& published, const address& where) {
  auto& network = network_module::of(system);
  const auto endpoints = resolve(where, clock::now() + limits::connect_deadline);

  acceptor::rules rules;
  rules.admit = [&system, published](channel line) { basp::serve(system, std::move(line), published); };
  if (system.has_openssl_manager())
    rules.start_tls = [&system](int socket) {
      return std::make_unique<tls_session>(system, socket, tls_session::side::server);
    };
  else if (!std::all_of(endpoints.begin(), endpoints.end(), std::mem_fn(&endpoint::is_loopback)))
    throw bad_input{
        fmt::format("will not listen on {} without TLS, because other machines could get in; run "
                    "`dicegame keys DIR`, copy DIR to each machine and add `--tls DIR`, or listen "
                    "on 127.0.0.1",
                    to_string(where))};

  descriptor port = open_port(where, endpoints);
  address opened{where.host, port_of(port)};
  network.keep_open(std::move(port), std::move(rules));
  return opened;
}

caf::actor connect(caf::actor_system& system, const address& where) {
  const auto deadline = clock::now() + limits::connect_deadline;
  const failure_texts texts = for_node(where);

  channel line{dial(where, deadline)};
  if (system.has_openssl_manager())
    secure(system, line, deadline, texts);
  else
    knock(system, line, deadline, texts);
  return join(system, std::move(line), deadline, texts);
}

void serve_on(caf::actor_system& system, const caf::actor& published, int socket) {
  basp::serve(system, adopt(socket), published);
}

caf::actor connect_over(caf::actor_system& system, int socket) {
  channel line = adopt(socket);
  const auto deadline = clock::now() + limits::connect_deadline;
  const failure_texts texts = for_child();

  knock(system, line, deadline, texts);
  return join(system, std::move(line), deadline, texts);
}

} // namespace dicegame::net
