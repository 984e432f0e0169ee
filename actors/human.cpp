// A human is a player like any other, in any game, whose strategy is to ask at a console.
#include "actors/human.hpp"

#include "actors/player.hpp"

namespace dicegame::actors {
namespace {

class human_player final : public player_actor {
public:
  using player_actor::player_actor;

  caf::behavior make_behavior() override {
    return {[this](msg::begin) {
              meet_referee();
              console_ = seat().table->watching->open_console(seat());
              ready({.events = console_->wants_events()});
            },
            [this](const msg::seen& news) { console_->show(news.number, news.event); },
            [this](const msg::human_ask& ask) {
              console_->ask(ask.prompt);
              listen();
            },
            [this](msg::finish) { finished(); }};
  }

private:
  // It returns to its mailbox now and then, to hear if the match has been called off.
  void listen() {
    constexpr std::chrono::milliseconds patience{500};
    if (std::optional<human_answer> given = console_->wait_for_answer(patience))
      answer(msg::human_move{number(), std::move(*given)});
    else
      send(handle(), msg::resume_with{[this] { listen(); }});
  }

  std::unique_ptr<console> console_;
};

} // namespace

caf::actor spawn_human(const seat_setup& seat) {
  return spawn_with_own_thread<human_player>(seat.table->host, seat);
}

} // namespace dicegame::actors
