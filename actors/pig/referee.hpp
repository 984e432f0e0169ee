#pragma once

#include "actors/referee.hpp"
#include "games/pig/batch.hpp"

namespace dicegame::actors {

/// What Pig's two referees share: the games in play, and solving for the players that need it.
class pig_referee : public referee {
public:
  pig_referee(caf::actor_config& config, const pig::rules& rules, std::shared_ptr<const table_setup> table,
              const caf::actor& owner)
      : referee(config, std::move(table), owner), rules_(rules) {}

protected:
  void prepare() override;
  void start(game_range range);

  const pig::rules& rules() const { return rules_; }
  pig::batch& games() { return *games_; }

private:
  const pig::rules& rules_;
  std::optional<pig::batch> games_;
};

caf::actor spawn_pig_narrator(const pig::rules& rules, std::shared_ptr<const table_setup> table,
                              const caf::actor& owner);

} // namespace dicegame::actors
