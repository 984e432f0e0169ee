#include "actors/questioner.hpp"

#include "actors/player.hpp"
#include "actors/runtime/variants.hpp"

#include <caf/scoped_actor.hpp>

namespace dicegame::actors {

struct questioner::handles {
  handles(caf::actor_system& system, caf::actor asked) : self(system), player(std::move(asked)) {
    self->monitor(player);
  }
  ~handles() { self->send(player, msg::finish{}); }

  caf::scoped_actor self;
  caf::actor player;
};

questioner::questioner(const seat_setup& seat)
    : handles_(std::make_unique<handles>(seat.table->host.system(), seat_player(seat))),
      player_(seat.player) {
  tell(msg::begin{});
  wishes_ = expect<msg::ready>();
}

questioner::~questioner() = default;

void questioner::tell(const msg::to_player& message) {
  send_any(*handles_->self, handles_->player, message);
}

msg::from_player questioner::listen() {
  msg::from_player heard = msg::failed{{player_, "left before the match was over"}};
  caf::behavior listening = on_any<msg::from_player>([&](msg::from_player next) {
                              heard = std::move(next);
                            }).or_else([](const caf::down_msg&) {});
  handles_->self->receive(listening);
  if (const auto* failure = std::get_if<msg::failed>(&heard)) throw forfeit{failure->why};
  if (const auto* failure = std::get_if<msg::rules_failed>(&heard)) throw rules_failure{failure->fault};
  return heard;
}

void questioner::finish() {
  tell(msg::finish{});
  expect<msg::finished>();
}

} // namespace dicegame::actors
