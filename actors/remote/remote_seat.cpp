#include "actors/remote/client.hpp"

#include "actors/each_game.hpp"
#include "actors/net/network.hpp"
#include "actors/player.hpp"
#include "actors/remote/directory.hpp"
#include "actors/remote/wire.hpp"
#include "actors/runtime/variants.hpp"
#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "config/nodes/peer.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

namespace dicegame::actors {
namespace {

msg::open_seat request_for(const seat_setup& seat, wire::frame briefing) {
  const match& game = seat.game();
  msg::open_seat request{config::write_seat(game, seat.player),
                         game.players.size(),
                         seat.player,
                         seat.key,
                         seat.table->lanes,
                         std::move(briefing),
                         game.order == seating::mirror};
  if (!seat.plays().is_human()) return request;
  request.names = game.names();
  request.showing = seat.table->watching->showing;
  request.humans_here = game.seats_of(
      [&](const player_settings& other) { return other.is_human() && other.node == seat.plays().node; });
  return request;
}

wire::frame briefing_for(const seat_setup& seat) {
  return std::visit([&](const auto& rules) { return brief(rules, seat); }, seat.game().rules);
}

struct connected_child {
  std::shared_ptr<child> process;
  caf::actor node;
};

connected_child start_connected_child(engine& host) {
  const std::shared_ptr<child> started = host.children().start_child();
  return {started, net::connect_over(host.system(), started->socket.release())};
}

class remote_seat final : public player_actor {
public:
  remote_seat(caf::actor_config& config, seat_setup seat) : player_actor(config, std::move(seat)) {
    set_down_handler([this](const caf::down_msg& down) {
      if (down.source == (seat_host_ != nullptr ? seat_host_ : node_)) on_lost();
    });
  }

  caf::behavior make_behavior() override {
    return caf::message_handler{[this](msg::begin) {
                                  meet_referee();
                                  seat().plays().is_solved() ? solve_and_connect() : connect();
                                },
                                [this](const wire::frame& bytes) { on_answer(bytes); }}
        .or_else(on_any<msg::to_player>([this](const msg::to_player& question) {
          // Only `finish` comes before it is seated. It waits, in case the seating fails.
          if (seat_host_ == nullptr)
            early_ = question;
          else
            send(seat_host_, wire::pack(question));
        }));
  }

  void on_exit() override {
    if (node_ != nullptr) demonitor(node_);
    node_ = seat_host_ = nullptr;
    child_.reset();
    player_actor::on_exit();
  }

private:
  void solve_and_connect() {
    in_background([seat = seat()] { return briefing_for(seat); },
                  [this](wire::frame briefing) {
                    briefing_ = std::move(briefing);
                    connect();
                  });
  }

  void connect() {
    if (seat().plays().isolate) return connect_to_child();
    if (const caf::actor known = host().nodes().known(node_name())) return ask_for_seat(known);
    may_try_again_ = false;
    in_background([&nodes = host().nodes(), name = node_name()] { return nodes.reach(name); },
                  [this](const node_directory::attempt& tried) {
                    if (tried.node == nullptr) throw foul{tried.failure};
                    ask_for_seat(tried.node);
                  });
  }

  // A child that does not come up has yet to run its player's code, so that is no foul.
  void connect_to_child() {
    in_background([&host = host()] { return start_connected_child(host); },
                  [this](const connected_child& started) {
                    child_ = started.process;
                    ask_for_seat(started.node);
                  });
  }

  // A node that is only busy may take long. Heartbeats tell of one that is lost, and it keeps its players'
  // clocks.
  void ask_for_seat(const caf::actor& node) {
    node_ = node;
    monitor(node_);
    send(node_, wire::pack<msg::to_node>(request_for(seat(), briefing_)));
  }

  void on_answer(const wire::frame& bytes) {
    auto answer = wire::unpack<msg::from_player>(bytes);
    if (auto* failure = answer ? std::get_if<msg::failed>(&*answer) : nullptr) {
      failure->why.player = number();
      throw forfeit{failure->why};
    }
    if (auto* failure = answer ? std::get_if<msg::rules_failed>(&*answer) : nullptr)
      blame_rules(failure->fault);
    if (!answer || std::holds_alternative<msg::ready>(*answer) != (seat_host_ == nullptr))
      throw foul{fmt::format("{} sent something that the protocol does not allow", place())};
    if (seat_host_ == nullptr) monitor(seat_host_ = sender());
    if (early_) send(seat_host_, wire::pack(*std::exchange(early_, std::nullopt)));
    if (std::holds_alternative<msg::finished>(*answer)) quit();
    std::visit(overloaded{[](msg::failed&) {}, [](msg::rules_failed&) {},
                          [this](auto& content) { content.player = number(); }},
               *answer);
    std::visit([this](auto& content) { this->answer(std::move(content)); }, *answer);
  }

  [[noreturn]] void blame_rules(rules_fault fault) const {
    // A player must not escape its forfeit by blaming rules that are built in.
    if (!facts_of(seat().game().rules).is_custom) throw foul{fault.cause, {fault.position}};
    fault.match = seat().game().id;
    throw rules_failure{fault};
  }

  void on_lost() {
    if (child_ != nullptr)
      return in_background([dead = child_] { return dead->cause_of_death(); },
                           [](const foul& cause) { throw foul{cause}; });
    // The connection may have died before this match, and the node may be back.
    if (seat_host_ == nullptr) host().nodes().forget(node_name(), node_);
    if (seat_host_ == nullptr && may_try_again_) return connect();
    if (host().has_just_woken())
      throw run_failure{fmt::format("this run was suspended, and lost its connection to the node {}; no one "
                                    "forfeits, so run it again",
                                    printable(node_name()))};
    throw foul{fmt::format("{} stopped, froze or was cut off", place())};
  }

  const std::string& node_name() const { return seat().plays().node; }
  std::string place() const { return node_name().empty() ? "its process" : "its node " + node_name(); }

  wire::frame briefing_;
  caf::actor node_;
  caf::actor seat_host_; // beside the player, once it is seated
  std::optional<msg::to_player> early_;
  std::shared_ptr<child> child_;
  bool may_try_again_ = true;
};

} // namespace

caf::actor spawn_remote_seat(const seat_setup& seat) {
  return spawn_on<remote_seat>(seat.table->host, seat);
}

} // namespace dicegame::actors
