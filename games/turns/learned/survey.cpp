#include "games/turns/learned/survey.hpp"

#include "base/limits.hpp"

#include <cmath>

namespace dicegame::turns {
namespace {

constexpr std::size_t surveyed_games = 200;
constexpr std::size_t surveyed_steps = 50'000; // no further game is begun
constexpr std::size_t trial_searches = 100;
constexpr float gain_for_each_worth = 1.0F / 32; // about how their sizes compare

struct random_games {
  struct visit {
    std::vector<word> position;
    detail::state_facts facts;
    int last_seat; // `no_seat` at the opening
  };

  void play(game_model& model, detail::random_stream& luck, detail::rules_progress& progress) {
    while (games < surveyed_games && visits.size() < surveyed_steps) play_one(model, luck, progress);
  }

  void play_one(game_model& model, detail::random_stream& luck, detail::rules_progress& progress) {
    in_play = model.opening();
    word* const position = in_play.data();
    progress.at(detail::rules_progress::no_game, position);
    detail::state_facts facts = model.examine(position);
    double outcome = 0; // its first figure
    for (int steps = 0, last_seat = no_seat; !facts.next.is_over() && steps < limits::learning_game_steps;
         ++steps) {
      progress.beat();
      visits.push_back({in_play, facts, last_seat});
      last_seat = facts.next.who;
      const int points = model.make_step(position, facts.next, luck);
      facts = model.examine(position);
      outcome += model.reward(points, facts.starts_turn_after(last_seat));
    }
    if (facts.next.is_over()) outcome += model.at_ending(position, facts, 0)[0];
    ++games;
    sum += outcome;
    squares += outcome * outcome;
  }

  std::vector<word> in_play;
  std::vector<visit> visits;
  std::size_t games = 0;
  double sum = 0;
  double squares = 0;
};

/// Whether searches from those positions have no cycles, and few enough steps.
bool is_affordable(lookahead& ahead, const learned_game& untaught, const state_set& samples,
                   detail::rules_progress& progress) try {
  const lookahead::counts before = ahead.done();
  const std::size_t searches = std::min<std::size_t>(trial_searches, samples.size());
  for (std::size_t i = 0; i < searches; ++i) {
    ahead.start_afresh(untaught, progress);
    ahead.look_from(samples[i * samples.size() / searches]);
    if (ahead.done().steps - before.steps > searches * limits::searched_turn_steps) return false;
  }
  return ahead.done().cycles == before.cycles || untaught.reach >= horizon::next_throw;
} catch (const too_far_ahead&) {
  return false;
}

survey survey_of(const random_games& played, lookahead& ahead, horizon furthest,
                 detail::rules_progress& progress) {
  const double mean = played.sum / static_cast<double>(played.games);
  const double spread =
      std::sqrt(std::max(played.squares / static_cast<double>(played.games) - mean * mean, 0.0));
  // Good play scores more than random play, and takes far fewer turns.
  const bool is_of_chances = ahead.model().judged_by() == aim::to_win;
  const auto scale = static_cast<float>(is_of_chances ? 1 : std::max({spread, mean, -mean / 4, 1.0}));
  const auto turns_of_loss = static_cast<float>(10 * (std::abs(mean) + 10));

  const value_network blank{std::vector<folded_layer>(ahead.model().rules().seats), {.figures = 1}};
  for (learned_game untaught{furthest, 0, blank, blank};; untaught.reach = nearer(untaught.reach)) {
    ahead.start_afresh(untaught, progress);
    state_set positions{ahead.model().words() * sizeof(word)};
    positions.add(ahead.model().opening().data());
    state_set choices = positions;
    for (const auto& [position, facts, last_seat] : played.visits)
      if (last_seat != no_seat && ahead.is_at_horizon(facts, last_seat))
        positions.add(position.data());
      else if (facts.next.what == step::kind::choice)
        choices.add(position.data());
    if (untaught.reach == horizon::next_step || is_affordable(ahead, untaught, positions, progress))
      return {untaught.reach,
              std::move(positions),
              std::move(choices),
              is_of_chances ? 0 : scale,
              scale * gain_for_each_worth,
              turns_of_loss};
  }
}

} // namespace

survey survey_game(const problem& given, horizon furthest, detail::random_stream luck) {
  lookahead ahead{given.rules};
  random_games played;
  std::optional<survey> found;
  given.run_rules(0, [&](detail::rules_progress& progress) {
    played.play(ahead.model(), luck, progress);
    found = survey_of(played, ahead, furthest, progress);
  });
  return std::move(*found);
}

} // namespace dicegame::turns
