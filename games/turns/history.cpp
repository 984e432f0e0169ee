#include "games/turns/history.hpp"

#include "base/json.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

namespace dicegame::turns {
namespace {

/// Null if it is missing, or of another type.
template <class T>
const T* member_of(const value& history, const char* key) {
  const value* const found = history.find(key);
  return found != nullptr ? found->as<T>() : nullptr;
}

/// Makes one step after another, and keeps all that a referee would.
class history_follower {
public:
  history_follower(const table_rules& rules, detail::rules_progress& progress)
      : rules_(rules), state_(progress.imagined), progress_(progress) {
    std::ranges::copy(so_far_.state, state_);
    progress.at(detail::rules_progress::no_game, state_);
  }

  /// False if that step cannot come next.
  bool make(const value& told) {
    progress_.beat();
    const detail::state_facts facts = rules_.facts_of(state_);
    const auto* const dice = told.as<std::int64_t>();
    const auto* const move = told.as<std::string>();
    if (facts.next.what == step::kind::dice && dice != nullptr)
      make_throw({static_cast<std::uint64_t>(*dice)});
    else if (facts.next.what != step::kind::choice || move == nullptr || !make_move(*move))
      return false;

    for (const auto& [note, amount] : rules_.notes(so_far_.state.data(), state_))
      detail::add_to_note(note.name, so_far_.notes[note], amount);
    std::copy_n(state_, so_far_.state.size(), so_far_.state.begin());
    detail::turn_lane& lane = so_far_.lane;
    ++lane.steps;
    if (lane.seat < 0 || facts.starts_turn_after(lane.seat)) ++lane.turns;
    lane.seat = static_cast<std::int16_t>(facts.next.who);
    return true;
  }

  const opening& so_far() const { return so_far_; }

private:
  void make_throw(detail::random_stream stream) {
    detail::seeded_dice dice{stream};
    rules_.game->roll(state_, dice, score_);
  }

  bool make_move(const std::string& name) {
    const std::vector<std::byte> moves = rules_.moves(state_);
    const std::vector<std::string> names = rules_.names(moves);
    const auto made = std::ranges::find(names, name);
    if (made == names.end()) return false;
    rules_.game->play(state_, &moves[(made - names.begin()) * rules_.code->move_bytes], score_);
    return true;
  }

  const table_rules& rules_;
  std::byte* state_; // where the watchdog can see it
  detail::rules_progress& progress_;
  opening so_far_ = rules_.start();
  detail::score_keeper score_{so_far_.points, &so_far_.scorings};
};

} // namespace

std::size_t steps_before(const rules& game) {
  const auto* const steps = game.from ? member_of<value::list>(*game.from, "steps") : nullptr;
  return steps != nullptr ? steps->size() : 0;
}

value history_of(const rules& game, std::span<const event> events, std::uint64_t seed) {
  value::list steps = game.from ? *member_of<value::list>(*game.from, "steps") : value::list{};
  for (std::size_t i = 1; i < events.size(); ++i) {
    const auto dice_before = static_cast<std::int64_t>(events[i - 1].next_dice.state);
    steps.push_back(events[i].what == event::kind::moved ? value{events[i].move} : value{dice_before});
  }
  const std::uint64_t dice = events.back().next_dice.state - dice_of_game(seed, 0).state;
  return value::table{
      {"position", events.back().after.fields}, {"dice", static_cast<std::int64_t>(dice)}, {"steps", steps}};
}

opening follow(const value& history, const table_rules& rules, detail::rules_progress& progress) {
  const auto* const steps = member_of<value::list>(history, "steps");
  const auto* const dice = member_of<std::int64_t>(history, "dice");
  const auto* const position = member_of<value::table>(history, "position");
  if (steps == nullptr || dice == nullptr || position == nullptr || history.as<value::table>()->size() != 3)
    throw bad_input{"the position to start from needs just position, dice and steps; let --from write it"};

  constexpr const char* remedy = "use the rules, options and number of players of its record";
  history_follower follower{rules, progress};
  for (const value& each : *steps)
    if (!follower.make(each))
      throw bad_input{fmt::format("step {} of the game to start from cannot be made here; {}",
                                  follower.so_far().lane.steps + 1, remedy)};
  opening reached = follower.so_far();
  if (const value fields = rules.fields(reached.state.data());
      to_toml_document(fields) != to_toml_document(*position))
    throw bad_input{fmt::format("the game to start from leads to {} here, and not to {}; {}",
                                printable(json(fields).text), printable(json(value{*position}).text),
                                remedy)};
  reached.lane.dice = {static_cast<std::uint64_t>(*dice)};
  return reached;
}

} // namespace dicegame::turns
