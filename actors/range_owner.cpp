#include "actors/range_owner.hpp"

#include "actors/referee.hpp"

#include <caf/scoped_actor.hpp>

namespace dicegame::actors {
namespace {

class range_owner final : public actor {
public:
  range_owner(caf::actor_config& config, shared_table table, game_range games,
              std::function<void(match_result)> on_end)
      : actor(config, table->host), table_(std::move(table)), games_(games), on_end_(std::move(on_end)) {}

  caf::behavior make_behavior() override {
    send(spawn_referee(table_, handle()), msg::play{games_});
    return {[this](msg::played& news) {
              played_ = {news.quit ? match_status::quit : match_status::finished, std::move(news.counts)};
              send(sender(), msg::close{});
            },
            [this](msg::failed& failure) {
              end({match_status::forfeit, {}, std::move(failure.why)});
            },
            [](const msg::rules_failed& failure) { throw rules_failure{failure.fault}; },
            [this](msg::closed) { end(std::move(played_)); }};
  }

private:
  void end(match_result ending) {
    on_end_(std::move(ending));
    quit();
  }

  shared_table table_;
  game_range games_;
  std::function<void(match_result)> on_end_;
  match_result played_;
};

} // namespace

void play_range(const shared_table& table, game_range games, std::function<void(match_result)> on_end) {
  table->host.system().spawn<range_owner>(table, games, std::move(on_end));
}

struct blocking_owner::handles {
  explicit handles(const shared_table& table)
      : self(table->host.system()), referee(spawn_referee(table, self)) {}

  /// Returns the tally in the referee's answer, if that has one.
  tally ask(auto order) {
    tally counts;
    self->send(referee, order);
    self->receive([&](msg::played& news) { counts = std::move(news.counts); }, [](msg::closed) {},
                  [](const msg::failed& failure) { throw forfeit{failure.why}; },
                  [](const msg::rules_failed& failure) { throw rules_failure{failure.fault}; });
    return counts;
  }

  caf::scoped_actor self;
  caf::actor referee;
};

blocking_owner::blocking_owner(const shared_table& table) : handles_(std::make_unique<handles>(table)) {}

blocking_owner::~blocking_owner() = default;

tally blocking_owner::play(game_range games) {
  return handles_->ask(msg::play{games});
}

void blocking_owner::close() {
  handles_->ask(msg::close{});
}

} // namespace dicegame::actors
