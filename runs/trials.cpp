#include "runs/trials.hpp"

#include "actors/range_owner.hpp"
#include "actors/study/range_dealer.hpp"
#include "base/text.hpp"
#include "formats/bot_lines.hpp"
#include "formats/narration.hpp"
#include "runs/each_game.hpp"
#include "runs/race_hunt.hpp"
#include "runs/timed_answers.hpp"

namespace dicegame::runs {
namespace {

struct candidate {
  std::string name;
  std::uint64_t first_match;
  int player;
  double games = 0;
  double matches = 0;
};

struct custom_field {
  std::vector<candidate> candidates;
  double tables = 0; // that could be busy at once
};

/// The players of one entry with `count` are tried once, under the first one's name.
custom_field custom_players_in(const plan& played, std::uint64_t first, std::uint64_t end) {
  custom_field field;
  std::map<std::string, std::size_t> by_name;
  for (std::uint64_t id = first; id < end; ++id) {
    const match game = played.match_at(id);
    field.tables += actors::needs_one_table(game) ? 1 : limits::threads;
    std::size_t entry = 0;
    for (int number = 0; number < std::ssize(game.players); ++number) {
      const player& each = game.players[number];
      if (!each.plays->custom) continue;
      if (number == 0 || each.plays != game.players[number - 1].plays) {
        entry = by_name.try_emplace(each.name, field.candidates.size()).first->second;
        if (entry == field.candidates.size()) field.candidates.push_back({each.name, id, number});
      }
      field.candidates[entry].games += static_cast<double>(game.games);
      ++field.candidates[entry].matches;
    }
  }
  return field;
}

/// Among random players, and with nothing that may change a game but its own answers.
std::shared_ptr<const match> match_for_hunt(match game, int tried, const catalogue& strategies) {
  player_settings plays = *game.players[tried].plays;
  plays.latency = plays.jitter = {};
  game.players[tried].plays = std::make_shared<const player_settings>(std::move(plays));
  if (auto* const rules = std::get_if<race::rules>(&game.rules)) {
    rules->first_by = race::order::clock;
    game.players.resize(
        std::max<std::size_t>(tried + 1, std::min<std::size_t>(game.players.size(), limits::pig_players)));
  }
  return among_random_players(std::move(game), tried, strategies);
}

/// For a player that counts on seeing each game from start to end. A game counts as one answer. Throws
/// forfeit.
trial try_whole_games(const seat_setup& seat) {
  actors::blocking_owner referee{seat.table};
  const timed_answers timed = time_answers(seat, [&](std::uint64_t game, std::size_t /*count*/) {
    referee.play({game, 1});
    return std::size_t{1};
  });
  referee.close();
  return {timed.answers_per_second, timed.seconds_to_start, 1};
}

tried_player failure_of(const std::string& name, const match& game, forfeit why) {
  if (!why.question.empty()) why.question = formats::labelled_question(game.rules, trimmed(why.question));
  return {name, why};
}

tried_player hunt_for_races(actors::table_setup table, const catalogue& strategies, const candidate& who,
                            const trial_options& options, const trial_listener& show) {
  table.game = match_for_hunt(*table.game, who.player, strategies);
  const auto hunt = std::make_shared<std::optional<race_hunt>>();
  const auto failure = [hunt = std::weak_ptr{hunt}, game = table.game, name = who.name](const forfeit& why) {
    tried_player tried = failure_of(name, *game, why);
    tried.failed_schedule = (*hunt.lock())->schedule();
    return tried;
  };
  table.alarm.on_player_stopped = [show, failure](std::uint64_t /*match*/, const forfeit& why) {
    show(failure(why));
  };
  const formats::narrator voice{table.game->rules, table.game->names()};
  hunt->emplace(std::move(table), who.player);
  try {
    if (!options.schedule) return {.name = who.name, .schedules = (*hunt)->try_many_schedules()};
    (*hunt)->try_schedule(*options.schedule, [voice, print = options.trace](const traced_message& told) {
      print(voice.trace(told));
    });
    return {.name = who.name, .schedules = 1};
  } catch (const forfeit& caught) {
    return failure(caught);
  }
}

/// `table` seats its first match.
tried_player time_one(actors::table_setup table, const catalogue& strategies, const candidate& who,
                      const trial_listener& show) {
  const auto failure = std::bind_front(failure_of, who.name, *table.game);
  table.alarm.on_player_stopped = [show, failure](std::uint64_t /*match*/, const forfeit& why) {
    show(failure(why));
  };
  const bool plays_whole_games = table.game->players[who.player].plays->takes_one_game_at_a_time;
  if (plays_whole_games)
    table.game = among_random_players(*table.game, who.player, strategies);
  else
    table.lanes = limits::stateful_batch;
  const seat_setup seat = seat_at(share(table), who.player);
  try {
    const trial found =
        plays_whole_games
            ? try_whole_games(seat)
            : std::visit([&](const auto& rules) { return try_player(rules, seat); }, seat.game().rules);
    const double questions = std::min(who.games * found.questions_per_game, found.distinct_questions);
    const double answering = found.answers_per_second > 0 ? questions / found.answers_per_second : 0;
    return {who.name,
            {},
            found.answers_per_second,
            answering + who.matches * found.seconds_to_start,
            plays_whole_games ? "games" : "answers"};
  } catch (const forfeit& caught) {
    return failure(caught);
  }
}

/// Nothing if the options leave it out.
std::optional<tried_player> try_one(const actors::table_setup& table, const catalogue& strategies,
                                    const candidate& who, const trial_options& options,
                                    const trial_listener& show) {
  const player_settings& plays = *table.game->players[who.player].plays;
  const bool can_be_scheduled = plays.is(detail::form::actor) && !plays.is_elsewhere();
  if ((options.player && options.player != who.name) || (options.schedule && !can_be_scheduled))
    return std::nullopt;
  tried_player hunted =
      can_be_scheduled ? hunt_for_races(table, strategies, who, options, show) : tried_player{};
  if (hunted.problem || options.schedule) return hunted;
  tried_player timed = time_one(table, strategies, who, show);
  timed.schedules = hunted.schedules;
  timed.is_actor_elsewhere = plays.is(detail::form::actor) && plays.is_elsewhere();
  timed.is_pure = plays.pure;
  return timed;
}

} // namespace

std::shared_ptr<const match> among_random_players(match game, int tried, const catalogue& strategies) {
  const std::string strategy = facts_of(game.rules).default_strategy.value_or("random");
  const auto random =
      std::make_shared<const player_settings>(config::usual_settings_of(strategy, game.rules, strategies));
  for (int number = 0; number < std::ssize(game.players); ++number)
    if (number != tried) game.players[number].plays = random;
  game.order = seating::fixed;
  game.scheduled.reset();
  return std::make_shared<const match>(std::move(game));
}

double try_players(active_run& current, const catalogue& strategies, const trial_options& options,
                   const trial_listener& show) {
  if (!current.is_going_on()) return 0;
  const auto seconds = std::make_shared<std::atomic<double>>();
  current.attempt([&] {
    return current.host->supervise_work([&host = *current.host, cached = current.cached,
                                         played = current.so_far.played, first = current.first_match(),
                                         end = current.end_match(), show, seconds, strategies, options] {
      const custom_field field = custom_players_in(played, first, end);
      for (const candidate& each : field.candidates) {
        const std::optional<tried_player> tried =
            try_one({host, cached, played.shared_match(each.first_match)}, strategies, each, options, show);
        if (!tried) continue;
        *seconds += tried->seconds_in_run / std::min<double>(field.tables, host.threads());
        show(*tried);
      }
    });
  });
  return *seconds;
}

} // namespace dicegame::runs
