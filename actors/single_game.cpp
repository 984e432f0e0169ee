#include "actors/single_game.hpp"

#include "actors/runtime/actor.hpp"
#include "actors/table.hpp"

namespace dicegame::actors {
namespace {

struct game_board {
  void forfeit(fault why) {
    const std::lock_guard lock{mutex};
    outcome = {match_status::forfeit, {}, std::move(why)};
  }

  std::mutex mutex;
  match_result outcome{match_status::partial};
  std::atomic<bool> is_over = false;
};

/// Takes the place of a study, for one table and one game.
class single_game final : public actor {
public:
  single_game(caf::actor_config& config, engine& host, msg::assignment game, audience watching,
              std::shared_ptr<game_board> board)
      : actor(config, host), game_(std::move(game)),
        watching_(std::make_shared<const audience>(std::move(watching))), board_(std::move(board)) {}

  caf::behavior make_behavior() override {
    const auto on_hang = [board = board_](std::uint64_t /*match*/, const fault& why) {
      board->forfeit(with_remedy_for_hang(why));
    };
    const caf::actor table = spawn_table(host(), handle(), {on_hang, watching_});
    send(table, game_);
    send(table, msg::close{});
    return {[this](msg::range_played& answer) {
              const std::lock_guard lock{board_->mutex};
              if (board_->outcome.forfeit) return;
              board_->outcome = {answer.quit ? match_status::quit : match_status::finished,
                                 std::move(answer.counts)};
            },
            [this](msg::forfeited& news) { board_->forfeit(std::move(news.why)); },
            [this](msg::closed) {
              board_->is_over = true;
              host().wake();
              quit();
            }};
  }

private:
  msg::assignment game_;
  std::shared_ptr<const audience> watching_;
  std::shared_ptr<game_board> board_;
};

} // namespace

void play_single_game(run& current, std::uint64_t number, audience watching) {
  if (!current.is_going_on()) return;
  const auto game = std::make_shared<const match>(current.outcome.played.match_at(current.first_match()));
  match_result& outcome = current.outcome.matches[game->id];
  if (outcome.forfeit) return;

  const auto board = std::make_shared<game_board>();
  current.attempt([&] {
    current.host->system().spawn<single_game>(
        *current.host, msg::assignment{.game = game, .games = {number, 1}}, std::move(watching), board);
    return current.host->supervise([&] { return board->is_over.load(); });
  });

  const std::lock_guard lock{board->mutex};
  if (!board->outcome.forfeit) board->outcome.exact = std::move(outcome.exact);
  outcome = board->outcome;
  current.outcome.took.games = outcome.counts.games;
  current.outcome.complete &= outcome.status != match_status::quit;
}

} // namespace dicegame::actors
