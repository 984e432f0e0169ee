#include "runs/study.hpp"

namespace dicegame::runs {
namespace {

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

  current.attempt([&] {
    const run_settings& settings = current.options;
    const actors::owned_actor coordinator = actors::start_study(
        {*current.host, current.cached, current.so_far.played, current.first_match(), current.end_match(),
         settings.threads, settings.nodes, settings.batch, options.on_rows},
        board);
    return current.host->supervise([&] {
      if (options.on_tick) options.on_tick(board->accounts);
      return board->is_over.load();
    });
  });

  current.so_far.took.games = board->accounts.progress().games_played;
  actors::ledger::results played = board->accounts.close();
  for (auto& [id, earlier] : current.so_far.matches)
    if (const auto found = played.find(id); found != played.end() && !found->second.forfeit)
      found->second.exact = std::move(earlier.exact);
  current.so_far.matches = std::move(played);

  const std::lock_guard lock{board->mutex};
  if (!current.options.nodes.empty()) current.so_far.took.nodes = board->work;
}

} // namespace dicegame::runs
