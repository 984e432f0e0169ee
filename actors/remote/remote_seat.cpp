#include "actors/remote/remote_seat.hpp"

#include "actors/net/network.hpp"
#include "actors/remote/directory.hpp"
#include "actors/remote/nursery.hpp"
#include "actors/remote/wire.hpp"
#include "actors/runtime/variants.hpp"
#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "config/peer.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

namespace dicegame::actors {
namespace {

wire::open_seat request_for(const seat_setup& seat) {
  const match& game = seat.game();
  wire::open_seat request{config::write_seat(game, seat.player), game.players.size(), seat.player, seat.key,
                          seat.table->lanes};
  if (seat.solved != nullptr) request.solved = seat.solved->moves();
  if (!seat.plays().is_human()) return request;
  request.names = game.names();
  request.showing = seat.table->watching->showing;
  for (std::size_t i = 0; i < game.players.size(); ++i)
    if (const contender& other = *game.players[i].plays; other.is_human() && other.node == seat.plays().node)
      request.humans_here |= 1U << i;
  return request;
}

/// What the referee's own checks do not cover.
bool is_possible(const msg::from_player& answer) {
  return std::visit(
      overloaded{[](const msg::race_scores& given) { return std::ranges::count(given.throws, 0) == 0; },
                 [](const msg::pig_moves& given) {
                   return given.moves.empty() || std::ranges::max(given.moves) <= pig::move::hold;
                 },
                 [](const msg::pig_chances& given) {
                   return std::ranges::all_of(given.chances,
                                              [](double chance) { return chance >= 0 && chance <= 1; });
                 },
                 [](const auto&) { return true; }},
      answer);
}

class remote_seat final : public actor {
public:
  remote_seat(caf::actor_config& config, seat_setup seat)
      : actor(config, seat.table->host), seat_(std::move(seat)) {
    set_down_handler([this](const caf::down_msg& down) {
      if (down.source == (usher_ != nullptr ? usher_ : node_)) on_lost();
    });
  }

  caf::behavior make_behavior() override {
    return caf::message_handler{[this](msg::begin) {
                                  referee_ = sender();
                                  connect();
                                },
                                [this](const wire::frame& bytes) { on_answer(bytes); }}
        .or_else(on_any<msg::to_player>([this](const msg::to_player& question) {
          // Only `finish` comes before it is seated. It waits, in case the seating fails.
          if (usher_ == nullptr)
            early_ = question;
          else
            send(usher_, wire::pack(question));
        }));
  }

  void on_exit() override {
    if (node_ != nullptr) demonitor(node_);
    referee_ = node_ = usher_ = nullptr;
    child_.reset();
  }

private:
  void connect() {
    if (!seat_.plays().isolate)
      if (const caf::actor known = known_node(host(), node_name())) return ask_for_seat(known);
    may_try_again_ = false;
    in_background([this, &host = host(), name = node_name()]() -> std::function<void()> {
      const std::shared_ptr<child> started = name.empty() ? host.children().start_child() : nullptr;
      try {
        if (!name.empty()) return [this, node = reach_node(host, name)] { ask_for_seat(node); };
        return [this, started, node = net::connect_over(host.system(), started->socket.release())] {
          child_ = started;
          ask_for_seat(node);
        };
      } catch (const run_failure& cause) {
        throw foul{cause.what()};
      }
    });
  }

  // A node that is only busy may take long. Heartbeats tell of one that is lost, and it keeps its players'
  // clocks.
  void ask_for_seat(const caf::actor& node) {
    node_ = node;
    monitor(node_);
    send(node_, wire::pack<wire::to_node>(request_for(seat_)));
  }

  void on_answer(const wire::frame& bytes) {
    auto answer = wire::unpack<msg::from_player>(bytes);
    if (const auto* failure = answer ? std::get_if<msg::failed>(&*answer) : nullptr)
      throw foul{failure->why.cause, failure->why.question, failure->why.standard_error};
    if (!answer || !is_possible(*answer) ||
        std::holds_alternative<msg::ready>(*answer) != (usher_ == nullptr))
      throw foul{fmt::format("{} sent something that the protocol does not allow", place())};
    if (usher_ == nullptr) monitor(usher_ = sender());
    if (early_) send(usher_, wire::pack(*std::exchange(early_, std::nullopt)));
    if (std::holds_alternative<msg::finished>(*answer)) quit();
    std::visit(overloaded{[](msg::failed&) {}, [this](auto& content) { content.player = seat_.player; }},
               *answer);
    send_any(*this, referee_, std::move(*answer));
  }

  void on_lost() {
    if (child_ != nullptr)
      return in_background([dead = child_]() -> std::function<void()> { throw dead->cause_of_death(); });
    // The connection may have died before this match, and the node may be back.
    if (usher_ == nullptr) forget_node(host(), node_name(), node_);
    if (usher_ == nullptr && may_try_again_) return connect();
    if (host().has_just_woken())
      throw run_failure{fmt::format("this run was suspended, and lost its connection to the node {}; no one "
                                    "forfeits, so run it again",
                                    printable(node_name()))};
    throw foul{fmt::format("{} stopped, froze or was cut off", place())};
  }

  void on_exception() override {
    try {
      throw;
    } catch (const foul& caught) {
      send(referee_, msg::failed{{seat_.player, caught.what(), caught.question, caught.standard_error}});
    } catch (...) {
      actor::on_exception();
    }
  }

  const std::string& node_name() const { return seat_.plays().node; }
  std::string place() const { return node_name().empty() ? "its process" : "its node " + node_name(); }

  seat_setup seat_;
  caf::actor referee_;
  caf::actor node_;
  caf::actor usher_; // beside the player, once it is seated
  std::optional<msg::to_player> early_;
  std::shared_ptr<child> child_;
  bool may_try_again_ = true;
};

} // namespace

caf::actor spawn_remote_seat(const seat_setup& seat) {
  return spawn_on<remote_seat>(seat.table->host, seat);
}

} // namespace dicegame::actors
