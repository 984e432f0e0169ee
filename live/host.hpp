// `dicegame host`, from its lobby to its last result.
#pragma once

#include "formats/stored/checkpoint.hpp"
#include "live/hosted_match.hpp"
#include "runs/active_run.hpp"

namespace dicegame::live {

struct host_options {
  address listen;
  std::optional<std::string> url = {}; // with a slash at its end
  std::optional<std::chrono::microseconds> delay = {};
  bool hints = false;
  bool offers_rematch = true;
  record_keeper keep_record = {};
  formats::guest_list expected = {};                                // from a checkpoint
  std::function<void(const formats::guest_list&)> keep_guests = {}; // whenever they change
};

/// Empty if humans may join a table of such matches.
std::string why_no_humans(const match& game);

/// Its functions are for the thread that supervises the run. Those that wait end early if the run does.
class host {
public:
  /// Opens the lobby. Throws bad_input or run_failure.
  host(runs::active_run& current, config::checked_scenario scenario, const catalogue& strategies,
       host_options options);
  /// Tells the guests that the table has closed.
  ~host();
  host(const host&) = delete;

  std::string guests_link() const { return room_->invited.link(); }
  std::string own_link() const { return room_->invited.address + "watch#" + room_->invited.host_key; }
  const http::server& server() const { return *server_; }

  /// Waits for the start, and gives the run the plan of those who have joined. False if there is no start.
  bool gather(std::uint64_t seed);

  /// Plays the plan in rounds, after the games that were `resumed`. `on_progress` returns false to be called
  /// again soon. Throws bad_input.
  void play(std::map<std::uint64_t, tally> resumed,
            const std::function<bool(const actors::ledger&)>& on_progress);

  /// Shows the result for as long as a human may want to play again. True if they do.
  bool offer_rematch();

private:
  /// Keeps the clocks until `is_done`. That is called under the room's lock, and `on_tick` outside it.
  void wait_until(const std::function<bool()>& is_done, const std::function<void()>& on_tick = {});
  void keep_guests_if_changed();
  void try_to_start(std::uint64_t seed);
  void play_round(const std::shared_ptr<hosted_run>& run, const std::vector<std::uint64_t>& matches,
                  const std::function<void()>& on_tick);
  void publish_standings(const actors::ledger::results& played);

  runs::active_run& current_;
  config::checked_scenario scenario_;
  host_options options_;
  std::shared_ptr<const player_settings> stand_in_;
  std::shared_ptr<room> room_;
  stamp guests_listed_at_ = 0;
  formats::guest_list kept_guests_;
  std::unique_ptr<http::server> server_;
};

} // namespace dicegame::live
