#include "games/turns/learned/game_model.hpp"

#include "base/fingerprint.hpp"
#include "base/limits.hpp"
#include "games/turns/exact/handful_chances.hpp"
#include "games/turns/exact/pool_chances.hpp"

#include <numeric>

namespace dicegame::turns {
namespace {

using team_leads = std::array<std::int32_t, limits::turn_game_seats>; // the first team's is always 0

} // namespace

game_model::game_model(table_rules rules)
    : rules_(std::move(rules)), next_{.tables = {pool_chances, handful_chances}, .lists_points = leads_ > 0} {
  for (int seat = 0, teams = 0; seat < static_cast<int>(rules_.seats); ++seat) {
    const int captain = rules_.teams.captain_of(seat);
    team_of_.push_back(captain == seat ? teams++ : team_of_[captain]);
  }
}

std::vector<word> game_model::position_of(const std::byte* state, std::span<const int> points) const {
  std::vector<word> position(words());
  std::memcpy(position.data(), state, rules_.code->state_bytes);
  add_to_leads(position.data(), points);
  return position;
}

std::vector<word> game_model::opening() const {
  const turns::opening start = rules_.start();
  return position_of(start.state.data(), start.points);
}

detail::state_facts game_model::examine(const word* position) const {
  detail::state_facts facts;
  rules_.game->examine(position, facts);
  return facts;
}

void game_model::add_to_leads(word* position, std::span<const int> points) const {
  if (leads_ == 0) return;
  std::array<std::int64_t, limits::turn_game_seats> totals{};
  for (std::size_t seat = 0; seat < points.size(); ++seat) totals[team_of_[seat]] += points[seat];
  team_leads leads{};
  std::memcpy(&leads[1], position + state_words_, leads_ * sizeof leads[0]);
  for (std::size_t team = 1; team <= leads_; ++team)
    leads[team] = static_cast<std::int32_t>(leads[team] + totals[team] - totals[0]);
  std::memcpy(position + state_words_, &leads[1], leads_ * sizeof leads[0]);
}

const detail::successors& game_model::expand(const word* position, step now, bool samples_dice) {
  if (samples_dice && now.what == step::kind::dice) {
    sample_throws(position);
    return next_;
  }
  try {
    rules_.game->expand(position, now, next_);
  } catch (const detail::too_many_outcomes&) {
    return expand(position, now, true);
  }
  if (leads_ > 0) append_leads(position);
  return next_;
}

/// Makes positions of the states that the rules have listed.
void game_model::append_leads(const word* position) {
  spare_.resize(next_.chances.size() * words());
  for (std::size_t i = 0; i < next_.size; ++i) {
    word* const after = &spare_[i * words()];
    std::copy_n(&next_.states[i * state_words_], state_words_, after);
    std::copy(position + state_words_, position + words(), after + state_words_);
    const std::span points{&next_.points[i * rules_.seats], rules_.seats};
    if (std::ranges::any_of(points, std::identity{})) add_to_leads(after, points);
  }
  std::swap(spare_, next_.states);
}

void game_model::sample_throws(const word* position) {
  while (next_.chances.size() < limits::sampled_throws) next_.enlarged(words());
  next_.states.resize(next_.chances.size() * words());
  next_.size = limits::sampled_throws;
  detail::random_stream stream{
      fingerprint_of({reinterpret_cast<const char*>(position), words() * sizeof(word)})};
  for (std::size_t i = 0; i < next_.size; ++i) {
    std::copy_n(position, words(), &next_.states[i * words()]);
    next_.rewards[i] = throw_once(&next_.states[i * words()], stream);
    next_.chances[i] = 1.0 / limits::sampled_throws;
  }
}

int game_model::make_step(word* position, step now, detail::random_stream& luck,
                          std::optional<detail::move_index> move) {
  if (now.what == step::kind::dice) return throw_once(position, luck);
  expand(position, now, false);
  const std::size_t made = move ? *move : luck.below(next_.size);
  std::copy_n(&next_.states[made * words()], words(), position);
  return next_.rewards[made];
}

int game_model::throw_once(word* position, detail::random_stream& stream) const {
  seat_numbers points{};
  const std::span scored = std::span{points}.first(rules_.scored_seats());
  detail::score_keeper score{scored};
  detail::seeded_dice dice{stream};
  rules_.game->roll(reinterpret_cast<std::byte*>(position), dice, score);
  add_to_leads(position, scored);
  return score.added();
}

worth game_model::at_ending(const word* position, const detail::state_facts& facts,
                            double turns_of_loss) const {
  const int seats = static_cast<int>(rules_.seats);
  worth figures{};
  if (aim_ == aim::most_payoff) {
    const seat_numbers paid = rules_.payoffs(state_in(position));
    for (int seat = 0; seat < seats; ++seat) figures[team_of_[seat]] = paid[seat];
    return figures;
  }
  team_leads leads{};
  std::memcpy(&leads[1], position + state_words_, leads_ * sizeof leads[0]);
  const unsigned winners = facts.next.what == step::kind::by_points
                               ? won_by_highest(seats, [&](int seat) { return leads[team_of_[seat]]; }).who
                               : rules_.teams.with_partners(facts.winners);
  if (winners == 0) return without_winner(turns_of_loss);
  for (int seat = 0; aim_ == aim::to_win && seat < seats; ++seat)
    figures[team_of_[seat]] = (winners >> seat & 1) / static_cast<double>(rules_.teams.count_among(winners));
  return figures;
}

worth game_model::without_winner(double turns_of_loss) const {
  worth figures{};
  if (aim_ == aim::to_win) figures[teams_] = 1;
  if (aim_ == aim::fewest_turns) figures[0] = -turns_of_loss;
  return figures;
}

worth game_model::made_possible(worth figures) const {
  if (aim_ != aim::to_win) return figures;
  for (double& each : figures) each = std::max(each, 0.0);
  const double sum = std::accumulate(figures.begin(), figures.end(), 0.0);
  for (double& each : figures) each /= sum;
  return figures;
}

} // namespace dicegame::turns
