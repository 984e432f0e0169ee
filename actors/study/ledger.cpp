#include "actors/study/ledger.hpp"

#include "games/match_measures.hpp"
#include "games/rules_fault.hpp"
#include "games/statistics.hpp"

namespace dicegame::actors {
namespace {

/// Leaves `sum` as it was if it throws, so that it can still be stored.
void add_checking_names(const match& game, tally& sum, const tally& more) {
  if (more.notes.empty() && more.moves.empty()) return void(sum += more);
  tally both = sum;
  both += more;
  if (const auto flaw = flaw_in_names(both))
    throw rules_failure{{"the rules of " + in_quotes(facts_of(game.rules).kind) + " " + *flaw}};
  sum = std::move(both);
}

} // namespace

void ledger::open(const match& game, tally done) {
  const std::lock_guard lock{mutex_};
  const bool is_finished = is_over(game, done);
  results_[game.id] = {is_finished ? match_status::finished : match_status::partial,
                       std::move(done),
                       {},
                       {},
                       game.until_clear};
  if (!is_finished) in_play_[game.id] = {game.games};
}

std::vector<game_rows> ledger::add(const match& game, game_range games, tally counts) {
  const std::lock_guard lock{mutex_};
  const auto playing = in_play_.find(game.id);
  if (playing == in_play_.end()) return {};
  match_result& played_match = results_[game.id];
  auto& early = playing->second.early;
  games_played_ += games.count;
  early.emplace(games.first, std::move(counts));
  std::vector<game_rows> rows;
  for (; !early.empty() && early.begin()->first == played_match.counts.games; early.erase(early.begin())) {
    tally& next = early.begin()->second;
    add_checking_names(game, played_match.counts, next);
    if (game.listed == listing::games) rows.push_back(std::move(next.rows));
  }
  if (is_over(game, played_match.counts)) {
    played_match.status = match_status::finished;
    in_play_.erase(playing);
  }
  return rows;
}

void ledger::add_forfeit(std::uint64_t id, forfeit why) {
  const std::lock_guard lock{mutex_};
  in_play_.erase(id);
  if (match_result& played_match = results_[id]; !played_match.forfeit)
    played_match = {match_status::forfeit, {}, std::move(why)};
}

std::optional<std::uint64_t> ledger::games_done(std::uint64_t id) const {
  const std::lock_guard lock{mutex_};
  const auto found = results_.find(id);
  if (found == results_.end()) return 0;
  return found->second.status == match_status::partial ? std::optional{found->second.counts.games}
                                                       : std::nullopt;
}

ledger::totals ledger::progress() const {
  const std::lock_guard lock{mutex_};
  totals sum{games_played_, static_cast<double>(results_.size() - in_play_.size())};
  for (const auto& [id, playing] : in_play_)
    sum.matches_done +=
        static_cast<double>(results_.at(id).counts.games) / static_cast<double>(playing.games);
  return sum;
}

void ledger::look(const std::function<void(const results&)>& read) const {
  const std::lock_guard lock{mutex_};
  read(results_);
}

ledger::results ledger::close() {
  const std::lock_guard lock{mutex_};
  in_play_.clear();
  return std::exchange(results_, {});
}

} // namespace dicegame::actors
