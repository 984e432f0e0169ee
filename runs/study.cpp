#include "runs/study.hpp"

#include "base/long_task.hpp"

namespace dicegame::runs {
namespace {

/// Times a study without its waits for a solver or the learner, which would swamp its rate of games.
class play_clock {
public:
  /// The time since the last reading is a wait if no game has ended in it, and a long task is running.
  double seconds(std::uint64_t games_played) {
    const auto now = std::chrono::steady_clock::now();
    if (games_played > games_played_ || long_task::running_since(now).empty()) played_ += now - last_reading_;
    games_played_ = games_played;
    last_reading_ = now;
    return played_.count();
  }

private:
  std::chrono::steady_clock::time_point last_reading_ = std::chrono::steady_clock::now();
  std::uint64_t games_played_ = 0;
  std::chrono::duration<double> played_{0};
};

void enter_earlier_work(active_run& current, study_options& options, actors::ledger& accounts) {
  for (auto& [id, done] : options.resumed) {
    if (id < current.first_match() || id >= current.end_match()) continue;
    accounts.open(current.so_far.played.match_at(id), std::move(done));
  }
  for (const auto& [id, earlier] : current.so_far.matches)
    if (earlier.forfeit) accounts.add_forfeit(id, *earlier.forfeit);
}

} // namespace

void play_study(active_run& current, study_options options) {
  if (!current.is_going_on()) return;
  const auto board = std::make_shared<actors::study_board>();
  enter_earlier_work(current, options, board->accounts);

  play_clock clock;
  current.attempt([&] {
    const run_settings& settings = current.options;
    const actors::owned_actor coordinator = actors::start_study(
        {*current.host, current.cached, current.so_far.played, current.first_match(), current.end_match(),
         settings.threads, settings.nodes, settings.batch, options.on_rows},
        board);
    return current.host->supervise([&] {
      const double seconds = clock.seconds(board->accounts.progress().games_played);
      if (options.on_tick) options.on_tick(board->accounts, seconds);
      return board->is_over.load();
    });
  });

  current.so_far.took.games = board->accounts.progress().games_played;
  current.so_far.took.seconds = clock.seconds(current.so_far.took.games);
  actors::ledger::results played = board->accounts.close();
  for (auto& [id, earlier] : current.so_far.matches)
    if (const auto found = played.find(id); found != played.end() && !found->second.forfeit)
      found->second.exact = std::move(earlier.exact);
  current.so_far.matches = std::move(played);

  const std::lock_guard lock{board->mutex};
  if (!current.options.nodes.empty()) current.so_far.took.nodes = board->work;
}

} // namespace dicegame::runs
