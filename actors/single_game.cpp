#include "actors/active_run.hpp"

#include "actors/referee.hpp"

namespace dicegame::actors {
namespace {

/// What the waiting thread is shown. The watchdog may write it too.
struct game_board {
  void note(match_result news) {
    const std::lock_guard lock{mutex};
    if (!ending.forfeit) ending = std::move(news);
  }

  std::mutex mutex;
  match_result ending{match_status::partial};
  std::atomic<bool> is_over = false;
};

class range_owner final : public actor {
public:
  range_owner(caf::actor_config& config, shared_table table, game_range games,
              std::function<void(match_result)> on_end)
      : actor(config, table->host), table_(std::move(table)), games_(games), on_end_(std::move(on_end)) {}

  caf::behavior make_behavior() override {
    send(spawn_referee(table_, handle()), msg::play{games_});
    return {[this](msg::played& news) {
              played_ = {news.quit ? match_status::quit : match_status::finished, std::move(news.counts)};
              send(sender(), msg::close{});
            },
            [this](msg::failed& failure) {
              end({match_status::forfeit, {}, std::move(failure.why)});
            },
            [this](msg::closed) { end(std::move(played_)); }};
  }

private:
  void end(match_result ending) {
    on_end_(std::move(ending));
    quit();
  }

  shared_table table_;
  game_range games_;
  std::function<void(match_result)> on_end_;
  match_result played_;
};

} // namespace

void play_range(const shared_table& table, game_range games, std::function<void(match_result)> on_end) {
  table->host.system().spawn<range_owner>(table, games, std::move(on_end));
}

void play_single_game(active_run& current, std::uint64_t number, audience watching) {
  if (!current.is_going_on()) return;
  match_result& played_match = current.so_far.matches[current.first->id];
  if (played_match.forfeit) return;

  const auto board = std::make_shared<game_board>();
  const alarms raised{[board](std::uint64_t /*match*/, const forfeit& why) {
    board->note({match_status::forfeit, {}, why});
  }};
  current.attempt([&] {
    const shared_table table =
        share({*current.host, current.first, 1, raised, std::make_shared<audience>(std::move(watching))});
    play_range(table, {number, 1}, [board, &host = *current.host](match_result ending) {
      board->note(std::move(ending));
      board->is_over = true;
      host.wake();
    });
    return current.host->supervise([&] { return board->is_over.load(); });
  });

  const std::lock_guard lock{board->mutex};
  if (!board->ending.forfeit) board->ending.exact = std::move(played_match.exact);
  played_match = board->ending;
  current.so_far.took.games = played_match.counts.games;
  current.so_far.complete &= played_match.status != match_status::quit;
}

} // namespace dicegame::actors
