// Real actor systems on loopback. Tests that must sit out a deadline try all their cases side by side.
#include "actors/net/network.hpp"

#include "actors/net/basp.hpp"
#include "system/net/certificates.hpp"
#include "tests/actors/net_peers.hpp"
#include "tests/system/net_support.hpp"

#include <caf/all.hpp>
#include <caf/io/middleman.hpp>
#include <caf/io/publish.hpp>
#include <caf/policy/work_sharing.hpp>
#include <caf/scheduler/coordinator.hpp>
#include <dicegame/error.hpp>
#include <gmock/gmock.h>
#include <netinet/tcp.h>
#include <openssl/ssl.h>

#include <csignal>
#include <ctime>
#include <future>
#include <list>
#include <numeric>

namespace dicegame::net::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::AllOf;
using testing::HasSubstr;
using bytes = std::vector<char>;
using tls_dir = std::optional<fs::path>;

constexpr std::size_t more_than_sockets_hold = 16 << 20;

struct key_folders {
  key_folders() {
    make_keys(ours);
    make_keys(foreign);
  }

  scratch_folder scratch;
  fs::path ours = scratch / "ours";
  fs::path foreign = scratch / "foreign";
};

const key_folders& folders() {
  static const key_folders made;
  return made;
}

const tls_dir plain;
tls_dir with_tls() {
  return folders().ours;
}

class echo_actor : public caf::event_based_actor {
public:
  using event_based_actor::event_based_actor;

  caf::behavior make_behavior() override {
    return {[](bytes& said) { return std::move(said); }, [](const std::string& /*ignored*/) {}};
  }
};

/// Keeps a worker of the scheduler to itself until `released`.
class hog_actor : public caf::event_based_actor {
public:
  hog_actor(caf::actor_config& config, const flag* released)
      : event_based_actor{config}, released_{released} {}

  caf::behavior make_behavior() override {
    wait_for(released_->get(), POLLIN, a_while());
    return {};
  }

private:
  const flag* released_;
};

struct one_worker_config : caf::actor_system_config {
  explicit one_worker_config(const tls_dir& keys, bool minds_silence = true) {
    // A module, as in the product. Work stealing is never quite idle.
    module_factories.emplace_back([](caf::actor_system& system) {
      return new caf::scheduler::coordinator<caf::policy::work_sharing>{system};
    });
    set("scheduler.max-threads", 1);
    enable_network(*this, keys);
    if (!minds_silence) set("middleman.connection-timeout", caf::timespan{limits::longest_timeout});
  }
};

/// Stands for one process, at either end.
struct process {
  explicit process(const tls_dir& keys, bool minds_silence = true) : config{keys, minds_silence} {}
  ~process() { caf::anon_send_exit(echo, caf::exit_reason::user_shutdown); }

  address serve(const address& where = any_port) { return listen(system, echo, where); }

  bool hears_echo_from(const caf::actor& remote, std::size_t size = 8) {
    bytes said(size);
    std::iota(said.begin(), said.end(), char{});
    bool same = false;
    const caf::scoped_actor self{system};
    self->request(remote, patience, said)
        .receive([&](const bytes& heard) { same = heard == said; }, [](const caf::error&) {});
    return same;
  }

  bool reaches(const address& where) { return hears_echo_from(connect(system, where)); }

  bool sees_down(const caf::actor& remote, std::chrono::milliseconds within) {
    bool down = false;
    const caf::scoped_actor self{system};
    self->monitor(remote);
    self->receive([&](const caf::down_msg&) { down = true; }, caf::after(within) >> [] {});
    return down;
  }

  std::string complaint_about(const address& where) {
    return complaint<run_failure>([&] { connect(system, where); });
  }

  one_worker_config config;
  caf::actor_system system{config};
  caf::actor echo = system.spawn<echo_actor>();
};

/// Measures from its construction, and never the wall clock, which a loaded machine would stretch.
struct stopwatch {
  double cpu_seconds() const { return static_cast<double>(std::clock() - cpu) / CLOCKS_PER_SEC; }

  std::clock_t cpu = std::clock();
};

bool stays_idle() {
  const stopwatch watch;
  std::this_thread::sleep_for(200ms);
  return watch.cpu_seconds() < 0.05;
}

bool comes_true(const auto& condition) {
  for (const auto deadline = a_while(); !condition() && clock::now() < deadline;)
    std::this_thread::sleep_for(5ms);
  return condition();
}

auto count_of(const char* folder) {
  return std::distance(fs::directory_iterator{folder}, {});
}
auto open_descriptors() {
  return count_of("/proc/self/fd");
}
auto running_threads() {
  return count_of("/proc/self/task");
}

int inheritable_descriptors() {
  int count = 0;
  for (const auto& entry : fs::directory_iterator{"/proc/self/fd"})
    count += ::fcntl(std::stoi(entry.path().filename()), F_GETFD) == 0 ? 1 : 0;
  return count;
}

std::array<int, 2> socket_pair() {
  std::array<int, 2> ends{-1, -1};
  ::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data());
  return ends;
}

auto meanwhile(auto action) {
  return std::async(std::launch::async, std::move(action));
}

// -- with and without TLS --------------------------------------------------------------------------------

struct any_link : testing::TestWithParam<bool> {
  tls_dir keys = GetParam() ? with_tls() : plain;
  std::optional<process> node{std::in_place, keys};
  address where = node->serve();
  process client{keys};
};

INSTANTIATE_TEST_SUITE_P(net, any_link, testing::Bool(),
                         [](const auto& link) { return link.param ? "tls" : "plain"; });

TEST_P(any_link, carries_small_and_large_messages) {
  const auto remote = connect(client.system, where);
  for (const std::size_t size : {0, 1, 16'384, 8'000'000})
    EXPECT_TRUE(client.hears_echo_from(remote, size)) << size;
}

TEST_P(any_link, does_not_hold_back_small_messages) {
  ASSERT_TRUE(client.hears_echo_from(connect(client.system, where)));
  std::vector<int> sends_at_once;
  for (const auto& entry : fs::directory_iterator{"/proc/self/fd"}) {
    const int socket = std::stoi(entry.path().filename());
    sockaddr_in peer{};
    if (socklen_t size = sizeof peer;
        ::getpeername(socket, reinterpret_cast<sockaddr*>(&peer), &size) != 0 || peer.sin_family != AF_INET)
      continue;
    socklen_t size = sizeof(int);
    ::getsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &sends_at_once.emplace_back(), &size);
  }
  EXPECT_THAT(sends_at_once, testing::ElementsAre(1, 1)); // the two ends
}

TEST_P(any_link, finds_a_node_by_name) {
  EXPECT_TRUE(client.reaches(node->serve({"localhost", 0})));
}

TEST_P(any_link, lets_a_node_reach_itself) {
  EXPECT_EQ(connect(node->system, where), node->echo);
}

TEST_P(any_link, serves_many_connects_at_once) {
  std::list<std::future<bool>> attempts;
  for (int i = 0; i < 16; ++i) attempts.push_back(meanwhile([&] { return client.reaches(where); }));
  for (auto& attempt : attempts) EXPECT_TRUE(attempt.get());
}

TEST_P(any_link, loses_no_reply_while_others_connect) {
  const auto remote = connect(client.system, where);
  const auto keep_connecting = [&] {
    for (int i = 0; i < 10; ++i) connect(client.system, where);
  };
  std::array others{meanwhile(keep_connecting), meanwhile(keep_connecting), meanwhile(keep_connecting)};
  for (const auto& other : others)
    while (other.wait_for(0s) != std::future_status::ready) ASSERT_TRUE(client.hears_echo_from(remote));
}

TEST_P(any_link, finds_a_node_that_came_back_and_leaks_nothing) {
  const auto descriptors = open_descriptors();
  const auto threads = running_threads();
  for (int life = 0; life < 5; ++life) {
    const auto remote = connect(client.system, where);
    EXPECT_EQ(connect(client.system, where), remote);
    EXPECT_TRUE(client.hears_echo_from(remote));
    node.reset();
    EXPECT_TRUE(client.sees_down(remote, patience));
    node.emplace(keys).serve(where);
  }
  EXPECT_TRUE(comes_true([&] { return open_descriptors() <= descriptors && running_threads() <= threads; }));
}

TEST_P(any_link, outlives_another_that_breaks) {
  const auto remote = connect(client.system, where);
  {
    process other{keys};
    EXPECT_TRUE(other.reaches(where));
  }
  for (int i = 0; i < 20; ++i) ASSERT_TRUE(client.hears_echo_from(remote));
}

TEST_P(any_link, keeps_its_sockets_from_child_processes) {
  const int before = inheritable_descriptors();
  EXPECT_TRUE(client.reaches(node->serve()));
  EXPECT_EQ(inheritable_descriptors(), before);
}

TEST_P(any_link, turns_away_stray_clients) {
  const std::string empty_handshake = '\1' + std::string(31, '\0');
  const std::string huge_handshake = std::string{"\1\0\0\0\xff\xff\xff\xff", 8} + std::string(24, '\0');
  const std::string bad_tls_record = "\x16\3\1" + std::string(100, '\xff');
  for (const std::string& garbage : {std::string{"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"},
                                     std::string{"x"}, empty_handshake, huge_handshake, bad_tls_record}) {
    const descriptor stray = raw_client(where);
    say(stray, garbage);
    EXPECT_TRUE(gets_hung_up_on(stray));
  }
  EXPECT_TRUE(client.reaches(where));
}

TEST_P(any_link, serves_through_a_crowd_of_silent_clients) {
  std::vector<descriptor> crowd;
  while (crowd.size() < limits::max_waiting_clients + 50) crowd.push_back(raw_client(where));
  say(crowd.back(), "\x16\3\1"); // the start of a TLS record
  EXPECT_TRUE(client.reaches(where));
  EXPECT_TRUE(stays_idle());

  const auto is_kept = [](const descriptor& socket) {
    return !wait_for(socket.get(), POLLIN, clock::now() + 1ms);
  };
  EXPECT_LE(std::ranges::count_if(crowd, is_kept), limits::max_waiting_clients);
}

TEST_P(any_link, shuts_down_with_bytes_unsent_to_a_frozen_peer) {
  relay link{where};
  std::optional<process> sender{std::in_place, keys, false};
  caf::actor remote = connect(sender->system, link.where());
  link.freeze();
  caf::anon_send(std::exchange(remote, {}), bytes(more_than_sockets_hold));
  EXPECT_TRUE(comes_true(stays_idle));

  sender.reset(); // which would never return if it waited for the peer
}

TEST_P(any_link, says_that_nothing_is_listening) {
  const closed_port closed;
  EXPECT_THAT(client.complaint_about(closed.where),
              AllOf(HasSubstr(to_string(closed.where)), HasSubstr("nothing is listening")));
}

TEST_P(any_link, says_that_a_listener_is_not_a_node) {
  const raw_port web_server;
  auto attempt = meanwhile([&] { return client.complaint_about(web_server.where); });
  const descriptor visitor = web_server.next_client();
  say(visitor, "HTTP/1.1 400 Bad Request\r\n\r\n");
  EXPECT_THAT(attempt.get(), HasSubstr("not a dicegame node"));
}

TEST_P(any_link, says_that_a_listener_hung_up) {
  const raw_port rude;
  auto attempt = meanwhile([&] { return client.complaint_about(rude.where); });
  hear(rude.next_client());
  EXPECT_THAT(attempt.get(), HasSubstr("hung up without answering"));
}

TEST_P(any_link, says_that_only_one_end_uses_tls) {
  EXPECT_THAT(process{keys ? plain : with_tls()}.complaint_about(where),
              HasSubstr(keys ? "the node uses TLS and this end does not"
                             : "this end uses TLS and the node does not"));
}

TEST_P(any_link, reaches_children_over_socket_pairs) {
  const auto descriptors = open_descriptors();
  const int inheritable = inheritable_descriptors();
  for (int generation = 0; generation < 2; ++generation) {
    std::list<process> children;
    std::vector<caf::actor> players;
    for (int i = 0; i < 3; ++i) {
      const auto [ours, theirs] = socket_pair();
      process& child = children.emplace_back(plain);
      serve_on(child.system, child.echo, theirs);
      players.push_back(connect_over(client.system, ours));
    }
    for (const auto& player : players) EXPECT_TRUE(client.hears_echo_from(player, 1'000'000));
    EXPECT_EQ(inheritable_descriptors(), inheritable);
    children.clear();
    for (const auto& player : players) EXPECT_TRUE(client.sees_down(player, patience));
  }
  EXPECT_TRUE(comes_true([&] { return open_descriptors() <= descriptors; }));
}

TEST(net, never_replies_down_a_duplicate_connection) {
  process node{plain};
  process client{plain};
  const address where = node.serve();
  const auto remote = connect(client.system, where);
  const auto greeting = basp::client_handshake(client.system);
  const auto duplicate = [&] {
    descriptor socket = raw_client(where);
    say(socket, {greeting.data(), greeting.size()});
    EXPECT_FALSE(hear(socket).empty());
    EXPECT_TRUE(client.hears_echo_from(remote)); // by now the node has read the greeting
    return socket;
  };
  const descriptor lingering = duplicate();
  const descriptor closing = duplicate();
  ::shutdown(closing.get(), SHUT_WR); // left to itself, CAF now routes to the lingering one
  ASSERT_TRUE(gets_hung_up_on(closing));
  EXPECT_TRUE(client.hears_echo_from(remote));
}

// -- refusals --------------------------------------------------------------------------------------------

TEST(net, checks_the_keys_before_caf_sees_them) {
  EXPECT_THROW(one_worker_config{folders().scratch / "absent"}, bad_input);
}

TEST(net, says_that_a_port_is_in_use) {
  process node{plain};
  const raw_port taken;
  EXPECT_THAT(complaint<run_failure>([&] { node.serve(taken.where); }), HasSubstr("the port is in use"));
}

TEST(net, needs_tls_beyond_loopback) {
  process node{plain};
  const raw_port taken; // so that nothing would open even if the refusal were lost
  const address everywhere{"0.0.0.0", taken.where.port};
  EXPECT_THAT(complaint<bad_input>([&] { node.serve(everywhere); }),
              AllOf(HasSubstr("`dicegame keys DIR`"), HasSubstr("`--tls DIR`")));
}

TEST(net, knows_which_addresses_are_loopback) {
  const auto is_loopback = [](const char* numeric) {
    return resolve({numeric, 0}, a_while()).front().is_loopback();
  };
  for (const char* host : {"127.0.0.1", "127.8.9.10", "::1"}) EXPECT_TRUE(is_loopback(host)) << host;
  for (const char* host : {"0.0.0.0", "192.0.2.1", "::", "2001:db8::1"})
    EXPECT_FALSE(is_loopback(host)) << host;
}

TEST(net, says_that_a_host_is_unknown) {
  // No query can hold a label of over 63 characters, so the resolver refuses it without asking anyone.
  const address nowhere{std::string(64, 'x'), 1};
  EXPECT_THAT(process{plain}.complaint_about(nowhere), HasSubstr("unknown host \"" + nowhere.host));
}

TEST(net, says_that_another_caf_program_is_not_a_node) {
  caf::actor_system_config config;
  config.load<caf::io::middleman>();
  caf::actor_system other{config};
  const auto echo = other.spawn<echo_actor>();
  const auto port = caf::io::publish(echo, 0, any_port.host.c_str());
  EXPECT_THAT(process{plain}.complaint_about({any_port.host, *port}), HasSubstr("not a dicegame node"));
  caf::anon_send_exit(echo, caf::exit_reason::user_shutdown);
}

TEST(net, says_that_a_child_died_before_answering) {
  process parent{plain};
  const auto ends = socket_pair();
  ::close(ends[1]);
  EXPECT_THAT(complaint<run_failure>([&] { connect_over(parent.system, ends[0]); }),
              HasSubstr("ended before it answered"));
}

TEST(net, says_that_a_certificate_is_foreign) {
  process node{with_tls()};
  EXPECT_THAT(process{folders().foreign}.complaint_about(node.serve()), HasSubstr("another authority"));
}

/// Whether a TLS client that asks no questions, and shows the certificate in `keys`, gets a byte from CAF.
bool gets_in(const address& where, const tls_dir& keys) {
  const std::unique_ptr<SSL_CTX, void (*)(SSL_CTX*)> context{SSL_CTX_new(TLS_client_method()), SSL_CTX_free};
  if (keys) {
    SSL_CTX_use_certificate_file(context.get(), key_files{*keys}.certificate.c_str(), SSL_FILETYPE_PEM);
    SSL_CTX_use_PrivateKey_file(context.get(), key_files{*keys}.key.c_str(), SSL_FILETYPE_PEM);
  }
  const descriptor socket = raw_client(where);
  const std::unique_ptr<SSL, void (*)(SSL*)> session{SSL_new(context.get()), SSL_free};
  SSL_set_fd(session.get(), socket.get());
  const auto earlier_handler = std::signal(SIGPIPE, SIG_IGN);
  char first = 0;
  const bool heard = SSL_connect(session.get()) == 1 && SSL_read(session.get(), &first, 1) == 1;
  std::signal(SIGPIPE, earlier_handler);
  return heard;
}

TEST(net, admits_only_holders_of_its_own_certificate) {
  process node{with_tls()};
  const address where = node.serve();
  EXPECT_FALSE(gets_in(where, std::nullopt));
  EXPECT_FALSE(gets_in(where, folders().foreign));
  EXPECT_TRUE(gets_in(where, folders().ours));
}

TEST(net, survives_the_loss_of_its_key_files) {
  const scratch_folder scratch;
  fs::copy(folders().ours, scratch / "keys");
  process node{scratch / "keys"};
  process client{with_tls()};
  const address where = node.serve();
  fs::rename(scratch / "keys", scratch / "moved");
  EXPECT_THAT(client.complaint_about(where), HasSubstr("hung up"));
  EXPECT_THAT(node.complaint_about(client.serve()), HasSubstr("can no longer be read"));
  fs::rename(scratch / "moved", scratch / "keys");
  EXPECT_TRUE(client.reaches(where));
}

// -- deadlines -------------------------------------------------------------------------------------------

TEST(net, gives_up_on_silent_peers_without_holding_up_others) {
  process plain_end{plain};
  process tls_end{with_tls()};
  process node{with_tls()};
  const address where = node.serve();
  const raw_port silent_port;
  const auto ends = socket_pair();
  const descriptor silent_child{ends[1]};
  const descriptor silent_client = raw_client(where);
  const descriptor stalled_client = raw_client(where);
  say(stalled_client, "\x16\3\1");

  const stopwatch watch;
  std::array attempts{meanwhile([&] { return plain_end.complaint_about(silent_port.where); }),
                      meanwhile([&] { return tls_end.complaint_about(silent_port.where); }), meanwhile([&] {
                        return complaint<run_failure>([&] { connect_over(tls_end.system, ends[0]); });
                      })};
  EXPECT_TRUE(tls_end.reaches(where));

  for (auto& attempt : attempts) EXPECT_THAT(attempt.get(), HasSubstr("did not answer in time"));
  EXPECT_TRUE(gets_hung_up_on(silent_client));
  EXPECT_TRUE(gets_hung_up_on(stalled_client));
  EXPECT_LT(watch.cpu_seconds(), 1.0);
}

void lose_and_regain_a_frozen_node(const tls_dir& keys) {
  process node{keys};
  process client{keys};
  const address where = node.serve();
  relay link{where};
  const auto remote = connect(client.system, link.where());
  ASSERT_TRUE(client.hears_echo_from(remote));
  link.freeze();
  EXPECT_TRUE(client.sees_down(remote, patience));
  EXPECT_TRUE(client.reaches(where));
}

void keep_a_busy_node() {
  const flag released;
  process node{plain};
  process client{plain};
  node.system.spawn<hog_actor>(&released);
  client.system.spawn<hog_actor>(&released);
  const auto remote = connect(client.system, node.serve());
  EXPECT_FALSE(client.sees_down(remote, limits::longest_silence + 2 * limits::heartbeat_interval));
  released.raise();
  EXPECT_TRUE(client.hears_echo_from(remote));
}

TEST(net, tells_a_frozen_node_from_a_busy_one) {
  const stopwatch watch;
  std::array cases{meanwhile([] { lose_and_regain_a_frozen_node(plain); }),
                   meanwhile([] { lose_and_regain_a_frozen_node(with_tls()); }), meanwhile(keep_a_busy_node)};
  for (auto& one : cases) one.get();
  EXPECT_LT(watch.cpu_seconds(), 2.0);
}

} // namespace
} // namespace dicegame::net::test
