#include "games/turns/lookalikes.hpp"

#include "base/limits.hpp"
#include "games/turns/rules_watch.hpp"

#include <unordered_map>

namespace dicegame::turns {
namespace {

struct lookalike_search {
  void play(detail::random_stream chance) {
    const std::span state{watch.progress.imagined, rules.code->state_bytes};
    std::vector<int> points(rules.scored_seats());
    detail::score_keeper score{points};
    rules.game->start(state.data());
    watch.progress.at(detail::rules_progress::no_game, state.data());
    for (std::uint64_t steps = 0; steps < limits::sampled_steps && !found; ++steps) {
      watch.progress.beat();
      const step next = rules.game->next(state.data());
      if (next.is_over()) return;
      if (next.what == step::kind::dice) {
        detail::seeded_dice dice{chance};
        rules.game->roll(state.data(), dice, score);
        continue;
      }
      const std::vector<std::byte> moves = rules.moves(state.data());
      const std::size_t count = moves.size() / rules.code->move_bytes;
      if (count > 1) compare(state, next.who, moves);
      rules.game->play(state.data(), &moves[chance.below(count) * rules.code->move_bytes], score);
    }
  }

  void compare(std::span<const std::byte> state, int seat, std::span<const std::byte> moves) {
    value fields = rules.fields(state.data());
    const fingerprint looks = fingerprint_of(moves, fingerprint_of(std::to_string(seat) + to_toml(fields)));
    const fingerprint truth = fingerprint_of(state);
    if (states.emplace(looks, truth).first->second != truth) found = std::move(fields);
  }

  table_rules rules;
  rules_watch watch = {};
  std::unordered_map<fingerprint, fingerprint> states = {}; // by how they look
  std::optional<value> found = {};
};

} // namespace

std::optional<value> find_lookalike_choices(const rules& game, std::size_t seats) {
  const std::shared_ptr<lookalike_search> search{new lookalike_search{seated(game, seats)}};
  run_blaming_rules(search->rules, search->watch, [search] {
    for (std::uint64_t number = 0; number < limits::checked_games; ++number)
      search->play(detail::random_stream{}.branch(number));
  });
  return search->found;
}

} // namespace dicegame::turns
