#include "actors/remote/hosts.hpp"
#include "actors/table.hpp"

#include <dicegame/error.hpp>

namespace dicegame::actors {
namespace {

class table_host final : public actor {
public:
  table_host(caf::actor_config& config, const node_context& node, caf::actor peer)
      : actor(config, node.host), node_(node), peer_(std::move(peer)) {
    set_down_handler([this](const caf::down_msg&) { quit(); });
  }

  caf::behavior make_behavior() override {
    monitor(peer_);
    const auto tell_peer = [self = address(), peer = peer_.address()](const msg::from_tables& news) {
      send_from_afar(self, peer, wire::pack(news));
    };
    const alarms raised{[tell_peer](std::uint64_t id, const forfeit& why) {
                          tell_peer(msg::forfeited{id, why});
                        },
                        [tell_peer](const rules_fault& fault) { tell_peer(msg::rules_failed{fault}); }};
    for (int i = 0; i < host().threads(); ++i)
      monitor(tables_.emplace_back(spawn_table(host(), node_.cached, handle(), raised)));
    report(msg::node_joined{0, host().threads()});
    return {[this](const wire::frame& bytes) { on_order(bytes); },
            [this](msg::range_played& answer) { report(std::move(answer)); },
            [this](msg::forfeited& news) { report(std::move(news)); }};
  }

  void on_exit() override {
    for (const caf::actor& table : std::exchange(tables_, {}))
      send_exit(table, caf::exit_reason::user_shutdown);
    peer_ = nullptr;
  }

private:
  void on_order(const wire::frame& bytes) {
    const auto order = wire::unpack<msg::order>(bytes);
    if (!order || order->table < 0 || order->table >= std::ssize(tables_)) return quit();
    try {
      read_match(*order);
      if (order->games.count == 0 || order->games.first >= game_->games ||
          order->games.count > game_->games - order->games.first)
        throw bad_input{"the match has no such games"};
      if (order->listed == listing::games && order->games.count > limits::listed_games_in_range)
        throw bad_input{"that is too many games to list at once"};
      const std::size_t lanes = lanes_for(*game_, std::clamp<std::uint64_t>(order->lanes, 1, limits::batch));
      send(tables_[order->table], msg::assignment{order->ticket, order->table, game_, order->games, lanes});
    } catch (const rules_stopped& problem) {
      report(msg::rules_failed{problem.fault});
      actor::on_exception(); // which stops the node
    } catch (const bad_input& why) {
      report(msg::range_refused{order->ticket, why.what()});
    }
  }

  void read_match(const msg::order& order) {
    if (game_ != nullptr && game_->id == order.match_id && match_text_ == order.match &&
        game_->listed == order.listed)
      return;
    match game = node_.reader.read_match(order.match);
    game.id = order.match_id;
    game.listed = order.listed;
    game_ = std::make_shared<const match>(std::move(game));
    match_text_ = order.match;
  }

  void report(const msg::from_tables& news) { send(peer_, wire::pack(news)); }

  node_context node_;
  caf::actor peer_;
  std::vector<caf::actor> tables_;
  std::shared_ptr<const match> game_; // the last that was read
  std::string match_text_;
};

} // namespace

caf::actor spawn_table_host(const node_context& node, const caf::actor& peer) {
  return node.host.system().spawn<table_host>(node, peer);
}

} // namespace dicegame::actors
