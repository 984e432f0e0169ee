// libmicrohttpd runs in a loop of ours, so that every call to it is on one thread. A request that waits is a
// suspended connection, which costs neither a thread nor any time.
#include "live/http/server.hpp"

#include "base/limits.hpp"
#include "system/net/tcp.hpp"

#include <arpa/inet.h>
#include <dicegame/error.hpp>
#include <ifaddrs.h>
#include <microhttpd.h>
#include <net/if.h>
#include <sys/eventfd.h>
#include <sys/resource.h>

#include <thread>

namespace dicegame::http {
namespace {

// Guests prove themselves by a header, and no other site may send one, frame the page, or learn its address.
constexpr std::pair<const char*, const char*> headers_of_every_response[] = {
    {"Cache-Control", "no-store"},
    {"Referrer-Policy", "no-referrer"},
    {"X-Content-Type-Options", "nosniff"},
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; "
     "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"}};

template <class Bytes>
std::string bytes_of(const Bytes& item) {
  return {reinterpret_cast<const char*>(&item), sizeof item};
}

std::string client_of(MHD_Connection* connection) {
  const sockaddr* const from =
      MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
  return from->sa_family == AF_INET ? bytes_of(reinterpret_cast<const sockaddr_in*>(from)->sin_addr)
                                    : bytes_of(reinterpret_cast<const sockaddr_in6*>(from)->sin6_addr);
}

request head_of(MHD_Connection* connection, const char* path, const char* method) {
  request asked{.method = method, .path = path, .client = client_of(connection)};
  const auto keep = [](void* query, MHD_ValueKind, const char* key, std::size_t key_size, const char* text,
                       std::size_t text_size) {
    static_cast<decltype(asked.query)*>(query)->emplace(std::string_view{key, key_size},
                                                        std::string_view{text, text_size});
    return MHD_YES;
  };
  MHD_get_connection_values_n(connection, MHD_GET_ARGUMENT_KIND, keep, &asked.query);
  constexpr std::string_view scheme = "Bearer ";
  const char* const proof = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Authorization");
  if (proof != nullptr && std::string_view{proof}.starts_with(scheme)) asked.bearer = proof + scheme.size();
  return asked;
}

MHD_Result send_response(MHD_Connection* connection, response& answer) {
  const std::unique_ptr<MHD_Response, decltype(&MHD_destroy_response)> made{
      MHD_create_response_from_buffer(answer.body.size(), answer.body.data(), MHD_RESPMEM_MUST_COPY),
      MHD_destroy_response};
  if (made == nullptr) return MHD_NO;
  MHD_add_response_header(made.get(), "Content-Type", answer.type);
  for (const auto& [name, text] : headers_of_every_response) MHD_add_response_header(made.get(), name, text);
  return MHD_queue_response(connection, answer.status, made.get());
}

/// The first address at which other machines could reach this one.
std::string own_address() {
  ifaddrs* first = nullptr;
  getifaddrs(&first);
  const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> owned{first, freeifaddrs};
  for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
    if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET ||
        (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING)
      continue;
    std::array<char, INET_ADDRSTRLEN> text{};
    return inet_ntop(AF_INET, &reinterpret_cast<sockaddr_in*>(each->ifa_addr)->sin_addr, text.data(),
                     text.size());
  }
  return "127.0.0.1";
}

void make_room_for_connections() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::clamp<rlim_t>(rlim_t{2} * limits::connections, files.rlim_cur, files.rlim_max);
  setrlimit(RLIMIT_NOFILE, &files);
}

} // namespace

/// A request, from its head until it is answered.
struct exchange {
  request asked;
  std::optional<response> answer = {};
};

bell::bell() : event_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  if (!event_) throw run_failure{"cannot serve: " + last_system_error()};
}

void bell::ring() const {
  eventfd_write(event_.get(), 1);
}

void bell::clear() const {
  eventfd_t rings = 0;
  eventfd_read(event_.get(), &rings);
}

class server::daemon {
public:
  daemon(const address& where, std::shared_ptr<const bell> news, std::function<reply(const request&)> handle)
      : news_(std::move(news)), handle_(std::move(handle)) {
    const std::vector<net::endpoint> endpoints =
        net::resolve(where, net::clock::now() + limits::connect_deadline);
    descriptor port = net::open_port(where, endpoints);
    is_on_loopback = endpoints.front().is_loopback();
    reached_at = {endpoints.front().is_wildcard() ? own_address() : where.host, net::port_of(port)};
    make_room_for_connections();
    // clang-format off
    running_.reset(MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, nullptr, nullptr, on_request, this,
        MHD_OPTION_LISTEN_SOCKET, port.release(),
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, this,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, this,
        MHD_OPTION_CONNECTION_LIMIT, limits::connections,
        MHD_OPTION_PER_IP_CONNECTION_LIMIT, limits::connections_of_address,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, limits::request_head_bytes,
        MHD_OPTION_END));
    // clang-format on
    if (running_ == nullptr) throw run_failure{"cannot serve: " + last_system_error()};
    serving_ = std::jthread{[this](const std::stop_token& stop) { serve(stop); }};
  }

  address reached_at;
  bool is_on_loopback = false;

private:
  struct waiting_request {
    MHD_Connection* connection;
    exchange* open;
    later try_again;
    net::clock::time_point due;
  };

  void serve(const std::stop_token& stop) {
    const std::stop_callback wake{stop, [this] { news_->ring(); }};
    const int sockets = MHD_get_daemon_info(running_.get(), MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    while (!stop.stop_requested()) {
      constexpr MHD_UNSIGNED_LONG_LONG longest_sleep = 250; // milliseconds, by which a deadline may be late
      MHD_UNSIGNED_LONG_LONG sleep = longest_sleep;
      MHD_get_timeout(running_.get(), &sleep);
      std::array watched{pollfd{sockets, POLLIN}, pollfd{news_->get(), POLLIN}};
      poll(watched.data(), watched.size(), static_cast<int>(std::min(sleep, longest_sleep)));
      news_->clear();
      MHD_run(running_.get());
      answer_waiting(net::clock::now());
      hang_up_on_slow_clients();
    }
    answer_waiting(net::clock::time_point::max());
    // A suspended connection must not be left to MHD_stop_daemon, and a guest may just have asked again.
    for (const waiting_request& each : waiting_) MHD_resume_connection(each.connection);
  }

  void answer_waiting(net::clock::time_point now) {
    const auto answered = std::erase_if(waiting_, [&](const waiting_request& each) {
      each.open->answer = each.try_again(now >= each.due);
      if (each.open->answer) MHD_resume_connection(each.connection);
      return each.open->answer.has_value();
    });
    if (answered > 0) MHD_run(running_.get());
  }

  /// The library's own timeout starts again with each byte, so a client could outlast it for ever.
  void hang_up_on_slow_clients() {
    std::erase_if(deadlines_, [now = net::clock::now()](const auto& each) {
      if (now < each.second) return false;
      shutdown(MHD_get_connection_info(each.first, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd, SHUT_RDWR);
      return true;
    });
  }

  MHD_Result answer(MHD_Connection* connection, exchange& open) {
    if (open.answer) return send_response(connection, *open.answer);
    reply given = handle_(open.asked);
    if (auto* const now = std::get_if<response>(&given)) return send_response(connection, *now);
    waiting_.push_back(
        {connection, &open, std::get<later>(std::move(given)), net::clock::now() + limits::long_poll});
    MHD_suspend_connection(connection);
    return MHD_YES;
  }

  /// It is called for the head, for each part of the body, after the body, and again after a wait.
  static MHD_Result on_request(void* self, MHD_Connection* connection, const char* path, const char* method,
                               const char* /*version*/, const char* part, std::size_t* part_size,
                               void** kept) try {
    if (*kept == nullptr) {
      *kept = new exchange{head_of(connection, path, method)};
      return MHD_YES;
    }
    exchange& open = *static_cast<exchange*>(*kept);
    if (*part_size == 0) return static_cast<daemon*>(self)->answer(connection, open);
    open.asked.body.append(part, std::exchange(*part_size, 0));
    return open.asked.body.size() <= limits::request_body_bytes ? MHD_YES : MHD_NO;
  } catch (const std::exception&) {
    return MHD_NO; // one request must not end everyone's games
  }

  static void on_completed(void* self, MHD_Connection* connection, void** kept,
                           MHD_RequestTerminationCode /*why*/) {
    delete static_cast<exchange*>(*kept);
    on_connection(self, connection, nullptr, MHD_CONNECTION_NOTIFY_STARTED);
  }

  static void on_connection(void* self, MHD_Connection* connection, void** /*kept*/,
                            MHD_ConnectionNotificationCode what) {
    auto& deadlines = static_cast<daemon*>(self)->deadlines_;
    if (what == MHD_CONNECTION_NOTIFY_STARTED)
      deadlines[connection] = net::clock::now() + limits::http_exchange;
    else
      deadlines.erase(connection);
  }

  std::shared_ptr<const bell> news_;
  std::function<reply(const request&)> handle_;
  std::vector<waiting_request> waiting_;
  std::map<MHD_Connection*, net::clock::time_point> deadlines_;
  std::unique_ptr<MHD_Daemon, decltype(&MHD_stop_daemon)> running_{nullptr, MHD_stop_daemon};
  std::jthread serving_;
};

server::server(const address& where, std::shared_ptr<const bell> news,
               std::function<reply(const request&)> handle)
    : daemon_(std::make_unique<daemon>(where, std::move(news), std::move(handle))) {}

server::~server() = default;

const address& server::reached_at() const {
  return daemon_->reached_at;
}

bool server::is_on_loopback() const {
  return daemon_->is_on_loopback;
}

} // namespace dicegame::http
