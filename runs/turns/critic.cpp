#include "runs/critic.hpp"

#include "actors/turns/estimator.hpp"
#include "actors/turns/solving.hpp"
#include "games/turns/drawing.hpp"
#include "games/turns/exact/mistakes.hpp"
#include "games/turns/exact/objectives.hpp"
#include "games/turns/history.hpp"
#include "runs/each_game.hpp"

#include <fmt/format.h>

#include <bit>
#include <unordered_map>
#include <unordered_set>

namespace dicegame::runs {
namespace {

/// A position at two seats with the mover's part first. Each list of two is taken to be by seat.
value seen_from(int seat, value position) {
  position.erase("seat");
  for (member& field : *position.as<value::table>())
    if (auto* const items = field.content.as<value::list>();
        seat == 1 && items != nullptr && items->size() == 2)
      std::swap(items->front(), items->back());
  return position;
}

class turn_critic final : public critic {
public:
  turn_critic(const shared_table& table, std::size_t state_words)
      : critic(state_words + (table->estimate ? 2 : 1)), table_(table), state_words_(state_words) {
    if (table->estimate)
      estimator_.emplace(table, *table->estimate);
    else
      perfect_.emplace(solve_perfect_play(table));
  }

  // Winning comes before fewest turns, and the two cannot be added up. So turns are counted only for a player
  // that never risks a needless loss.
  void find_all() override {
    mistake_list risks = found;
    if (may_be_lost()) find_all_into(risks, turns::cost_in::chance_to_win);
    if (risks.costliest_first().empty()) return find_all_into(found, unit_);
    found = std::move(risks);
    unit_ = turns::cost_in::chance_to_win;
  }

  using critic::hear;
  void hear(const detail::turn_questions& asked, const std::vector<detail::move_index>& moves) override {
    for (std::size_t i = 0; i < asked.size; ++i) {
      const auto judge = [&](mistake_list& list, turns::cost_in unit) {
        return judge_move(code_.rules().state(asked, i), turns::points_in(asked, i), asked.heads[i].seat,
                          moves[i], list, unit);
      };
      if (may_be_lost() && !found_needless_losses() && judge(first_risk_, turns::cost_in::chance_to_win)) {
        found = first_risk_; // no move before it cost any win chance
        std::ranges::fill(loss_in_game, 0);
        unit_ = turns::cost_in::chance_to_win;
      }
      note(asked.heads[i].game, judge(found, unit_));
    }
  }

  std::vector<mistake> mistakes_in(const formats::recorded_game& recorded, std::span<const game_event> events,
                                   int player) override {
    unit_ = turns::cost_in::chance_to_win;
    if (may_be_lost())
      if (std::vector<mistake> risks = judge_moves_in(recorded, events, player); !risks.empty()) return risks;
    unit_ = turns::cost_in::own_aim;
    return judge_moves_in(recorded, events, player);
  }

  bool found_needless_losses() const override { return unit_ == turns::cost_in::chance_to_win; }

  // Equal costs are the check that two positions which look like mirror images really are.
  void join_seats() override {
    if (code_.rules().seats != 2) return;
    std::array<std::unordered_map<fingerprint, std::uint32_t>, 2> unmatched; // by seat, and by how they look
    for (std::uint32_t number = 0; number < found.entries.size(); ++number) {
      const int seat = move_of(number).seat;
      const mistake made = move_made(number);
      const fingerprint looks =
          fingerprint_of(to_toml(value::list{seen_from(seat, made.position), made.move, made.best}));
      const auto image = unmatched[1 - seat].find(looks);
      if (image == unmatched[1 - seat].end())
        unmatched[seat].emplace(looks, number);
      else if (seat == 0 ? join(number, image->second) : join(image->second, number))
        unmatched[1 - seat].erase(image);
    }
  }

  mistake describe(std::uint32_t number) const override {
    mistake made = move_made(number);
    if (code_.rules().seats > 1 && made.position.find("seat") == nullptr)
      made.position.set("seat", move_of(number).seat);
    made.is_from_either_seat = joined_.contains(number);
    made.story = fmt::format("at {}{} it plays {}; {}", printable(to_toml(made.position)),
                             made.is_from_either_seat ? ", or the same from the other seat," : "",
                             in_quotes(made.move), in_quotes(made.best));
    made.scene = [this, number] { return scene_of(number); };
    return made;
  }

private:
  std::optional<std::uint32_t> judge_move(const std::byte* state, std::span<const int> points, int seat,
                                          detail::move_index move, mistake_list& list, turns::cost_in unit) {
    if (perfect_) return turns::judge_move(*perfect_, state, seat, move, list, unit);
    const detail::move_index best = estimator_->best_move(state, points);
    if (move == best) return std::nullopt;
    const std::vector<double> worths = estimator_->worth_of_moves(state, points);
    const double cost = worths[best] - worths[move];
    if (cost <= limits::move_tolerance) return std::nullopt;
    // The cost is part of the key, since it may depend on the points too.
    std::vector<turns::word> key = turns::key_of_mistake(code_.rules(), state, {move, best, seat});
    key.push_back(std::bit_cast<turns::word>(cost));
    return list.add(key.data(), cost);
  }

  bool may_be_lost() const { return perfect_ && perfect_->ranks_moves_by(turns::objective::kind::no_winner); }

  void find_all_into(mistake_list& list, turns::cost_in unit) {
    const match& game = *table_->game;
    for (int first = 0; first < game.starters(); ++first)
      turns::find_mistakes(as_played(table_, first), game.seat_of(first, 0), 1.0 / game.starters(), *perfect_,
                           list, unit);
  }

  std::vector<mistake> judge_moves_in(const formats::recorded_game& recorded,
                                      std::span<const game_event> events, int player) {
    const int seat = recorded.game.seat_of(recorded.first_player(), player);
    found = none_; // whose costs may be in the other unit
    std::vector<mistake> all;
    std::size_t steps = turns::steps_before(turn_rules_of(*table_));
    for (std::size_t i = 1; i < events.size(); ++i) {
      const auto& made = std::get<turns::event>(events[i]);
      if (made.what == turns::event::kind::moved && made.player == player && !made.is_forced) {
        const auto& before = std::get<turns::event>(events[i - 1]);
        const std::byte* const state = before.state.data();
        const std::vector<std::string> names = code_.fields_and_moves(state).second;
        const auto move =
            static_cast<detail::move_index>(std::ranges::find(names, made.move) - names.begin());
        if (const auto number = judge_move(state, before.after.points, seat, move, found, unit_)) {
          all.push_back(made_once(*number, steps));
          all.back().scene = [seen = mistake_scene{before.after, recorded.game.names(),
                                                   recorded.first_player()}] { return seen; };
        }
      }
      if (made.is_step()) ++steps;
    }
    return all;
  }

  turns::faulty_move move_of(std::uint32_t number) const {
    return std::bit_cast<turns::faulty_move>(found.key(number)[state_words_]);
  }

  mistake move_made(std::uint32_t number) const {
    auto [position, names] = code_.fields_and_moves(reinterpret_cast<const std::byte*>(found.key(number)));
    return {std::move(position), names[move_of(number).move], names[move_of(number).best]};
  }

  /// It has no points, since the solver's positions have none.
  mistake_scene scene_of(std::uint32_t number) const {
    const auto* const state = reinterpret_cast<const std::byte*>(found.key(number));
    const std::vector<std::string> names = table_->game->names();
    const int seat = move_of(number).seat;
    const auto first_player = static_cast<int>((names.size() - seat) % names.size());
    std::vector<std::string> by_seat = names;
    std::rotate(by_seat.begin(), by_seat.begin() + first_player, by_seat.end());
    return code_.run([&] {
      code_.progress().at(detail::rules_progress::no_game, state);
      const turns::scene shown{.fields = code_.rules().fields(state),
                               .drawn =
                                   turns::draw_board(*code_.rules().game, state, by_seat, {}, first_player),
                               .next_player = 0};
      return mistake_scene{shown, names, first_player};
    });
  }

  bool join(std::uint32_t kept, std::uint32_t image) {
    mistake_list::entry& one = found.entries[kept];
    mistake_list::entry& other = found.entries[image];
    constexpr double rounding = 1e-8; // of the solver, which may reach the two by different paths
    if (std::abs(one.cost - other.cost) > rounding * std::max(1.0, one.cost)) return false;
    one.per_game += std::exchange(other.per_game, 0);
    joined_.insert(kept);
    return true;
  }

  shared_table table_;
  std::size_t state_words_;
  // It has one of these two.
  std::optional<turns::advisor> perfect_;
  std::optional<actors::estimator> estimator_;

  actors::rules_code code_{table_};
  turns::cost_in unit_ = turns::cost_in::own_aim;
  const mistake_list none_ = found;
  mistake_list first_risk_ = none_;
  std::unordered_set<std::uint32_t> joined_;
};

} // namespace

std::unique_ptr<critic> make_critic(const turns::rules& rules, const shared_table& table) {
  if (const auto reason = table->estimate ? std::nullopt : why_no_hints(rules, *table->game))
    throw bad_input{*reason};
  return std::make_unique<turn_critic>(table, turns::words_for(rules.code->state_bytes));
}

} // namespace dicegame::runs
