#include "games/turns/preparation.hpp"

#include "games/turns/history.hpp"
#include "games/turns/rules_watch.hpp"

namespace dicegame::turns {
namespace {

struct preparation {
  void find_all() {
    std::vector<int> labels(rules.seats, team_list::no_team);
    team_list team{labels};
    rules.game->teams(team);
    rules.teams = team_sheet{labels};
    if (history) rules.resumed = std::make_shared<const opening>(follow(*history, rules, watch.progress));
  }

  table_rules rules;
  std::shared_ptr<const value> history;
  rules_watch watch = {};
};

} // namespace

void prepare(rules& game, std::size_t seats) {
  if (!game.code->has_teams && !game.from) return;
  game.resumed = nullptr;
  const std::shared_ptr<preparation> work{new preparation{seated(game, seats), game.from}};
  run_blaming_rules(work->rules, work->watch, [work] { work->find_all(); });
  game.teams = work->rules.teams;
  game.resumed = work->rules.resumed;
}

} // namespace dicegame::turns
