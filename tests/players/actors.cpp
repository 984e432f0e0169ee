// Actors for the tests, most of them broken.
#include "crashes.hpp"

#include <dicegame/actor.hpp>

#include <csignal>
#include <thread>

using namespace dicegame;

struct private_note {
  pig::question asked;
};
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(private_note)

namespace {

using actor = caf::event_based_actor;

pig::answer at_twenty(const pig::question& asked) {
  return {asked.game, asked.at.turn_total >= 20 ? pig::move::hold : pig::move::roll};
}

/// An actor with one handler, which gets the actor, its seat and a `Message`.
template <class Message, class Handler>
auto on(Handler handler) {
  return [handler](actor* self, const seat& me) -> caf::behavior {
    return {[handler, self, &me](const Message& message) { handler(self, me, message); }};
  };
}

/// An actor that a player spawns, with one handler.
template <auto Handler>
class helper : public actor {
public:
  using actor::event_based_actor;

  caf::behavior make_behavior() override { return {Handler}; }
};

pig::answer advise(const private_note& note) {
  return at_twenty(note.asked);
}

void hang(const private_note& /*note*/) {
  for (;;) std::this_thread::sleep_for(std::chrono::seconds{1});
}

void crash(const private_note& /*note*/) {
  overflow_stack();
}

void say_nothing(const private_note& /*note*/) {}

private_note echo(const private_note& note) {
  return note;
}

void expect_ending(const ending& /*ended*/) {}

template <class Adviser>
caf::behavior delegating(actor* self, const seat& me) {
  const caf::actor adviser = self->spawn<Adviser, caf::linked>();
  return {[self, adviser](const pig::question& asked) { self->send(adviser, private_note{asked}); },
          [self, &me](const pig::answer& advice) { self->send(me.referee, advice); }};
}

template <class Adviser>
caf::behavior requesting(actor* self, const seat& me) {
  const caf::actor adviser = me.spawn<Adviser>("adviser");
  return {[self, &me, adviser](const pig::question& asked) {
    self->request(adviser, caf::infinite, private_note{asked}).then([self, &me](const pig::answer& advice) {
      self->send(me.referee, advice);
    });
  }};
}

/// It asks its helper only once that has ended.
caf::behavior asking_too_late(actor* self, const seat& me) {
  const caf::actor helper = me.spawn("brief", [](actor* /*own*/) {});
  self->monitor(helper);
  self->set_down_handler([self, helper](const caf::down_msg& /*down*/) {
    self->request(helper, caf::infinite, 1).then([](int /*reply*/) {});
  });
  return {[](const pig::question& /*asked*/) {}};
}

void throw_batch(actor* self, const seat& me, const race::target_batch& batch) {
  race::roll_batch thrown;
  for (const race::target& each : batch.targets) {
    dice die = me.dice_for(each.game);
    std::vector<int>& faces = thrown.faces.emplace_back();
    while (faces.empty() || faces.back() != each.face) faces.push_back(die.roll(each.sides));
  }
  self->send(me.referee, std::move(thrown));
}

} // namespace

DICEGAME_PLUGIN(players) {
  players.add_pig_actor("delegating", "asks an actor of its own", &delegating<helper<advise>>,
                        {.pure = true});
  players.add_pig_actor("helper-hangs", "", &delegating<helper<hang>>);
  players.add_pig_actor("helper-crashes", "", &delegating<helper<crash>>, {.pure = true});
  players.add_pig_actor("helper-deaf", "", &delegating<helper<expect_ending>>);
  players.add_pig_actor("helper-mute", "", &requesting<helper<say_nothing>>);
  players.add_pig_actor("helper-echoes", "", &requesting<helper<echo>>);
  players.add_pig_actor("helper-gone", "", &asking_too_late);
  players.add_pig_actor("actor-crashes", "", on<pig::question>([](auto&&...) { std::raise(SIGSEGV); }),
                        {.pure = true});
  players.add_pig_actor("actor-confides", "",
                        on<pig::question>([](actor* self, const seat& me, const auto& asked) {
                          self->send(me.referee, private_note{asked});
                        }));
  players.add_pig_actor("actor-throws", "",
                        on<pig::question>([](auto&&...) { throw std::runtime_error{"my own bug"}; }));
  players.add_pig_actor("actor-quits", "", on<pig::question>([](actor* self, auto&&...) { self->quit(); }));
  players.add_pig_actor("actor-silent", "", on<pig::question>([](auto&&...) {}));
  players.add_pig_actor("actor-deaf", "", on<ending>([](auto&&...) {}));
  players.add_pig_actor("actor-hangs", "", on<pig::question>([](auto&&...) {
                          for (;;) std::this_thread::sleep_for(std::chrono::seconds{1});
                        }));
  players.add_pig_actor("actor-twice", "",
                        on<pig::question>([](actor* self, const seat& me, const auto& asked) {
                          for (int i = 0; i < 2; ++i) self->send(me.referee, at_twenty(asked));
                        }));
  players.add_pig_actor("actor-wrong-size", "",
                        on<pig::question_batch>([](actor* self, const seat& me, const auto&) {
                          self->send(me.referee, pig::answer_batch{});
                        }),
                        {.batches = true});

  players.add_race_actor("actor-batches", "", on<race::target_batch>(&throw_batch),
                         {.batches = true, .pure = true});
  players.add_race_actor("actor-hits-twice", "",
                         on<race::target>([](actor* self, const seat& me, const auto& target) {
                           for (int i = 0; i < 2; ++i)
                             self->send(me.referee, race::roll{target.game, target.face});
                         }));
  players.add_race_actor("actor-impossible", "",
                         on<race::target>([](actor* self, const seat& me, const auto& target) {
                           self->send(me.referee, race::roll{target.game, 0});
                         }));
  players.add_race_actor("actor-endless", "",
                         on<race::target>([](actor* self, const seat& me, const auto& target) {
                           for (;;)
                             self->send(me.referee, race::roll{target.game, target.face % target.sides + 1});
                         }));
}
