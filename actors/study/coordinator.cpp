#include "actors/study/coordinator.hpp"

#include "actors/remote/client.hpp"
#include "actors/runtime/actor.hpp"
#include "actors/study/range_dealer.hpp"
#include "actors/table.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

namespace dicegame::actors {
namespace {

constexpr std::size_t fewest_ranges_out = 2; // so that a table never waits for its next
constexpr std::size_t most_ranges_out = 64;
constexpr double seconds_out_at_node = 0.15; // hides the network's delay

/// Whether `--game-number` would put the same question again. A best response puts questions of its own,
/// which are from no real game.
bool can_be_replayed(const match& game, std::optional<std::uint64_t> number) {
  return number && *number < game.games && !game.has_memory() &&
         !game.has([](const player_settings& plays) { return plays.is(detail::form::best_response); });
}

/// Hands out ranges, and adds up tallies.
class coordinator final : public actor {
public:
  coordinator(caf::actor_config& config, study_setup setup, std::shared_ptr<study_board> board)
      : actor(config, setup.host), study_(std::move(setup)), board_(std::move(board)),
        dealer_(
            {study_.played.match_at, study_.first_match, study_.end_match, study_.batch, study_.threads == 0},
            board_->accounts) {}

  caf::behavior make_behavior() override {
    open_tables();
    return {[this](msg::range_played& answer) { on_played(answer); },
            [this](msg::forfeited& news) { on_forfeit(news); },
            [this](const msg::node_joined& news) { on_joined(news); },
            [this](const msg::node_lost& news) { on_lost(news); },
            [this](const msg::range_refused& answer) { on_refused(answer); },
            [this](msg::closed) {
              if (--still_open_ == 0) end_study();
            }};
  }

  void on_exit() override {
    for (auto& [id, each] : std::exchange(tables_, {})) send_exit(each.post, caf::exit_reason::user_shutdown);
    for (const caf::actor& link : std::exchange(links_, {})) send_exit(link, caf::exit_reason::user_shutdown);
  }

private:
  using table_id = range_dealer::table_id;

  struct table_state {
    caf::actor post; // the table, or the link to its node
    std::size_t ranges_out = 0;
    std::size_t ranges_wanted = fewest_ranges_out;
  };

  struct ticket {
    table_id table;
    range_dealer::dealt_range dealt;
  };

  void open_tables() {
    const alarms raised{
        [board = board_](std::uint64_t id, const forfeit& why) { board->accounts.add_forfeit(id, why); }};
    for (int number = 0; number < host().threads(); ++number)
      tables_[{range_dealer::here, number}].post = spawn_table(host(), study_.cached, handle(), raised);

    std::vector<node_work> work{{.node = "local", .threads = study_.threads}};
    for (const auto& node : study_.nodes) {
      work.push_back({to_string(node)});
      links_.push_back(spawn_node_link(host(), handle(), static_cast<int>(links_.size()), to_string(node)));
    }
    joining_ = links_.size();
    if (joining_ > 0)
      after(limits::wait_for_all_nodes, [this] {
        is_patient_ = false;
        deal();
      });
    {
      const std::lock_guard lock{board_->mutex};
      board_->work = std::move(work);
    }
    deal();
  }

  // One range to each table in turn, so that none gets two before another has one.
  void deal() {
    if (is_closing_ || (joining_ > 0 && is_patient_)) return;
    for (bool dealt = true; std::exchange(dealt, false);)
      for (auto& [id, each] : tables_) dealt |= deal_one(id, each);
    if (!tickets_.empty()) return;
    if (dealer_.is_done()) return close_tables();
    if (joining_ > 0) return;
    after(limits::wait_for_any_node, [this, last_ticket = next_ticket_] {
      if (next_ticket_ == last_ticket && !is_closing_)
        throw run_failure{fmt::format(
            "no one is left to play: {}; see to the nodes, or use --threads above 0", last_trouble_)};
    });
  }

  bool deal_one(table_id id, table_state& table) {
    if (table.ranges_out >= table.ranges_wanted) return false;
    const std::optional<range_dealer::dealt_range> dealt = dealer_.next(id, tables_.size());
    if (!dealt) return false;
    ++table.ranges_out;
    tickets_[next_ticket_] = {id, *dealt};
    send(table.post, msg::assignment{next_ticket_++, id.number, dealt->game, dealt->games, dealt->lanes});
    return true;
  }

  /// Nothing for an answer that comes after its range was given to another table.
  std::optional<ticket> redeem(std::uint64_t number) {
    auto found = tickets_.extract(number);
    if (!found) return std::nullopt;
    --tables_.at(found.mapped().table).ranges_out;
    return std::move(found.mapped());
  }

  void on_played(msg::range_played& answer) {
    const std::optional<ticket> was = redeem(answer.ticket);
    if (!was) return;
    const range_dealer::dealt_range& dealt = was->dealt;
    const bool was_forfeited = answer.counts.games != dealt.games.count;
    if (!was_forfeited) {
      for (const game_rows& rows : board_->accounts.add(*dealt.game, dealt.games, std::move(answer.counts)))
        study_.on_rows(*dealt.game, rows);
      note_work(was->table.node, [&](node_work& work) { work.games += dealt.games.count, ++work.ranges; });
    }
    dealer_.played(dealt, answer.seconds);

    table_state& table = tables_.at(was->table);
    if (was->table.node != range_dealer::here)
      table.ranges_wanted = std::min<double>(
          fewest_ranges_out + seconds_out_at_node / std::max(answer.seconds, 1e-6), most_ranges_out);
    while (deal_one(was->table, table)) {
    }
    const bool others_may_wait = dealt.game->until_clear || dealt.game->listed == listing::games;
    if (table.ranges_out == 0 || dealt.games.end() == dealt.game->games || others_may_wait) deal();
  }

  void on_forfeit(msg::forfeited& news) {
    if (news.match >= study_.played.matches || news.why.player < 0 ||
        news.why.player >= std::ssize(study_.played.match_at(news.match).players))
      throw run_failure{"a node reported a forfeit by a player that does not exist; restart the nodes"};
    if (can_be_replayed(study_.played.match_at(news.match), news.why.question_game))
      news.why.replay_game = news.why.question_game;
    board_->accounts.add_forfeit(news.match, std::move(news.why));
    dealer_.drop(news.match);
  }

  void on_refused(const msg::range_refused& answer) {
    const std::optional<ticket> was = redeem(answer.ticket);
    if (!was) return;
    dealer_.refused(was->dealt, was->table.node);
    last_trouble_ = fmt::format("the node {} cannot play match {}: {}", name_of(was->table.node),
                                was->dealt.game->id, answer.why);
    if (has_refused_.insert(was->table.node).second && study_.threads > 0) host().warn(last_trouble_);
    deal();
  }

  void on_joined(const msg::node_joined& news) {
    if (is_closing_) return;
    for (int number = 0; number < news.tables; ++number)
      tables_[{news.node, number}].post = links_[news.node];
    note_work(news.node, [&](node_work& work) { work.threads = news.tables; });
    if (!has_heard_from_.insert(news.node).second)
      host().warn(fmt::format("the node {} is back", name_of(news.node)));
    else
      --joining_;
    deal();
  }

  void on_lost(const msg::node_lost& news) {
    if (is_closing_) return;
    for (auto each = tickets_.begin(); each != tickets_.end();) {
      const bool is_lost = each->second.table.node == news.node;
      if (is_lost) dealer_.lost(each->second.dealt);
      each = is_lost ? tickets_.erase(each) : std::next(each);
    }
    std::erase_if(tables_, [&](const auto& each) { return each.first.node == news.node; });
    note_work(news.node, [](node_work& work) { ++work.times_lost; });
    if (has_heard_from_.insert(news.node).second) --joining_;
    last_trouble_ = fmt::format("lost the node {}: {}", name_of(news.node), news.why);
    host().warn(last_trouble_ + "; its games will be played elsewhere");
    deal();
  }

  // The players here may still foul as they leave. A node's tables go when their link does.
  void close_tables() {
    is_closing_ = true;
    for (const auto& [id, each] : tables_) {
      if (id.node != range_dealer::here) continue;
      send(each.post, msg::close{});
      ++still_open_;
    }
  }

  void end_study() {
    board_->is_over = true;
    host().wake();
    quit();
  }

  void note_work(int node, auto change) {
    const std::lock_guard lock{board_->mutex};
    change(board_->work[node + 1]);
  }

  std::string name_of(int node) const { return to_string(study_.nodes[node]); }

  study_setup study_;
  std::shared_ptr<study_board> board_;
  range_dealer dealer_;
  std::map<table_id, table_state> tables_;
  std::vector<caf::actor> links_;
  std::map<std::uint64_t, ticket> tickets_;
  std::uint64_t next_ticket_ = 0;
  std::size_t joining_ = 0; // nodes that have yet to answer for the first time
  std::set<int> has_heard_from_;
  std::set<int> has_refused_;
  std::string last_trouble_;
  std::size_t still_open_ = 0;
  bool is_patient_ = true;
  bool is_closing_ = false;
};

} // namespace

owned_actor start_study(study_setup setup, std::shared_ptr<study_board> board) {
  caf::actor_system& system = setup.host.system();
  return owned_actor{new caf::actor{system.spawn<coordinator>(std::move(setup), std::move(board))}};
}

} // namespace dicegame::actors
