#include "games/turns/secrecy.hpp"

#include "base/json.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "games/turns/rules_watch.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace dicegame::turns {
namespace {

struct secrecy_survey {
  void play(detail::random_stream chance) {
    const std::span state{watch.progress.imagined, rules.code->state_bytes};
    std::vector<int> points(rules.scored_seats());
    detail::score_keeper score{points};
    rules.game->start(state.data());
    watch.progress.at(detail::rules_progress::no_game, state.data());
    for (std::uint64_t steps = 0; steps < limits::sampled_steps; ++steps) {
      watch.progress.beat();
      const step next = rules.game->next(state.data());
      if (next.is_over()) return;
      if (rules.code->has_secrets) compare_views(state);
      if (next.what == step::kind::dice) {
        detail::seeded_dice dice{chance};
        rules.game->roll(state.data(), dice, score);
        continue;
      }
      const std::vector<std::byte> moves = rules.moves(state.data());
      const std::size_t count = moves.size() / rules.code->move_bytes;
      if (count > 1 && !rules.code->has_secrets && !lookalike) compare_choices(state, next.who, moves);
      rules.game->play(state.data(), &moves[chance.below(count) * rules.code->move_bytes], score);
    }
  }

  void compare_views(std::span<const std::byte> state) {
    const auto sees_all = [&](int seat) { return std::ranges::equal(rules.view(state.data(), seat), state); };
    has_secret_step |= rules.game->is_next_secret(state.data());
    hides_from_spectator |= !sees_all(no_seat);
    for (int seat = 0; seat < static_cast<int>(rules.seats); ++seat) hides_from_seat |= !sees_all(seat);
  }

  /// Two choices that differ in their states and look alike are how a secret shows in a game without `hide`.
  void compare_choices(std::span<const std::byte> state, int seat, std::span<const std::byte> moves) {
    value fields = rules.fields(state.data());
    const fingerprint looks = fingerprint_of(moves, fingerprint_of(std::to_string(seat) + to_toml(fields)));
    const fingerprint truth = fingerprint_of(state);
    if (states.emplace(looks, truth).first->second != truth) lookalike = std::move(fields);
  }

  std::optional<std::string> doubt() const {
    if (lookalike)
      return fmt::format(
          "choices that differ are shown alike, as {}. Strategies, `search` and `optimal` see the "
          "whole state, so give the game a `hide` if the difference is a secret; if not, show it "
          "or clear it",
          printable(json(*lookalike).text));
    if (!rules.code->has_secrets) return std::nullopt;
    if (!hides_from_seat)
      return "its `hide` never blanked anything for a seat; make it change the state that it is given";
    if (!has_secret_step)
      return "every throw and move was told to all, whatever `hide` blanks; use `secret_throw_of` or "
             "`secret_choice_of`";
    if (!hides_from_spectator)
      return "its `hide` never blanked anything for a spectator, so a live table's projector would show the "
             "secrets; blank them for `no_seat` too";
    return std::nullopt;
  }

  table_rules rules;
  rules_watch watch = {};
  std::unordered_map<fingerprint, fingerprint> states = {}; // by how they look
  std::optional<value> lookalike = {};                      // the fields that are shown
  bool has_secret_step = false;
  bool hides_from_seat = false;
  bool hides_from_spectator = false;
};

} // namespace

std::optional<std::string> doubt_about_secrets(const rules& game, std::size_t seats) {
  const std::shared_ptr<secrecy_survey> survey{new secrecy_survey{seated(game, seats)}};
  run_blaming_rules(survey->rules, survey->watch, [survey] {
    for (std::uint64_t number = 0; number < limits::checked_games; ++number)
      survey->play(detail::random_stream{}.branch(number));
  });
  return survey->doubt();
}

} // namespace dicegame::turns
