// The actors of docs/guides/concurrency.md. Each plays Pig.
#include <dicegame/actor.hpp>

#include <map>
#include <stdexcept>

using namespace dicegame;
using actor = caf::event_based_actor;

caf::behavior first(actor* /*self*/, const seat& /*me*/) {
  return {[](const pig::question& asked) {
    return pig::answer{asked.game, asked.at.turn_total >= 20 ? pig::move::hold : pig::move::roll};
  }};
}

struct worry {
  std::uint64_t game;
  int turn_total;
};
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(worry)

struct estimate {
  std::uint64_t game;
  int sixths; // of a point
};
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(estimate)

std::string to_string(const worry& about) {
  return std::to_string(about.turn_total) + " at stake";
}

pig::answer advice_on(const worry& about) {
  return {about.game, about.turn_total >= 20 ? pig::move::hold : pig::move::roll};
}

caf::behavior adviser(actor* /*self*/) {
  return {[](const worry& about) { return advice_on(about); }};
}

caf::behavior advised(actor* self, const seat& me) {
  const caf::actor helper = me.spawn("adviser", &adviser);
  return {[self, helper](const pig::question& asked) {
            self->send(helper, worry{asked.game, asked.at.turn_total});
          },
          [self, &me](const pig::answer& advice) { self->send(me.referee, advice); }};
}

caf::behavior frail_adviser(actor* /*self*/) {
  return {[answers = 0](const worry& about) mutable {
    if (++answers > 2) throw std::runtime_error{"worn out"};
    return advice_on(about);
  }};
}

class supervisor {
public:
  caf::behavior operator()(actor* self, const seat& me) {
    const auto start_helper = [this, self, &me] {
      helper_ = me.spawn("adviser", &frail_adviser);
      self->monitor(helper_);
      for (const auto& [game, about] : unanswered_) self->send(helper_, about);
    };
    self->set_down_handler([start_helper](const caf::down_msg& /*down*/) { start_helper(); });
    start_helper();
    return {[this, self](const pig::question& asked) {
              unanswered_[asked.game] = {asked.game, asked.at.turn_total};
              self->send(helper_, unanswered_[asked.game]);
            },
            [this, self, &me](const pig::answer& advice) {
              unanswered_.erase(advice.game);
              self->send(me.referee, advice);
            }};
  }

private:
  caf::actor helper_;
  std::map<std::uint64_t, worry> unanswered_; // by game
};

caf::behavior optimist(actor* /*self*/) {
  return {[](const worry& about) { return estimate{about.game, 2 + 3 + 4 + 5 + 6}; }};
}

caf::behavior pessimist(actor* /*self*/) {
  return {[](const worry& about) { return estimate{about.game, about.turn_total}; }};
}

class hasty {
public:
  caf::behavior operator()(actor* self, const seat& me) {
    const std::array helpers{me.spawn("optimist", &optimist), me.spawn("pessimist", &pessimist)};
    return {[self, helpers](const pig::question& asked) {
              for (const caf::actor& each : helpers) self->send(each, worry{asked.game, asked.at.turn_total});
            },
            [this, self, &me](const estimate& next) {
              if (gains_.try_emplace(next.game, next.sixths).second) return; // the optimist was asked first
              const bool is_worth_it = gains_.extract(next.game).mapped() > next.sixths;
              self->send(me.referee, pig::answer{next.game, is_worth_it ? pig::move::roll : pig::move::hold});
            }};
  }

private:
  std::map<std::uint64_t, int> gains_; // by game
};

caf::behavior careful(actor* self, const seat& me) {
  const caf::actor for_it = me.spawn("optimist", &optimist);
  const caf::actor against_it = me.spawn("pessimist", &pessimist);
  return {[=, &me](const pig::question& asked) {
    const worry about{asked.game, asked.at.turn_total};
    self->request(for_it, caf::infinite, about).then([=, &me](const estimate& gain) {
      self->request(against_it, caf::infinite, about).then([=, &me](const estimate& loss) {
        const pig::move chosen = gain.sixths > loss.sixths ? pig::move::roll : pig::move::hold;
        self->send(me.referee, pig::answer{about.game, chosen});
      });
    });
  }};
}

DICEGAME_PLUGIN(players) {
  players.add_pig_actor("first", "holds at 20", &first, {.pure = true});
  players.add_pig_actor("advised", "asks a helper", &advised, {.pure = true});
  players.add_pig_actor("supervisor", "restarts its helper", supervisor{}, {.pure = true});
  players.add_pig_actor("hasty", "has a race", hasty{}, {.pure = true});
  players.add_pig_actor("careful", "has none", &careful, {.pure = true});
}
