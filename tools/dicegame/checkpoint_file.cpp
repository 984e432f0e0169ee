#include "tools/dicegame/checkpoint_file.hpp"

#include "base/text.hpp"
#include "tools/dicegame/output.hpp"

#include <dicegame/error.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace dicegame::cli {

namespace fs = std::filesystem;

checkpoint_file::checkpoint_file(fs::path file, const config::scenario& scenario)
    : file_(std::move(file)), saved_{formats::fingerprint(scenario.identity)} {
  std::error_code unknown;
  if (fs::is_other(file_, unknown)) refuse("this is not an ordinary file");
  lock();
  try {
    is_resumed_ = fs::exists(file_, unknown);
    if (!is_resumed_) return;
    const std::string wanted = saved_.fingerprint;
    saved_ = formats::read_checkpoint(read_file(file_, limits::stored_file_bytes), file_.string());
    if (saved_.fingerprint != wanted) refuse("this is the checkpoint of another scenario");
    if (scenario.seed && scenario.seed != saved_.seed)
      refuse(fmt::format("this is a checkpoint for seed {}, not {}", saved_.seed, *scenario.seed));
    for (const fs::path& code : scenario.files)
      if (fs::is_regular_file(code, unknown) &&
          fs::last_write_time(code, unknown) > fs::last_write_time(file_, unknown))
        complain(fmt::format("{} has changed since the checkpoint was saved, whose games still count; if a "
                             "player now plays differently, name another checkpoint file",
                             in_quotes(code.string())));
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
  std::error_code unknown;
  lock_file_ = fs::weakly_canonical(fs::absolute(file_, unknown), unknown).string() + ".dicegame-lock";
  for (struct stat held{}; held.st_nlink == 0;
       fstat(lock_.get(), &held)) { // or its last holder has just removed it
    lock_ =
        descriptor{open(lock_file_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, S_IRUSR | S_IWUSR)};
    if (!lock_) refuse("cannot lock it: " + last_system_error());
    if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0) refuse("another run is using this checkpoint");
  }
}

const std::map<std::uint64_t, tally>& checkpoint_file::resume(const plan& planned) {
  saved_.seed = planned.seed;
  for (const auto& [id, done] : saved_.done) {
    const std::optional<match> game =
        id < planned.matches ? std::optional{planned.match_at(id)} : std::nullopt;
    if (!game || (done.games > 0 && done.wins.size() != game->players.size()))
      refuse("its matches are not this scenario's");
    if (done.games > game->games)
      refuse(fmt::format("it already holds {}, more than the {} asked for; `games` can only be raised",
                         counted(done.games, "game"), grouped(game->games)));
  }
  return saved_.done;
}

void checkpoint_file::save_if_due(const actors::ledger& accounts) {
  using clock = std::chrono::steady_clock;
  const auto start = clock::now();
  if (start < due_) return;
  // Waiting for the disk costs the study nothing, so only our own work lengthens the rest.
  accounts.look([this](const actors::ledger::results& played) { note(played); });
  const std::string text = formats::write_checkpoint(saved_);
  due_ = start + std::max<clock::duration>(limits::checkpoint_interval,
                                           limits::checkpoint_rest * (clock::now() - start));
  replace_file(file_, text);
}

void checkpoint_file::save(const actors::ledger::results& played) {
  note(played);
  replace_file(file_, formats::write_checkpoint(saved_));
}

void checkpoint_file::note(const actors::ledger::results& played) {
  for (const auto& [id, outcome] : played) {
    const auto kept = saved_.done.find(id);
    if (outcome.counts.games > (kept == saved_.done.end() ? 0 : kept->second.games))
      saved_.done[id] = outcome.counts;
    if (outcome.forfeit) saved_.done.erase(id); // so that it is tried again
  }
}

void checkpoint_file::refuse(const std::string& cause) const {
  throw bad_input{fmt::format("{}: {}. It is left as it is; to start afresh, name another checkpoint file",
                              printable(file_.string()), cause)};
}

} // namespace dicegame::cli
