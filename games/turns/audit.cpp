#include "games/turns/audit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace dicegame::turns {
namespace {

constexpr std::size_t positions_before_repeat = 7;

void require_repeatable(bool is_the_same) {
  if (!is_the_same)
    throw detail::broken_rule{
        "gave two results for one position and the same dice; keep all that changes in the state, "
        "set all of its members, and take all chance from `dice`"};
}

std::string_view as_text(const std::vector<std::byte>& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void try_drawing(const table_rules& rules, const std::byte* state) {
  const std::vector<std::string> names(rules.seats);
  drawing out{names, {}};
  rules.game->draw(state, out);
}

} // namespace

void auditor::inspect(std::uint64_t game, position now) {
  std::string answers = answers_at(game, now);
  recent_.push_back({game, std::move(now), std::move(answers)});
  if (recent_.size() > positions_before_repeat) repeat_oldest();
}

void auditor::finish() {
  while (!recent_.empty()) repeat_oldest();
  std::ranges::copy(start_, progress_.imagined);
  require_repeatable(start() == start_);
}

std::vector<std::byte> auditor::start() const {
  std::vector<std::byte> state(rules_.code->state_bytes);
  rules_.game->start(state.data());
  return state;
}

void auditor::repeat_oldest() {
  require_repeatable(answers_at(recent_.front().game, recent_.front().at) == recent_.front().answers);
  recent_.pop_front();
}

std::string auditor::answers_at(std::uint64_t game, const position& at) {
  std::ranges::copy(at.state, progress_.imagined);
  progress_.at(game, progress_.imagined);
  progress_.beat();
  const step now = rules_.game->next(at.state.data());
  std::string answers =
      fmt::format("{} {} {}", static_cast<int>(now.what), now.who, to_toml(rules_.fields(at.state.data())));
  try_drawing(rules_, at.state.data());
  const auto add_outcome = [&](auto make_step) {
    position after = at;
    detail::score_keeper score{after.points};
    make_step(after, score);
    answers += fmt::format("{}{}", as_text(after.state), after.points);
    for (const auto& [note, amount] : rules_.notes(at.state.data(), after.state.data()))
      answers += fmt::format("{}{}", note.name, amount);
  };

  if (now.is_over()) answers += fmt::format("{}", rules_.payoffs(at.state.data()));
  if (now.what == step::kind::dice)
    add_outcome([&](position& after, detail::score_keeper& score) {
      detail::seeded_dice dice{after.dice};
      rules_.game->roll(after.state.data(), dice, score);
    });
  if (rules_.code->has_secrets) answers += views_of(at, now);
  if (now.what != step::kind::choice) return answers;
  const std::vector<std::byte> moves = rules_.moves_of(now.who, at.state.data());
  answers += fmt::format("{}{}", as_text(moves), fmt::join(rules_.names(moves), ","));
  for (std::size_t first = 0; first < moves.size(); first += rules_.code->move_bytes)
    add_outcome([&](position& after, detail::score_keeper& score) {
      std::vector<std::string> remarks;
      rules_.game->narrate_move(after.state.data(), &moves[first], move_narrator{remarks});
      rules_.game->play(after.state.data(), &moves[first], score);
    });
  return answers;
}

// A blanked state must be fit to show, and a guess must fill in only what is blanked.
std::string auditor::views_of(const position& at, step now) const {
  std::string views;
  for (int seat = no_seat; seat < static_cast<int>(rules_.seats); ++seat) {
    const std::vector<std::byte> view = rules_.view(at.state.data(), seat);
    try_drawing(rules_, view.data());
    views += fmt::format("{}{}", as_text(view), to_toml(rules_.fields(view.data())));
    if (!rules_.code->can_guess || now.what != step::kind::choice || seat != now.who) continue;

    std::vector<std::byte> guessed = view;
    detail::random_stream stream = at.dice;
    detail::seeded_dice dice{stream};
    try {
      rules_.game->guess(guessed.data(), seat, dice);
    } catch (const detail::broken_rule& flaw) {
      throw detail::broken_rule{std::string{flaw.what()} + ", in `guess`"};
    }
    if (rules_.view(guessed.data(), seat) != view)
      throw detail::broken_rule{fmt::format(
          "changed what seat {} can see in a `guess`; fill in only what `hide` blanks for that seat", seat)};
    views += as_text(guessed);
  }
  return views;
}

} // namespace dicegame::turns
