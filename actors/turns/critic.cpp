#include "actors/critic.hpp"

#include "actors/each_game.hpp"
#include "actors/turns/rules_code.hpp"
#include "actors/turns/solving.hpp"
#include "games/turns/exact/figures.hpp"
#include "games/turns/exact/mistakes.hpp"

#include <fmt/format.h>

#include <bit>

namespace dicegame::actors {
namespace {

class turn_critic final : public critic {
public:
  turn_critic(const shared_table& table, std::size_t state_words)
      : critic(state_words + 1), table_(table), state_words_(state_words),
        perfect_(solve_perfect_play(table)) {}

  void find_all() override {
    const match& game = *table_->game;
    for (int first = 0; first < game.starters(); ++first)
      turns::find_mistakes(as_played(table_, first), game.seat_of(first, 0), 1.0 / game.starters(), perfect_,
                           found);
  }

  using critic::hear;
  void hear(const detail::turn_questions& asked, const std::vector<detail::move_index>& moves) override {
    for (std::size_t i = 0; i < asked.size; ++i)
      note(asked.heads[i].game,
           turns::judge_move(perfect_, code_.rules().state(asked, i), asked.heads[i].seat, moves[i], found));
  }

  mistake describe(const turns::word* key) const override {
    const auto* const state = reinterpret_cast<const std::byte*>(key);
    const auto [move, best, seat] = std::bit_cast<turns::faulty_move>(key[state_words_]);
    auto [position, names] = code_.fields_and_moves(state);
    if (code_.rules().seats > 1 && position.find("seat") == nullptr) position.set("seat", seat);
    return {position, names[move], names[best],
            fmt::format("at {} it plays {}; {}", printable(to_toml(position)), in_quotes(names[move]),
                        in_quotes(names[best]))};
  }

private:
  shared_table table_;
  std::size_t state_words_;
  turns::advisor perfect_;
  rules_code code_{table_};
};

} // namespace

std::unique_ptr<critic> make_critic(const turns::rules& rules, const shared_table& table) {
  if (table->game->players.size() > 2) throw bad_input{"perfect play is known only at one seat or two"};
  if (const auto reason = why_no_hints(rules, *table->game)) throw bad_input{*reason};
  return std::make_unique<turn_critic>(table, turns::words_for(rules.code->state_bytes));
}

} // namespace dicegame::actors
