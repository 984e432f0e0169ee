#include "live/hosted_match.hpp"

#include "actors/range_owner.hpp"
#include "actors/runtime/engine.hpp"
#include "actors/table.hpp"
#include "base/text.hpp"
#include "formats/figures.hpp"
#include "formats/stored/record.hpp"

#include <fmt/format.h>

#include <thread>

namespace dicegame::live {
namespace {

class hosted_match : public std::enable_shared_from_this<hosted_match> {
public:
  hosted_match(std::shared_ptr<hosted_run> run, std::shared_ptr<const match> game)
      : run_(std::move(run)), table_(std::make_shared<table>(table{std::move(game)})) {}

  actors::shared_table seat_guests(actors::table_setup setup) {
    const std::lock_guard lock{here_.mutex};
    for (int player = 0; player < std::ssize(game_.players); ++player) {
      if (!game_.players[player].plays->is_guest()) continue;
      const std::shared_ptr<guest> seated = here_.guest_named(game_.players[player].name);
      seated->at = table_;
      seated->player = player;
      table_->guests[player] = seated;
      setup.guests[player] = room::line_to(run_->here, table_, player);
      if (is_human(seated->kind) && here_.rounds > 1)
        here_.tell(*seated,
                   fmt::format("Round {} of {}: {}.", here_.round, here_.rounds, listed(game_.names())));
    }
    here_.tables.push_back(table_);
    here_.touch(table_->changed);

    if (run_->is_narrated)
      setup.watching = std::make_shared<actors::audience>(audience());
    else
      setup.lanes = actors::lanes_for(game_, limits::guest_batch);
    setup.alarm.on_player_stopped = [run = run_](std::uint64_t id, const forfeit& why) {
      run->accounts.add_forfeit(id, why);
    };
    return share(std::move(setup));
  }

  void play(const actors::shared_table& setup) {
    try {
      play_games(setup);
    } catch (const forfeit& why) {
      run_->accounts.add_forfeit(game_.id, why);
      keep_record(formats::record_line(game_, why));
    }
    announce_end();
  }

private:
  bool has_secrets() const { return facts_of(game_.rules).has_secrets; }

  actors::audience audience() {
    actors::audience watching{.on_event = std::bind_front(&hosted_match::on_event, shared_from_this()),
                              .viewer = no_seat,
                              .delay = run_->delay,
                              .hints = run_->hints && game_.has(std::mem_fn(&player_settings::is_human))};
    if (has_secrets()) watching.on_seen = std::bind_front(&hosted_match::on_seen, shared_from_this());
    return watching;
  }

  void play_games(const actors::shared_table& setup) {
    // Whole sets of mirrored games, and enough batches that few are played half empty.
    const std::uint64_t stretch = run_->is_narrated ? 1 : 8 * setup->lanes * game_.games_in_set();
    actors::blocking_owner owner{setup};
    while (const std::optional<std::uint64_t> done = run_->accounts.games_done(game_.id)) {
      if (!table_->boards.empty()) std::this_thread::sleep_for(limits::delays_between_games * run_->delay);
      const game_range games{*done, std::min(stretch, game_.games - *done)};
      begin(games.first);
      tally counts = owner.play(games);
      keep_record("");
      note_played(games, counts);
      run_->accounts.add(game_, games, std::move(counts));
      setup->host.wake();
    }
    owner.close();
  }

  void begin(std::uint64_t game_number) {
    if (run_->keep_record) record_ = formats::record_header(run_->planned, game_, game_number, "");
    const std::lock_guard lock{here_.mutex};
    table_->games_done = table_->game_number = game_number;
    table_->stand_in_moves.assign(game_.players.size(), 0);
    recorded_stand_in_moves_ = table_->stand_in_moves;
    for (int viewer = no_seat; run_->is_narrated && viewer < std::ssize(game_.players); ++viewer)
      if (viewer == no_seat || (has_secrets() && game_.players[viewer].plays->is_human()))
        table_->boards.insert_or_assign(viewer, board_view{game_, game_number});
    here_.touch(table_->changed);
  }

  void note_played(game_range games, tally& counts) {
    const std::lock_guard lock{here_.mutex};
    if (std::ranges::any_of(table_->stand_in_moves, std::identity{}))
      counts.stand_in_moves = table_->stand_in_moves;
    table_->games_done = games.end();
    here_.touch(table_->changed);
  }

  void keep_record(const std::string& last_line) {
    if (!record_.empty())
      run_->keep_record(game_, table_->game_number, std::exchange(record_, "") + last_line);
  }

  /// A remark for each move that a stand-in has been asked for since the last event, and then this event.
  void record(const game_event& event) {
    for (int player = 0; player < std::ssize(game_.players); ++player)
      for (std::uint64_t& recorded = recorded_stand_in_moves_[player];
           recorded < table_->stand_in_moves[player]; ++recorded)
        record_ += formats::record_line(traced_message{.from = player,
                                                       .to = player,
                                                       .text = "leaves a move to its stand-in",
                                                       .is_private = has_secrets(),
                                                       .what = traced_message::kind::remark});
    record_ += formats::record_line(event);
  }

  void on_event(const game_event& whole, const game_event& shown) {
    const std::lock_guard lock{here_.mutex};
    if (run_->keep_record) record(whole);
    const std::string told = table_->boards.at(no_seat).follow(shown);
    const stamp when = here_.touch(table_->changed);
    if (told.empty()) return;
    table_->log.add(when, told);
    if (has_secrets()) return; // `on_seen` then tells each human their own story
    for (const auto& [player, seated] : table_->guests)
      if (game_.players[player].plays->is_human()) seated.lock()->log.add(when, told);
  }

  void on_seen(int player, const game_event& shown) {
    const std::lock_guard lock{here_.mutex};
    guest& reader = *table_->guests.at(player).lock();
    const std::string told = table_->boards.at(player).follow(shown);
    const stamp when = here_.touch(reader.changed);
    if (!told.empty()) reader.log.add(when, told);
  }

  /// Empty where the story or the last standings say it all.
  std::string summary_for(int player, const match_result& played) const {
    std::vector<std::string> opponents = game_.names();
    opponents.erase(opponents.begin() + player);
    // Partners can change as the seats rotate, so teams are not named.
    const std::string against = teams_of(game_.rules).has_partners() ? "At this table"
                                : opponents.empty()                  ? "Alone"
                                                                     : "Against " + listed(opponents);
    if (played.forfeit && played.forfeit->player == player)
      return fmt::format("{}: you forfeited: {}", against, printable(played.forfeit->cause));
    if (played.forfeit || game_.games == 1) {
      const bool is_in_story = game_.players[player].plays->is_human() && !played.forfeit;
      return is_in_story || run_->planned.matches == 1 ? "" : fmt::format("{}: {}", against, table_->verdict);
    }
    const aim judged_by = game_.judged_by();
    return fmt::format(
        "{}: you {} {} in {}.", against, judged_by == aim::to_win ? "won" : "averaged",
        formats::figure_text(formats::standing_of(game_, played, player).known().value_or(0), judged_by),
        counted(played.counts.games, "game"));
  }

  void announce_end() {
    match_result played;
    run_->accounts.look([&](const actors::ledger::results& all) { played = all.at(game_.id); });
    const std::lock_guard lock{here_.mutex};
    table_->verdict = verdict_on(game_, played);
    here_.touch(table_->changed);
    for (const auto& [player, seated] : table_->guests) {
      guest& reader = *seated.lock();
      if (played.forfeit && played.forfeit->player == player) ++reader.forfeits;
      if (const std::string summary = summary_for(player, played); !summary.empty())
        here_.tell(reader, summary);
    }
  }

  std::shared_ptr<hosted_run> run_;
  std::shared_ptr<table> table_;
  room& here_ = *run_->here;
  const match& game_ = *table_->game;
  std::string record_; // of the game in play
  std::vector<std::uint64_t> recorded_stand_in_moves_;
};

} // namespace

void start_match(const std::shared_ptr<hosted_run>& run, actors::table_setup setup) {
  const auto hosted = std::make_shared<hosted_match>(run, setup.game);
  ++run->matches_in_play;
  std::thread{[run, hosted, seated = hosted->seat_guests(std::move(setup))] {
    try {
      hosted->play(seated);
      --run->matches_in_play;
      seated->host.wake();
    } catch (...) {
      seated->host.fail(std::current_exception());
    }
  }}.detach();
}

} // namespace dicegame::live
