#include "actors/player.hpp"

#include "actors/games.hpp"
#include "actors/remote/remote_seat.hpp"

namespace dicegame::actors {

player_actor::player_actor(caf::actor_config& config, seat_setup seat)
    : actor(config, seat.table->host), seat_(std::move(seat)) {}

caf::behavior player_actor::make_behavior() {
  return questions().or_else(
      [this](msg::begin) {
        referee_ = sender();
        on_begin();
      },
      [this](const msg::endings& heard) {
        for (const ended_game& each : heard.games) on_ending(each.game, each.winner == number());
      },
      [this](msg::finish) { on_finish(); });
}

void player_actor::on_exit() {
  referee_ = nullptr;
}

void player_actor::ready(msg::ready wishes) {
  wishes.player = number();
  answer(wishes);
}

void player_actor::finished() {
  answer(msg::finished{number()});
  quit();
}

void player_actor::on_exception() {
  try {
    throw;
  } catch (const foul& caught) {
    answer(msg::failed{{number(), caught.what(), caught.question, caught.standard_error}});
  } catch (const forfeit& caught) {
    answer(msg::failed{caught.why});
  } catch (...) {
    actor::on_exception();
    send_exit(referee_,
              caf::exit_reason::user_shutdown); // a node goes on, and its peer must not be left waiting
  }
}

caf::actor seat_player(const seat_setup& seat) {
  if (seat.plays().is_elsewhere()) return spawn_remote_seat(seat);
  return std::visit([&](const auto& rules) { return spawn_player(rules, seat); }, seat.game().rules);
}

} // namespace dicegame::actors
