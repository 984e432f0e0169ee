// The host's end of a bot that has joined. It sends what a seat on a node gets, but takes back only the one
// answer that it has asked for, or a forfeit.
#include "actors/guests/guest.hpp"

#include "actors/remote/wire.hpp"
#include "config/nodes/peer.hpp"

namespace dicegame::actors {
namespace {

class guest_bot final : public guest_actor {
public:
  using guest_actor::guest_actor;

  caf::behavior make_behavior() override {
    return {[this](msg::begin) {
              meet_referee();
              ask_for_seat();
            },
            [this](const msg::pig_ask& ask) { ask_for_moves<msg::pig_moves>(ask); },
            [this](const msg::turn_ask& ask) { ask_for_moves<msg::turn_moves>(ask); },
            [this](const msg::endings& heard) {
              line().tell({letter::kind::news, wire::pack<msg::to_player>(heard)});
            },
            [this](msg::finish) {
              is_dismissed_ = true;
              leave_if_dismissed();
            }};
  }

  void on_exit() override {
    line().tell({letter::kind::dismissal});
    guest_actor::on_exit();
  }

private:
  void ask_for_seat() {
    const match& game = seat().game();
    const msg::open_seat request{.seat = config::write_seat(game, number()),
                                 .seats = game.players.size(),
                                 .player = number(),
                                 .key = seat().key,
                                 .lanes = seat().table->lanes,
                                 .is_mirrored = game.order == seating::mirror};
    await<msg::ready>(
        {letter::kind::seating, wire::pack(request)}, seat().plays().timeout + limits::guest_seating,
        [this](const msg::ready& wishes) {
          const bool has_one_lane = seat().table->lanes == 1;
          ready({.endings = wishes.endings, .last_positions = wishes.last_positions && has_one_lane});
        });
  }

  template <class Moves>
  void ask_for_moves(const auto& ask) {
    using std::chrono::microseconds;
    const microseconds clock = seat().plays().timeout;
    const auto more_positions = static_cast<std::int64_t>(ask.games->size) - 1;
    await<Moves>({letter::kind::question, wire::pack<msg::to_player>(ask)},
                 clock + std::min<microseconds>(clock * more_positions, limits::guest_batch_time),
                 [this](Moves given) {
                   given.player = number();
                   answer(std::move(given));
                 });
  }

  template <class Answer>
  void await(letter sent, std::chrono::microseconds clock, std::function<void(Answer)> then) {
    is_waiting_ = true;
    ask_guest(std::move(sent), clock, [this, clock, then = std::move(then)](const guest_reply& reply) {
      require_answer(reply, clock);
      then(checked<Answer>(reply.bytes));
      is_waiting_ = false;
      leave_if_dismissed();
    });
  }

  template <class Answer>
  static Answer checked(const wire::frame& bytes) {
    std::optional<msg::from_player> given = wire::unpack<msg::from_player>(bytes);
    const msg::from_player* const read = given ? &*given : nullptr;
    if (const auto* const wanted = std::get_if<Answer>(read)) return *wanted;
    if (const auto* const failure = std::get_if<msg::failed>(read))
      throw foul{failure->why.cause, {failure->why.question}, failure->why.standard_error};
    if (const auto* const failure = std::get_if<msg::rules_failed>(read)) throw foul{failure->fault.cause};
    throw foul{"sent something that the protocol does not allow"};
  }

  /// Like any player, it answers an open question before it leaves, so that speed cannot decide who forfeits.
  void leave_if_dismissed() {
    if (is_dismissed_ && !is_waiting_) finished();
  }

  bool is_waiting_ = false;
  bool is_dismissed_ = false;
};

} // namespace

caf::actor spawn_guest_bot(const seat_setup& seat) {
  return spawn_on<guest_bot>(seat.table->host, seat);
}

} // namespace dicegame::actors
