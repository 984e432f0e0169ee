#include "actors/net/basp.hpp"

#include <caf/io/basp_broker.hpp>
#include <caf/io/middleman.hpp>
#include <caf/io/network/default_multiplexer.hpp>
#include <caf/io/network/stream_impl.hpp>
#include <caf/io/scribe.hpp>
#include <caf/policy/tcp.hpp>
#include <caf/scoped_actor.hpp>
#include <caf/send.hpp>

#include <algorithm>
#include <atomic>
#include <set>
#include <string>

namespace dicegame::net::basp {
namespace {

namespace io = caf::io;
using io::network::rw_state;

/// The broker files what it publishes under a port, but reads it back only within the same message.
constexpr std::uint16_t no_port = 0;

/// Sends a CAF stream's bytes through CAF's TLS session or CAF's plain TCP.
struct tls_or_plain {
  std::unique_ptr<tls_session> tls;

  rw_state read_some(std::size_t& count, int socket, void* buffer, std::size_t size) const {
    return tls ? report(tls->read(buffer, size), count)
               : caf::policy::tcp::read_some(count, socket, buffer, size);
  }

  rw_state write_some(std::size_t& count, int socket, const void* buffer, std::size_t size) const {
    return tls ? report(tls->write(buffer, size), count)
               : caf::policy::tcp::write_some(count, socket, buffer, size);
  }

  bool must_read_more(int /*socket*/, std::size_t size) const { return tls && tls->holds(size); }

  static rw_state report(std::optional<std::size_t> moved, std::size_t& count) {
    count = moved.value_or(0);
    return moved ? rw_state::success : rw_state::failure;
  }
};

/// What the broker holds for one peer. CAF's own scribe for TLS is private to its module.
class connection final : public io::scribe {
public:
  connection(caf::actor_system& system, channel line)
      : scribe{unused_handle()}, stream_{*this,
                                         static_cast<io::network::default_multiplexer&>(
                                             system.middleman().backend()),
                                         std::move(line)} {}

  void configure_read(io::receive_policy::config policy) override {
    stream_.configure_read(policy);
    add_to_loop();
    // The broker dates a new connection to the start of time, and would drop it at the next heartbeat.
    note_sign_of_life();
  }

  // A client greets on every connection, and again, with a flag, on the one that it keeps. The broker makes a
  // route of each greeting, and so sends replies down connections that the client has already closed.
  // We let it hear only the flagged one.
  bool consume(caf::execution_unit* unit, const void* bytes, std::size_t size) override {
    io::basp::endpoint_context* const peer = broker_context();
    if (peer == nullptr || peer->cstate != io::basp::await_payload ||
        peer->hdr.operation != io::basp::message_type::client_handshake)
      return scribe::consume(unit, bytes, size);

    if (!peer->hdr.has(io::basp::header::select_connection_flag))
      peer->hdr.operation = io::basp::message_type::heartbeat;
    peer->hdr.flags = 0; // with the flag, the broker expects to have the route already
    const bool keep_reading = scribe::consume(unit, bytes, size);
    prefer_this_route();
    return keep_reading;
  }

  void ack_writes(bool enable) override { stream_.ack_writes(enable); }
  std::vector<char>& wr_buf() override { return stream_.wr_buf(); }
  std::vector<char>& rd_buf() override { return stream_.rd_buf(); }
  void flush() override { stream_.flush(this); }
  void add_to_loop() override { stream_.activate(this); }
  void remove_from_loop() override { stream_.passivate(); }
  void graceful_shutdown() override { detach(&stream_.backend(), false); }

  // CAF only reports these to callers that we do not have, and aborts on the port of a socket pair.
  std::string addr() const override { return {}; }
  std::uint16_t port() const override { return no_port; }

private:
  class byte_stream final : public io::network::stream_impl<tls_or_plain> {
  public:
    byte_stream(connection& owner, io::network::default_multiplexer& loop, channel line)
        : stream_impl{loop, line.socket.release(), tls_or_plain{std::move(line.tls)}}, owner_{owner} {}

    void handle_event(io::network::operation event) override {
      // The broker counts only whole messages, and a large one on a slow link would look like silence.
      if (event == io::network::operation::read) owner_.note_sign_of_life();
      stream_impl::handle_event(event);
      give_up_if_stuck();
    }

    void graceful_shutdown() override {
      stream_impl::graceful_shutdown();
      give_up_if_stuck();
    }

  private:
    // CAF closes a connection only when all is sent. A frozen peer would hold the socket, and with it the
    // shutdown of the actor system, for ever.
    void give_up_if_stuck() {
      if (state_.shutting_down && state_.writing && !is_ready(fd(), POLLOUT))
        io::network::shutdown_both(fd());
    }

    connection& owner_;
  };

  // CAF uses the socket's number, so a late "closed" for an old connection could end a new one.
  static io::connection_handle unused_handle() {
    static std::atomic<std::int64_t> last{0};
    return io::connection_handle::from_int(++last);
  }

  void detach_from(io::abstract_broker* owner) override {
    stream_.graceful_shutdown();
    scribe::detach_from(owner);
  }

  io::basp_broker& broker() { return static_cast<io::basp_broker&>(*parent()); }

  io::basp::endpoint_context* broker_context() {
    if (detached()) return nullptr;
    const auto entry = broker().ctx.find(hdl());
    return entry == broker().ctx.end() ? nullptr : &entry->second;
  }

  void note_sign_of_life() {
    if (auto* peer = broker_context()) peer->last_seen = broker().clock().now();
  }

  // Any older connection from the same peer is one that it has given up on.
  void prefer_this_route() {
    if (detached()) return;
    auto& routes = broker().instance.tbl();
    if (const auto peer = routes.lookup_direct(hdl())) routes.select_alternative(hdl(), peer);
  }

  byte_stream stream_;
};

io::scribe_ptr make_connection(caf::actor_system& system, channel line) {
  return caf::make_counted<connection>(system, std::move(line));
}

caf::actor broker_of(caf::actor_system& system) {
  return system.middleman().named_broker<io::basp_broker>(caf::atom("BASP"));
}

// The broker keeps an actor for every peer that it has ever met, which adds up on a node that runs for
// months.
void forget_departed_peers(caf::actor_system& system) {
  system.middleman().run_later([handle = broker_of(system)] {
    auto& broker = static_cast<io::basp_broker&>(*caf::actor_cast<caf::abstract_actor*>(handle));
    std::erase_if(broker.spawn_servers, [&broker](const auto& peer_and_actor) {
      if (broker.instance.tbl().lookup(peer_and_actor.first)) return false;
      caf::anon_send_exit(peer_and_actor.second, caf::exit_reason::kill);
      return true;
    });
  });
}

} // namespace

void serve(caf::actor_system& system, channel line, const caf::actor& published) {
  forget_departed_peers(system);
  caf::anon_send(broker_of(system), caf::publish_atom_v, make_connection(system, std::move(line)), no_port,
                 caf::actor_cast<caf::strong_actor_ptr>(published), std::set<std::string>{});
}

caf::expected<caf::actor> join(caf::actor_system& system, channel line, clock::time_point deadline) {
  forget_departed_peers(system);
  // CAF takes a time-out of zero to mean none.
  const auto left = std::max(std::chrono::ceil<std::chrono::milliseconds>(deadline - clock::now()),
                             std::chrono::milliseconds{1});
  caf::expected<caf::actor> result{caf::make_error(caf::sec::no_actor_published_at_port)};
  const caf::scoped_actor self{system, /*hide=*/true};
  self->request(broker_of(system), left, caf::connect_atom_v, make_connection(system, std::move(line)),
                no_port)
      .receive(
          [&](const caf::node_id&, const caf::strong_actor_ptr& published, const std::set<std::string>&) {
            if (published) result = caf::actor_cast<caf::actor>(published);
          },
          [&](caf::error& error) { result = std::move(error); });
  return result;
}

std::vector<char> client_handshake(caf::actor_system& system) {
  io::basp::header header{
      io::basp::message_type::client_handshake, 0, 0, 0, caf::invalid_actor_id, caf::invalid_actor_id};
  auto payload =
      caf::make_callback([node = system.node()](caf::serializer& sink) mutable { return sink(node); });
  std::vector<char> bytes;
  io::basp::instance::write(system.dummy_execution_unit(), bytes, header, &payload);
  return bytes;
}

} // namespace dicegame::net::basp
