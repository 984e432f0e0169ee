// The referee of every turn game. It plays each game on until someone must choose, and then asks each player
// about all its games at once. A game that is watched is a batch of one, with a storyteller looking on.
#include "actors/referee.hpp"

#include "actors/critic.hpp"
#include "actors/each_game.hpp"
#include "actors/turns/hints.hpp"
#include "actors/turns/rules_code.hpp"
#include "games/turns/batch.hpp"

#include <fmt/format.h>

namespace dicegame::actors {
namespace {

class turn_referee final : public referee {
public:
  using referee::referee;

  caf::behavior make_behavior() override {
    return caf::message_handler{[this](const msg::play& order) {
                                  note_range(order.games);
                                  if (has_players()) return start();
                                  const bool gives_hints =
                                      table()->watching != nullptr && table()->watching->hints;
                                  gives_hints ? solve_for_hints() : seat_players();
                                },
                                [this](const msg::ready& wishes) {
                                  if (note_ready(wishes)) start();
                                },
                                [this](msg::turn_moves& answer) { on_moves(answer); }}
        .or_else(parting());
  }

private:
  void solve_for_hints() {
    in_background([this, table = table()] {
      return [this, solved = std::make_shared<turn_hint_giver>(table)] {
        hints_ = solved;
        seat_players();
      };
    });
  }

  void start() {
    if (table()->watching != nullptr)
      story_.emplace(code_.rules(), code_.progress(), game().names(),
                     [this](const turns::event& event) { news_.push_back(event); });
    if (!batch_)
      code_.run([&] {
        batch_.emplace(game(), code_.rules(), table()->lanes, code_.progress(), story_ ? &*story_ : nullptr);
      });
    batch_->start(range());
    play_on();
  }

  void play_on() {
    if (has_dismissed_players()) return;
    try {
      code_.run([&] { batch_->advance(chosen_); });
    } catch (const rules_failure&) {
      show_news(); // which leads up to the fault
      throw;
    }
    const bool was_played = show_news();
    if (needs_endings()) announce(batch_->endings());
    if (batch_->done()) return report({batch_->take_tally()});
    for (int number = 0; number < static_cast<int>(seats()); ++number)
      if (batch_->questions(number)->size > 0) ask(number);
    if (owing_ != 0) return;
    if (was_played && table()->watching->delay.count() > 0)
      return after(table()->watching->delay, [this] { play_on(); });
    send(handle(), msg::resume_with{[this] { play_on(); }});
  }

  void ask(int number) {
    msg::turn_ask question{batch_->questions(number)};
    if (story_) {
      moves_ = code_.names(*question.games, 0);
      if (wishes(number).prompts)
        question.prompt = story_->prompt(hints_ ? hints_->with_hints(*question.games, moves_) : moves_);
      trace_to(number, fmt::format("which of {} moves?", moves_.size()));
    }
    owing_ |= 1U << number;
    tell(number, std::move(question));
  }

  void on_moves(msg::turn_moves& answer) {
    const int number = answer.player;
    require((owing_ >> number & 1) != 0, number, "answered when it was not asked");
    owing_ &= ~(1U << number);
    const bool is_human = story_ && wishes(number).prompts;
    if (is_human) story_->note_typed(std::move(answer.typed));
    if (is_human && answer.chosen.empty()) {
      trace_from(number, "quit");
      story_->quit();
      show_news();
      return report({.quit = true});
    }
    require(turns::are_legal(answer.chosen, *batch_->questions(number)), number, "gave an impossible answer");
    if (story_) trace_from(number, moves_[answer.chosen[0]]);
    if (table()->reviewing != nullptr && number == 0)
      table()->reviewing->hear(*batch_->questions(0), answer.chosen);
    chosen_[number] = std::move(answer.chosen);
    if (owing_ == 0) play_on();
  }

  /// Not from inside the rules, which must not be blamed for a slow reader. True for a throw or a computer's
  /// move.
  bool show_news() {
    bool was_played = false;
    for (const turns::event& event : std::exchange(news_, {})) {
      was_played |= !event.dice.empty() || (!event.move.empty() && event.prompt.empty());
      show<msg::turn_seen>(event);
    }
    return was_played;
  }

  rules_code code_{table()};
  std::optional<turns::storyteller> story_;
  std::optional<turns::batch> batch_;
  std::vector<turns::answers> chosen_{seats()};
  std::uint32_t owing_ = 0; // a bit for each player

  // In a game that is watched.
  std::shared_ptr<turn_hint_giver> hints_;
  std::vector<std::string> moves_;
  std::vector<turns::event> news_;
};

} // namespace

caf::actor spawn_referee(const turns::rules& /*rules*/, const shared_table& table, const caf::actor& owner) {
  return spawn_on<turn_referee>(table->host, table, owner);
}

std::size_t usual_lanes(const turns::rules& rules, const match& game, std::optional<std::size_t> wanted) {
  const auto is_far = std::mem_fn(&player_settings::is_in_another_process);
  const auto searches = [](const player_settings& plays) { return plays.is(detail::form::search); };
  constexpr std::size_t within_cache = 2'048;
  constexpr std::size_t worth_the_trip = 8'192;
  constexpr std::size_t usual_moves = 32;
  const std::size_t seats = game.players.size();
  const std::size_t question_bytes = sizeof(detail::turn_questions::head) + rules.code->state_bytes +
                                     seats * sizeof(int) + usual_moves * rules.code->move_bytes;
  const std::size_t fastest = game.has(searches) ? 1 : game.has(is_far) ? worth_the_trip : within_cache;
  return std::min(wanted.value_or(fastest), limits::table_bytes / (2 * seats * question_bytes));
}

} // namespace dicegame::actors
