// The race's referee: it draws the winning number, hears the throws, and declares the winner.
#include "actors/referee.hpp"

#include "actors/games.hpp"
#include "games/race/judge.hpp"
#include "games/race/running_order.hpp"

#include <fmt/format.h>

namespace dicegame::actors {
namespace {

/// One game at a time, and a message for each throw: for a game that is watched, or decided by arrival.
class throw_by_throw final : public referee {
public:
  throw_by_throw(caf::actor_config& config, const race::rules& rules,
                 std::shared_ptr<const table_setup> table, const caf::actor& owner)
      : referee(config, std::move(table), owner), rules_(rules),
        counts_(seats(), bucket_width(rules, seats())) {}

private:
  caf::message_handler answers() override {
    return {[this](const msg::race_throw& thrown) { on_throw(thrown); }};
  }

  void play(game_range games) override {
    games_ = games;
    start_game();
  }

  void start_game() {
    race_.emplace(rules_, game().seed, games_.first, game().paces());
    const race::began opening = race_->opening();
    narrate(opening);
    const msg::race_target target{games_.first, opening.target,
                                  table()->watching != nullptr ? table()->watching->delay
                                                               : std::chrono::microseconds{},
                                  race::simulated_clock{game().seed}.key()};
    // Someone must hear first. Starting from the seeded thrower favours no seat.
    for (std::size_t i = 0; i < seats(); ++i) {
      const int next = static_cast<int>((opening.thrower + i) % seats());
      if (is_traced()) trace_to(next, fmt::format("the target is {}", opening.target));
      rules_.first_by == race::order::arrival ? hand_off(player(next), target) : tell(next, target);
    }
  }

  void on_throw(const msg::race_throw& thrown) {
    require(race_ && race_->accept(thrown.player, thrown.face), thrown.player, "made an impossible throw");
    if (is_traced())
      trace_from(thrown.player, fmt::format("threw a {}", thrown.face),
                 thrown.face == race_->opening().target);
    while (const auto next = race_->next()) narrate(*next);
    if (race_->finished()) end_game(race_->result());
  }

  void end_game(const race::won& outcome) {
    narrate(outcome);
    counts_.count_win(outcome.winner, first_player(game().order, games_.first, seats()), outcome.score);
    counts_.count_ties(outcome.tied.empty() ? 0 : 1);
    announce({{games_.first, outcome.winner}});
    games_ = {games_.first + 1, games_.count - 1};
    games_.count > 0 ? start_game() : report({counts_.take()});
  }

  const race::rules& rules_;
  scorer counts_;
  game_range games_;
  std::optional<race::running_order> race_;
};

/// Thousands of games in each message. A player sends only what the rules need: how many throws each took it.
class batch_by_batch final : public referee {
public:
  batch_by_batch(caf::actor_config& config, const race::rules& rules,
                 std::shared_ptr<const table_setup> table, const caf::actor& owner)
      : referee(config, std::move(table), owner), rules_(rules),
        counts_(seats(), bucket_width(rules, seats())), judge_(game().seed, game().paces(), game().order),
        scores_(seats()) {}

private:
  caf::message_handler answers() override {
    return {[this](msg::race_scores& scores) { on_scores(scores); }};
  }

  void play(game_range games) override {
    waiting_ = games;
    start_batch();
  }

  void start_batch() {
    batch_ = {waiting_.first, std::min<std::uint64_t>(waiting_.count, table()->lanes)};
    waiting_ = {batch_.end(), waiting_.count - batch_.count};
    const msg::race_targets targets{std::make_shared<race::targets>(
        race::draw_targets(game().seed, rules_.sides, batch_.first, batch_.count))};
    owed_ = seats();
    for (std::size_t next = 0; next < seats(); ++next) {
      scores_[next] = column<std::uint32_t>{};
      tell(next, targets);
    }
  }

  void on_scores(msg::race_scores& scores) {
    require(owed_ > 0 && scores_[scores.player].empty() && scores.throws.size() == padded(batch_.count),
            scores.player, "answered for the wrong number of games");
    scores_[scores.player] = std::move(scores.throws);
    if (--owed_ > 0) return;
    judge_.decide(batch_, scores_, counts_);
    if (anyone_hears_endings()) announce(winners());
    waiting_.count > 0 ? start_batch() : report({counts_.take()});
  }

  std::vector<ended_game> winners() const {
    std::vector<ended_game> ended;
    for (std::size_t lane = 0; lane < batch_.count; ++lane)
      ended.push_back({batch_.first + lane, judge_.winner(lane)});
    return ended;
  }

  const race::rules& rules_;
  scorer counts_;
  race::judge judge_;
  std::vector<column<std::uint32_t>> scores_;
  game_range waiting_;
  game_range batch_;
  std::size_t owed_ = 0;
};

} // namespace

caf::actor spawn_referee(const race::rules& rules, std::shared_ptr<const table_setup> table,
                         const caf::actor& owner) {
  engine& host = table->host;
  if (table->watching != nullptr || rules.first_by == race::order::arrival)
    return spawn_on<throw_by_throw>(host, rules, std::move(table), owner);
  return spawn_on<batch_by_batch>(host, rules, std::move(table), owner);
}

std::size_t usual_lanes(const race::rules& rules, const match& game, std::optional<std::size_t> wanted) {
  constexpr std::size_t fastest = 16'384;
  if (rules.first_by == race::order::arrival) return 1;
  const std::size_t seats = game.players.size();
  const std::size_t by_memory = limits::table_bytes / (sizeof(std::uint32_t) * (seats + 8));
  const std::size_t by_time = limits::steps_in_batch / (seats * rules.sides);
  return std::max<std::size_t>(std::min({wanted.value_or(fastest), by_memory, by_time}), 1);
}

bool fits_rules(const race::rules& rules, const seat_setup& /*seat*/, const msg::to_player& question) {
  const auto is_face = [&](int face) { return face >= 1 && face <= rules.sides; };
  if (const auto* one = std::get_if<msg::race_target>(&question))
    return is_face(one->face) && one->delay.count() >= 0 && one->delay <= limits::delay;
  const auto* many = std::get_if<msg::race_targets>(&question);
  return many != nullptr && std::ranges::all_of(many->games->faces, is_face);
}

} // namespace dicegame::actors
