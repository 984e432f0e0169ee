#pragma once

#include "actors/setup.hpp"
#include "base/files.hpp"
#include "formats/narration.hpp"
#include "runs/active_run.hpp"
#include "tools/dicegame/flags.hpp"

namespace dicegame::cli {

/// Follows a single game: it narrates, traces and records.
class spectator : public std::enable_shared_from_this<spectator> {
public:
  /// With `narrates` the story goes to standard output. Without it, only a human is told, on standard error.
  spectator(const flags& given, const runs::active_run& current, std::uint64_t game_number, bool narrates);

  actors::audience audience();

  /// Takes no more events. Throws run_failure if the record could not be written.
  void finish(const std::optional<forfeit>& why);

  /// For `--report`.
  const std::string& record() const { return record_; }

private:
  void on_event(const game_event& whole, const game_event& shown);
  void on_message(const traced_message& message);
  void keep(const std::string& line);
  void write_record();

  flags given_;
  std::shared_ptr<const match> game_;
  formats::narrator voice_;
  std::optional<int> viewer_; // as an audience has it
  std::chrono::microseconds delay_;
  bool narrates_;
  bool is_live_; // someone is waiting for each line
  bool is_recorded_;

  std::mutex mutex_;
  bool is_finished_ = false;
  descriptor record_file_;
  std::string record_;
  std::size_t written_ = 0;
};

} // namespace dicegame::cli
