#include "actors/remote/client.hpp"

#include "actors/remote/directory.hpp"
#include "actors/remote/wire.hpp"
#include "actors/runtime/actor.hpp"
#include "base/text.hpp"
#include "config/nodes/peer.hpp"
#include "games/match_measures.hpp"

#include <dicegame/error.hpp>

namespace dicegame::actors {
namespace {

bool is_tally_of(const tally& counts, const msg::assignment& asked) {
  const bool has_its_rows =
      asked.game->listed != listing::games || counts.rows.first_game == asked.games.first;
  return counts.games == asked.games.count && has_its_rows && could_be_of(*asked.game, counts);
}

class node_link final : public actor {
public:
  node_link(caf::actor_config& config, engine& host, caf::actor study, int number, std::string name)
      : actor(config, host), study_(std::move(study)), number_(number), name_(std::move(name)) {
    set_down_handler([this](const caf::down_msg& down) {
      if (down.source == node_) this->host().nodes().forget(name_, node_);
      if (down.source == node_ || down.source == tables_) lose("it stopped, froze or was cut off");
    });
  }

  caf::behavior make_behavior() override {
    connect();
    return {[this](msg::assignment& next) { pass_on(std::move(next)); },
            [this](const wire::frame& bytes) {
              if (node_ == nullptr || (tables_ != nullptr && sender() != tables_)) return;
              auto message = wire::unpack<msg::from_tables>(bytes);
              if (!message || !std::visit([this](auto& content) { return take(content); }, *message))
                lose("it sent something that the protocol does not allow");
            }};
  }

  void on_exit() override {
    hang_up();
    study_ = nullptr;
  }

private:
  void connect() {
    if (const caf::actor known = host().nodes().known(name_)) return open(known);
    in_background([&nodes = host().nodes(), name = name_] { return nodes.reach(name); },
                  [this](const node_directory::attempt& tried) {
                    tried.node != nullptr ? open(tried.node) : lose(tried.failure);
                  });
  }

  void open(const caf::actor& node) {
    node_ = node;
    monitor(node_);
    send(node_, wire::pack<msg::to_node>(msg::open_tables{}));
  }

  void pass_on(msg::assignment next) {
    if (tables_ == nullptr) return; // the study is about to hear that this range is lost
    if (next.game != written_match_) match_text_ = config::write_match(*(written_match_ = next.game));
    send(tables_, wire::pack(msg::order{next.ticket, next.table, next.game->id, match_text_, next.games,
                                        next.lanes, next.game->listed}));
    out_[next.ticket] = std::move(next);
  }

  // Each `take` returns false for a message that no sound node would send.

  bool take(msg::node_joined news) {
    if (tables_ != nullptr || news.tables < 1 || news.tables > limits::threads) return false;
    tables_ = sender();
    monitor(tables_);
    is_reported_lost_ = false;
    ++fruitless_;
    send(study_, msg::node_joined{number_, news.tables});
    return true;
  }

  bool take(msg::range_played& answer) {
    const auto asked = out_.extract(answer.ticket);
    if (!asked) return true; // for an earlier connection
    const bool is_void = answer.counts.games == 0 && forfeited_.contains(asked.mapped().game->id);
    if (!is_void && !(is_tally_of(answer.counts, asked.mapped()) && answer.seconds >= 0)) return false;
    fruitless_ = 0;
    send(study_, std::move(answer));
    return true;
  }

  bool take(msg::forfeited& news) {
    forfeited_.insert(news.match);
    send(study_, std::move(news));
    return true;
  }

  bool take(const msg::rules_failed& news) { throw rules_failure{news.fault}; }

  bool take(const msg::range_refused& answer) {
    out_.erase(answer.ticket);
    send(study_, msg::range_refused{answer.ticket, printable(answer.why)});
    return true;
  }

  void lose(const std::string& why) {
    hang_up();
    if (!std::exchange(is_reported_lost_, true)) send(study_, msg::node_lost{number_, why});
    if (fruitless_ < limits::fruitless_reconnections) after(limits::reconnect_pause, [this] { connect(); });
  }

  void hang_up() {
    out_.clear();
    if (node_ != nullptr) demonitor(std::exchange(node_, nullptr));
    send_exit(std::exchange(tables_, nullptr), caf::exit_reason::user_shutdown);
  }

  caf::actor study_;
  int number_;
  std::string name_;
  caf::actor node_;
  caf::actor tables_;
  std::map<std::uint64_t, msg::assignment> out_; // by ticket
  std::set<std::uint64_t> forfeited_;
  std::shared_ptr<const match> written_match_;
  std::string match_text_;
  int fruitless_ = 0;
  bool is_reported_lost_ = false;
};

} // namespace

caf::actor spawn_node_link(engine& host, const caf::actor& study, int number, const std::string& node) {
  return host.system().spawn<node_link>(host, study, number, node);
}

} // namespace dicegame::actors
