#include "tools/dicegame/checkpoint_file.hpp"

#include "actors/study/range_dealer.hpp"
#include "base/output_file.hpp"
#include "base/text.hpp"
#include "games/match_measures.hpp"
#include "games/statistics.hpp"
#include "tools/dicegame/interruption.hpp"
#include "tools/dicegame/output.hpp"

#include <dicegame/error.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <set>

namespace dicegame::cli {

namespace fs = std::filesystem;

checkpoint_file::checkpoint_file(fs::path file, const config::checked_scenario& scenario)
    : file_(std::move(file)) {
  std::error_code unknown;
  if (is_stream(file_)) refuse("this is not an ordinary file");
  lock();
  try {
    is_resumed_ = fs::exists(file_, unknown);
    if (!is_resumed_) return;
    saved_ = formats::read_checkpoint(read_file(file_, limits::stored_file_bytes), file_.string());
    if (saved_.of_scenario && saved_.of_scenario != fingerprint_of(scenario.identity))
      refuse("this is the checkpoint of another scenario, or of this one with other players. It is of "
             "version 1, and follows such a change only after it has been resumed once as it was");
    if (scenario.seed && scenario.seed != saved_.seed)
      refuse(fmt::format("this is a checkpoint for seed {}, not {}", saved_.seed, *scenario.seed));
  } catch (...) {
    unlink(lock_file_.c_str());
    throw;
  }
}

checkpoint_file::~checkpoint_file() {
  unlink(lock_file_.c_str());
}

// The checkpoint itself cannot hold the lock, because each save replaces it.
void checkpoint_file::lock() {
  lock_file_ = behind_links(file_).string() + ".dicegame-lock";
  // It is opened again if its last holder has removed it in the meantime.
  for (struct stat held{}; held.st_nlink == 0; fstat(lock_.get(), &held)) {
    lock_ =
        descriptor{open(lock_file_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, S_IRUSR | S_IWUSR)};
    // In a read-only folder the checkpoint is written in place, so it can hold the lock itself.
    if (!lock_ && (errno == EACCES || errno == EROFS))
      lock_ = descriptor{open(file_.c_str(), O_RDWR | O_CLOEXEC)};
    if (!lock_) refuse("cannot lock it: " + last_system_error());
    if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0) refuse("another run is using this checkpoint");
  }
}

std::map<std::uint64_t, tally> checkpoint_file::resume(const plan& planned) {
  planned_ = planned;
  saved_.seed = planned.seed;
  const bool is_known_to_fit = saved_.done.empty(); // it is new, or version 1 has had its own check
  keys_ = match_keys{saved_.outputs};
  for (std::uint64_t id = 0; id < planned.matches; ++id) key_of_.emplace_back(keys_.of(planned.match_at(id)));
  if (saved_.version == 1) migrate_version_1();
  if (saved_.version == 2) migrate_version_2();

  const auto has_table = [this](const std::optional<match_key>& key) {
    const auto found = saved_.done.lower_bound({key->table, 0});
    return found != saved_.done.end() && found->first.table == key->table;
  };
  if (!is_known_to_fit && std::ranges::none_of(key_of_, has_table))
    refuse("this is the checkpoint of another scenario: none of its matches has these rules, seed and names");

  std::map<std::uint64_t, tally> kept;
  std::uint64_t whole = 0;
  for (std::uint64_t id = 0; id < planned.matches; ++id) {
    const auto found = saved_.done.find(*key_of_[id]);
    if (found == saved_.done.end() || found->second.games == 0) continue;
    tally& done = found->second;
    const match game = planned.match_at(id);
    formats::restore_bucket_width(done, game);
    if (!could_be_of(game, done)) refuse("its matches are not this scenario's");
    if (done.games > game.games)
      refuse(fmt::format("it already holds {}, more than the {} asked for; `games` can only be raised",
                         counted(done.games, "game"), grouped(game.games)));
    if (is_over(game, done)) ++whole;
    if (is_over(game, done) || !actors::needs_one_table(game) ||
        game.has(std::mem_fn(&player_settings::is_guest)))
      kept[id] = done;
  }
  if (is_resumed_)
    complain(fmt::format("kept {} of {} from the checkpoint{}", grouped(whole),
                         counted(planned.matches, "match", "matches"),
                         kept.size() > whole ? ", and the start of " + grouped(kept.size() - whole) : ""));
  return kept;
}

// Version 1 knows nothing of its players' code, so only the files' dates can vouch for it.
void checkpoint_file::migrate_version_1() {
  std::error_code unknown;
  const fs::file_time_type saved_at = fs::last_write_time(file_, unknown);
  const auto is_newer = [&](const fs::path& code) {
    return fs::is_regular_file(code, unknown) && fs::last_write_time(code, unknown) > saved_at;
  };
  for (auto& [id, done] : std::exchange(saved_.done_by_id, {})) {
    if (id >= planned_.matches) refuse("its matches are not this scenario's");
    if (!planned_.match_at(id).has(
            [&](const player_settings& plays) { return std::ranges::any_of(files_of(plays), is_newer); }))
      saved_.done[*key_of_[id]] = std::move(done);
  }
}

// Version 2 knows nothing of its players' data, so only the files' dates can vouch for that. And in
// its day a player who aimed at fewest turns took a quick loss for the best result.
void checkpoint_file::migrate_version_2() {
  std::error_code unknown;
  const fs::file_time_type saved_at = fs::last_write_time(file_, unknown);
  match_keys old_keys{{}, match_keys::reckoning::of_1_1};
  for (std::uint64_t id = 0; id < planned_.matches; ++id) {
    const match game = planned_.match_at(id);
    const bool may_lose_quickly = facts_of(game.rules).is_custom && game.judged_by() == aim::fewest_turns;
    const auto may_play_otherwise = [&](const player_settings& plays) {
      return keys_.data_written(plays) > saved_at ||
             (may_lose_quickly && (plays.is_solved() || plays.is(detail::form::search)));
    };
    if (!game.has(may_play_otherwise)) move_tally(old_keys.of(game), *key_of_[id]);
  }
}

void checkpoint_file::move_tally(const match_key& from, const match_key& to) {
  if (auto entry = saved_.done.extract(from)) saved_.done[to] = std::move(entry.mapped());
}

const formats::guest_list& checkpoint_file::guests() const {
  if (is_resumed_ && saved_.hosted.code.empty())
    refuse("this is the checkpoint of a study, and not of a live table");
  return saved_.hosted;
}

void checkpoint_file::save_guests(formats::guest_list hosted, std::uint64_t seed) {
  const saving_work saving;
  saved_.hosted = std::move(hosted);
  saved_.seed = seed;
  interval_ = {};
  replace_file(file_, formats::write_checkpoint(saved_), readers::owner_alone);
}

bool checkpoint_file::save_if_due(const actors::ledger& accounts) {
  using clock = std::chrono::steady_clock;
  const auto start = clock::now();
  if (start < due_) return false;
  const saving_work saving;
  // Waiting for the disk costs the study nothing, so only our own work lengthens the rest.
  accounts.look([this](const actors::ledger::results& played) { note(played); });
  const std::string text = formats::write_checkpoint(saved_);
  due_ = start + std::max<clock::duration>(interval_, limits::checkpoint_rest * (clock::now() - start));
  replace_file(file_, text);
  return true;
}

void checkpoint_file::save_at_end(runs::active_run& current) try {
  const saving_work saving;
  note(current.so_far.matches);
  replace_file(file_, formats::write_checkpoint(saved_));
} catch (const run_failure&) {
  current.failure = std::current_exception();
}

// A program is started for each match, so after an edit no one can say which version played.
void checkpoint_file::set_aside_changed_players(const fs::path& written) {
  keys_ = match_keys{saved_.outputs};
  std::uint64_t changed = 0;
  for (std::uint64_t id = 0; id < key_of_.size(); ++id) {
    if (!key_of_[id] || key_of_[id] == keys_.of(planned_.match_at(id))) continue;
    key_of_[id].reset();
    ++changed;
  }
  if (changed > 0)
    complain(fmt::format("{} has changed during this run, so the checkpoint leaves out {}; if a player "
                         "writes to that file, keep its name out of `command`",
                         in_quotes(written.string()), counted(changed, "match", "matches")));
}

// What a bot writes while it plays is no change to the bot, so its matches are kept without that file.
void checkpoint_file::leave_out_outputs() {
  const std::vector<fs::path> had_counted = keys_.find_outputs();
  saved_.outputs = keys_.outputs();
  if (had_counted.empty()) return;
  complain(fmt::format(
      "{}{} changed during this run, and is taken for a bot's own output; a later edit to it "
      "will not make that bot play again",
      in_quotes(had_counted.front().string()),
      had_counted.size() > 1 ? ", like " + counted(had_counted.size() - 1, "other file") + "," : ""));
  for (std::uint64_t id = 0; id < key_of_.size(); ++id) {
    if (!key_of_[id]) continue;
    const match_key key = keys_.of(planned_.match_at(id));
    move_tally(*key_of_[id], key);
    key_of_[id] = key;
  }
}

// The matches of other players and settings stay, in case they come back, for as long as there is room.
void checkpoint_file::note(const actors::ledger::results& played) {
  leave_out_outputs();
  if (const auto written = keys_.outdated_file()) set_aside_changed_players(*written);
  for (const auto& [id, played_match] : played) {
    if (!key_of_[id]) continue;
    tally& kept = saved_.done[*key_of_[id]];
    if (played_match.forfeit || played_match.counts.games > kept.games)
      kept = played_match.counts; // a forfeit is tried again
  }
  if (saved_.done.size() <= limits::matches) return;
  const std::set<std::optional<match_key>> wanted{key_of_.begin(), key_of_.end()};
  std::erase_if(saved_.done, [&](const auto& each) { return !wanted.contains(each.first); });
}

void checkpoint_file::refuse(const std::string& cause) const {
  formats::refuse_checkpoint(file_.string(), cause);
}

} // namespace dicegame::cli
