#include "tools/dicegame/spectator.hpp"

#include "base/output_file.hpp"
#include "formats/stored/record.hpp"
#include "runs/terminal.hpp"
#include "tools/dicegame/output.hpp"
#include "tools/dicegame/request.hpp"

#include <dicegame/error.hpp>
#include <unistd.h>

#include <bit>

namespace dicegame::cli {

spectator::spectator(const flags& given, const runs::active_run& current, std::uint64_t game_number,
                     bool narrates)
    : given_(given), game_(current.first), voice_{game_->rules, game_->names(),
                                                  game_->seats_of([](const player_settings& plays) {
                                                    return plays.is_human() && !plays.is_elsewhere();
                                                  })},
      delay_(config::times_throws(*game_) ? game_->scheduled->delay : delay_in(given)), narrates_(narrates),
      is_live_(given.delay || game_->has([](const player_settings& plays) {
        return plays.is_human() || plays.custom || plays.is_elsewhere();
      })),
      is_recorded_(given.record || given.report) {
  if (voice_.prompted_here != 0)
    viewer_ = std::countr_zero(voice_.prompted_here);
  else if (game_->keeps_secrets_from_humans())
    viewer_ = no_seat;
  if (given.record) record_file_ = open_for_writing(*given.record);
  if (is_recorded_)
    keep(formats::record_header(current.so_far.played, *game_, game_number, current.so_far.command));
  write_record();
}

actors::audience spectator::audience() {
  actors::audience watching{.on_event = std::bind_front(&spectator::on_event, shared_from_this()),
                            .viewer = viewer_,
                            .open_console = runs::terminal_consoles(
                                std::make_shared<keyboard>(narrates_ ? STDOUT_FILENO : STDERR_FILENO, flush)),
                            .delay = delay_,
                            .hints = given_.hints,
                            .showing = runs::pick_seed()};
  if (given_.trace || is_recorded_)
    watching.on_message = std::bind_front(&spectator::on_message, shared_from_this());
  return watching;
}

void spectator::on_event(const game_event& whole, const game_event& shown) {
  const std::lock_guard lock{mutex_};
  if (is_finished_) return;
  if (is_recorded_) keep(formats::record_line(whole));
  if (narrates_)
    print(voice_.tell(shown));
  else if (voice_.prompted_here != 0)
    print_aside(voice_.tell(shown));
  if (is_live_) flush();
}

void spectator::on_message(const traced_message& message) {
  const std::lock_guard lock{mutex_};
  if (is_finished_) return;
  if (is_recorded_) keep(formats::record_line(message));
  if (given_.trace && (!viewer_ || message.is_seen_by(*viewer_))) print_aside(voice_.trace(message));
}

void spectator::finish(const std::optional<forfeit>& why) {
  const std::lock_guard lock{mutex_};
  is_finished_ = true;
  if (why && is_recorded_) keep(formats::record_line(*game_, *why));
  write_record();
}

void spectator::keep(const std::string& line) {
  constexpr std::size_t buffer_bytes = 1 << 16;
  record_ += line;
  if (is_live_ || record_.size() - written_ >= buffer_bytes) write_record();
}

void spectator::write_record() {
  if (record_file_ && !write_all(record_file_.get(), std::string_view{record_}.substr(written_))) {
    const run_failure failure = write_failure(*given_.record);
    record_file_.close();
    throw run_failure{failure};
  }
  if (!given_.report) record_.clear();
  written_ = record_.size();
}

} // namespace dicegame::cli
