#include "live/host.hpp"

#include "base/text.hpp"
#include "config/nodes/peer.hpp"
#include "formats/headline.hpp"
#include "live/rounds.hpp"
#include "live/routes.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>
#include <qrencode.h>

#include <thread>

namespace dicegame::live {
namespace {

invitation invitation_to(const runs::active_run& current, const config::checked_scenario& scenario,
                         const host_options& options) {
  const plan& planned = current.so_far.played;
  const game_facts& facts = facts_of(current.first->rules);
  const std::string summary = facts.is_custom && !facts.summary.empty() ? " · " + facts.summary : "";
  invitation offered{.title = planned.title.empty() ? facts.title : planned.title,
                     .rules = printable(formats::headline(current.first->rules) + summary),
                     .code = options.expected.code.empty() ? new_code() : options.expected.code,
                     .host_key = options.expected.host_key.empty() ? new_token() : options.expected.host_key,
                     .seats = scenario.guest_seats,
                     .own_players = scenario.names_beside_guests,
                     .seats_at_table = current.first->players.size(),
                     .why_no_humans = why_no_humans(*current.first),
                     .offers_rematch = options.offers_rematch};
  match sample = *current.first;
  sample.players[0].plays = std::make_shared<player_settings>(
      player_settings{.strategy = "guest", .timeout = limits::guest_clock, .guest = guest_role::anyone});
  offered.sample_seat = config::write_seat(sample, 0);
  return offered;
}

/// The rows of a QR code, with a 1 for each dark square. None if the link is too long for one.
std::vector<std::string> qr_code_of(const std::string& link) {
  const std::unique_ptr<QRcode, decltype(&QRcode_free)> code{
      QRcode_encodeString8bit(link.c_str(), 0, QR_ECLEVEL_M), QRcode_free};
  std::vector<std::string> rows(code ? code->width : 0);
  for (std::size_t square = 0; square < rows.size() * rows.size(); ++square)
    rows[square / rows.size()] += (code->data[square] & 1) != 0 ? '1' : '0';
  return rows;
}

/// A bot's word that it is pure only sets the size of its batches. No solver relies on it.
std::shared_ptr<const player_settings> settings_of(guest_kind kind, player_settings plays) {
  plays.guest = is_human(kind) ? guest_role::human : guest_role::bot;
  plays.custom = kind == guest_kind::bot || kind == guest_kind::serial_bot;
  plays.takes_one_game_at_a_time = kind == guest_kind::serial_bot;
  return std::make_shared<const player_settings>(std::move(plays));
}

void give_guests_their_kinds(plan& planned, const room& here) {
  std::map<std::string, guest_kind> kinds;
  for (const std::shared_ptr<guest>& each : here.guests) kinds[each->name] = each->kind;
  planned.match_at = [kinds = std::make_shared<const decltype(kinds)>(std::move(kinds)),
                      as_read = std::move(planned.match_at)](std::uint64_t id) {
    match game = as_read(id);
    for (auto& [name, plays] : game.players)
      if (plays->is_guest()) plays = settings_of(kinds->at(name), *plays);
    return game;
  };
}

bool is_human_and_here(const std::shared_ptr<guest>& each) {
  return is_human(each->kind) && each->is_here();
}

guest guest_kept_as(const formats::guest_list::entry& kept) {
  guest known{.name = kept.name,
              .token = kept.token,
              .kind = guest_kind_named(kept.kind).value_or(guest_kind::browser),
              .is = presence::expected};
  for (const presence gone : {presence::left, presence::removed})
    if (kept.presence == name_of(gone)) known.is = gone;
  return known;
}

formats::guest_list guest_list_of(const room& here) {
  formats::guest_list list{here.invited.code, here.invited.host_key, !here.takes_newcomers()};
  for (const std::shared_ptr<guest>& each : here.guests)
    list.guests.push_back({each->name, each->token, name_of(each->kind), name_of(each->is)});
  return list;
}

bool has_everyone_heard(room& here) {
  const std::lock_guard lock{here.mutex};
  const auto is_yet_to_hear = [&](const auto& each) {
    return each->is_here() && each->served < here.changed;
  };
  return here.served_to_host.value_or(here.changed) >= here.changed &&
         std::ranges::none_of(here.guests, is_yet_to_hear);
}

} // namespace

std::string why_no_humans(const match& game) {
  constexpr const char* remedy = "it is for bots, which join with `dicegame join URL --name NAME bot.py`";
  if (game.games > limits::human_games)
    return fmt::format("each match here has {}, so {}", counted(game.games, "game"), remedy);
  return game.order == seating::mirror ? fmt::format("the dice here come twice, so {}", remedy) : "";
}

host::host(runs::active_run& current, config::checked_scenario scenario, const catalogue& strategies,
           host_options options)
    : current_(current), scenario_(std::move(scenario)), options_(std::move(options)),
      stand_in_(config::stand_in_for(current.first->rules, strategies)),
      room_(std::make_shared<room>(invitation_to(current, scenario_, options_))) {
  const std::lock_guard lock{room_->mutex};
  if (options_.expected.guests.size() > scenario_.guest_seats.size())
    throw bad_input{
        "the checkpoint has more guests than this scenario has seats; name another checkpoint file"};
  for (const formats::guest_list::entry& each : options_.expected.guests)
    room_->guests.push_back(std::make_shared<guest>(guest_kept_as(each)));
  room_->is_resuming = options_.expected.has_begun;
  server_ = std::make_unique<http::server>(options_.listen, room_->news, routes_of(room_));
  room_->invited.address = options_.url.value_or("http://" + to_string(server_->reached_at()) + "/");
  room_->invited.qr_code = qr_code_of(room_->invited.link());
}

host::~host() {
  {
    const std::lock_guard lock{room_->mutex};
    if (room_->now == phase::playing) {
      room_->scores.is_cut_short = true;
      room_->scores.verdict = "The host stopped before the end.";
    }
    room_->enter_phase(phase::closed);
  }
  const auto due = clock::now() + limits::farewell;
  while (clock::now() < due && !has_everyone_heard(*room_))
    std::this_thread::sleep_for(std::chrono::milliseconds{10});
}

void host::wait_until(const std::function<bool()>& is_done, const std::function<void()>& on_tick) {
  if (!current_.is_going_on()) return;
  current_.attempt([&] {
    return current_.host->supervise([&] {
      if (options_.keep_guests) keep_guests_if_changed();
      if (on_tick) on_tick();
      const std::lock_guard lock{room_->mutex};
      room_->keep_clocks();
      return is_done();
    });
  });
}

void host::keep_guests_if_changed() {
  std::unique_lock lock{room_->mutex};
  if (std::exchange(guests_listed_at_, room_->changed) == room_->changed) return;
  formats::guest_list current = guest_list_of(*room_);
  lock.unlock();
  if (current == kept_guests_) return;
  options_.keep_guests(current);
  kept_guests_ = std::move(current);
}

bool host::gather(std::uint64_t seed) {
  wait_until([&] {
    if (room_->is_start_ordered || (room_->problem.empty() && room_->awaits_no_one())) try_to_start(seed);
    return room_->now == phase::playing || room_->is_close_ordered;
  });
  return room_->now == phase::playing;
}

void host::try_to_start(std::uint64_t seed) try {
  room_->is_start_ordered = false;
  if (room_->guests.empty()) throw bad_input{"no one has joined yet; wait for a guest"};
  current_.start_afresh(scenario_.with_guests(room_->names_by_seat(current_.so_far.ranked)), seed);
  plan& planned = current_.so_far.played;
  if (planned.matches > limits::hosted_matches)
    throw bad_input{fmt::format("these guests would play {} matches, and the limit is {}; remove some",
                                grouped(planned.matches), grouped(limits::hosted_matches))};
  give_guests_their_kinds(planned, *room_);
  current_.first = planned.shared_match(0);
  room_->enter_phase(phase::playing);
} catch (const bad_input& reason) {
  room_->problem = printable_lines(reason.what());
  room_->touch(room_->changed);
  current_.options.warn("cannot start yet: " + room_->problem);
}

void host::play(std::map<std::uint64_t, tally> resumed,
                const std::function<bool(const actors::ledger&)>& on_progress) {
  const match& first = *current_.first;
  const std::vector<round_of_matches> rounds = rounds_of(current_.so_far.played, first.players.size());
  bool has_humans = false;
  {
    const std::lock_guard lock{room_->mutex};
    has_humans = std::ranges::any_of(room_->guests, is_human, &guest::kind);
    room_->round = 0;
    room_->rounds = rounds.size();
  }
  const std::shared_ptr<hosted_run> run{new hosted_run{
      .here = room_,
      .planned = current_.so_far.played,
      .is_narrated = has_humans || first.games == 1 || options_.delay || options_.keep_record ||
                     std::holds_alternative<race::rules>(first.rules),
      .delay = options_.delay.value_or(has_humans ? limits::live_delay : std::chrono::milliseconds{0}),
      .hints = options_.hints,
      .keep_record = options_.keep_record}};
  for (auto& [id, done] : resumed) run->accounts.open(run->planned.match_at(id), std::move(done));

  std::optional<double> saved;
  std::optional<double> published;
  clock::time_point next_standings;
  const auto on_tick = [&] {
    const double progress = run->accounts.progress().matches_done;
    if (progress != saved && on_progress(run->accounts)) saved = progress;
    if (progress == published || clock::now() < next_standings) return;
    actors::ledger::results so_far;
    run->accounts.look([&](const actors::ledger::results& played) { so_far = played; });
    publish_standings(so_far);
    published = progress;
    next_standings = clock::now() + limits::standings_interval;
  };

  current_.so_far.took.seconds = 0; // without the lobby's
  for (const round_of_matches& each : rounds) play_round(run, each, on_tick);
  current_.so_far.took.games = run->accounts.progress().games_played;
  run->accounts.look([&](const actors::ledger::results& played) { current_.so_far.matches = played; });
  publish_standings(current_.so_far.matches);
}

void host::play_round(const std::shared_ptr<hosted_run>& run, const std::vector<std::uint64_t>& matches,
                      const std::function<void()>& on_tick) {
  // The last boards stay up for a moment.
  const auto start = clock::now() + (room_->tables.empty() ? 0 : limits::delays_between_games) * run->delay;
  wait_until([&] { return clock::now() >= start; }, on_tick);
  if (!current_.is_going_on()) return;
  {
    const std::lock_guard lock{room_->mutex};
    room_->clear_tables();
    ++room_->round;
  }
  for (const std::uint64_t id : matches) {
    const std::optional<std::uint64_t> done = run->accounts.games_done(id);
    if (!done) continue;
    actors::table_setup setup = current_.table_for(run->planned.shared_match(id));
    setup.stand_in = stand_in_;
    if (*done == 0) run->accounts.open(*setup.game);
    start_match(run, std::move(setup));
  }
  wait_until([&] { return run->matches_in_play == 0; }, on_tick);
}

void host::publish_standings(const actors::ledger::results& played) {
  result so_far{.played = current_.so_far.played, .ranked = current_.so_far.ranked};
  for (const auto& [id, played_match] : played)
    if (played_match.forfeit || played_match.counts.games > 0) so_far.matches.emplace(id, played_match);
  standings scores = standings_of(so_far);
  const std::lock_guard lock{room_->mutex};
  room_->scores = std::move(scores);
  room_->touch(room_->changed);
}

bool host::offer_rematch() {
  if (!current_.is_going_on()) return false;
  {
    const std::lock_guard lock{room_->mutex};
    room_->enter_phase(phase::ended);
  }
  if (!options_.offers_rematch) return false;
  bool is_wanted = false;
  wait_until([&, due = clock::now() + limits::rematch_wait] {
    const auto humans = std::ranges::count_if(room_->guests, is_human_and_here);
    const auto keen = std::ranges::count_if(
        room_->guests, [](const auto& each) { return is_human_and_here(each) && each->wants_rematch; });
    is_wanted = room_->is_start_ordered || (keen > 0 && (keen == humans || clock::now() > due));
    if (is_wanted) room_->return_to_lobby();
    return is_wanted || humans == 0 || room_->is_close_ordered || clock::now() > due;
  });
  return is_wanted;
}

} // namespace dicegame::live
