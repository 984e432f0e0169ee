#include "games/turns/batch.hpp"

#include "games/turns/history.hpp"

#include <numeric>
#include <utility>

namespace dicegame::turns {
namespace {

// An audit takes a hundred times as long as the game, so a study can afford only a few.
bool is_audited(const rules& game, std::uint64_t number) {
  constexpr std::uint64_t first_few = 8;
  return game.audits_every_game ||
         (game.facts->is_custom && (number < first_few || std::has_single_bit(number)));
}

} // namespace

batch::batch(const match& game, const table_rules& rules, std::size_t lanes, detail::rules_progress& progress,
             storyteller* story)
    : game_(game), rules_(rules), story_(story), auditor_(rules, progress), opening_(rules.start()),
      counter_(rules, game.listed, lanes), asked_(rules.seats), answered_(rules.seats), free_(lanes) {
  table_ = {.lanes = std::vector<detail::turn_lane>(lanes),
            .states = std::vector<std::byte>(lanes * rules.code->state_bytes),
            .points = std::vector<int>(lanes * rules.scored_seats()),
            .notes = &counter_.notes,
            .asking = std::vector<detail::turn_questions*>(2 * rules.seats),
            .most_steps = std::get<turns::rules>(game.rules).most_steps(),
            .is_narrated = story != nullptr,
            .watcher = this,
            .progress = &progress};
  std::iota(free_.rbegin(), free_.rend(), 0);
}

void batch::advance(std::span<const answers> chosen) {
  asked_.swap(answered_);
  for (std::size_t player = 0; player < rules_.seats; ++player) clear_questions(player);
  running_.clear();
  running_.swap(table_.running);
  start_games();

  for (int player = 0; player < std::ssize(answered_); ++player) {
    if (answered_[player] == nullptr || answered_[player]->size == 0) continue;
    if (counter_.moves) counter_.moves->count_answers(player, *answered_[player], chosen[player]);
    rules_.game->play_answers(table_, *answered_[player], chosen[player].data());
  }
  rules_.game->play_on(table_, running_);

  endings_.clear();
  for (const std::uint32_t lane : table_.ended) count(free_.emplace_back(lane));
  table_.ended.clear();
}

void batch::clear_questions(std::size_t player) {
  std::shared_ptr<detail::turn_questions>& asked = asked_[player];
  if (asked.use_count() != 1) { // a player may keep its questions for as long as it likes
    asked = std::make_shared<detail::turn_questions>(
        detail::turn_questions{.state_bytes = rules_.code->state_bytes,
                               .move_bytes = rules_.code->move_bytes,
                               .scored_seats = rules_.scored_seats()});
    asked->heads.resize(table_.lanes.size());
    asked->states.resize(table_.states.size());
    asked->points.resize(table_.points.size());
  }
  asked->size = asked->move_count = 0;
  table_.asking[player] = table_.asking[player + rules_.seats] = asked.get();
}

void batch::start_games() {
  const rules& game = std::get<rules>(game_.rules);
  for (; waiting_.count > 0 && !free_.empty(); ++waiting_.first, --waiting_.count) {
    const std::uint32_t lane = running_.emplace_back(free_.back());
    free_.pop_back();
    const std::uint64_t number = waiting_.first;
    const detail::random_stream dice = dice_of_game(game_.seed, number / game_.games_in_set());
    table_.lanes[lane] = {.dice = {dice.state + opening_.lane.dice.state},
                          .game = number,
                          .steps = opening_.lane.steps,
                          .turns = opening_.lane.turns,
                          .seat = opening_.lane.seat,
                          .first_player =
                              static_cast<std::uint8_t>(first_player(game_.order, number, rules_.seats)),
                          .is_watched = story_ != nullptr || is_audited(game, number)};
    std::ranges::copy(opening_.state, &table_.states[lane * opening_.state.size()]);
    std::ranges::copy(opening_.points, table_.points.begin() + lane * opening_.points.size());
    for (const auto& [note, sum] : opening_.notes)
      note_taker{counter_.notes, lane}(note.name, note.player, sum);
    if (story_ == nullptr) continue;
    table_.progress->at(number, opening_.state.data());
    story_->begin(table_.lanes[lane], position_in(lane));
  }
}

void batch::before_step(std::uint32_t lane, step next, bool starts_turn) {
  auditor_.inspect(table_.lanes[lane].game, position_in(lane));
  table_.progress->at(table_.lanes[lane].game, &table_.states[lane * opening_.state.size()]);
  if (story_ != nullptr) story_->before_step(table_.lanes[lane], position_in(lane), next, starts_turn);
}

void batch::before_move(std::uint32_t lane, const std::byte* move, bool is_forced) {
  if (story_ != nullptr) story_->before_move(table_.lanes[lane], position_in(lane), move, is_forced);
}

void batch::count(std::uint32_t lane) {
  const detail::turn_lane& ended = table_.lanes[lane];
  if (ended.is_watched) {
    auditor_.inspect(ended.game, position_in(lane));
    auditor_.finish();
    if (story_ != nullptr) story_->end(ended, position_in(lane));
  }
  counter_.count(table_, lane, endings_.emplace_back());
}

episode batch::last_episode(int player) const {
  const detail::turn_lane& ended = table_.lanes.front();
  const std::byte* const state = table_.states.data();
  const int seat = game_.seat_of(ended.first_player, player);
  episode told{seat, rules_.fields(rules_.view(state, seat).data()), table_.points, ended.is_unfinished};
  if (ended.is_unfinished) return told;

  const int parts_won =
      rules_.teams.parts_won_by(seat, rules_.winners(state, ended.winners, told.points.data()));
  switch (game_.judged_by()) {
  case aim::to_win:
    told.reward = static_cast<double>(parts_won) / detail::parts_of_win;
    break;
  case aim::most_points:
    told.reward = std::accumulate(told.points.begin(), told.points.end(), 0.0);
    break;
  case aim::fewest_turns: // where winning comes first
    told.reward = -static_cast<double>(parts_won > 0 ? ended.turns : table_.most_steps);
    break;
  case aim::most_payoff:
    told.reward = rules_.payoffs(state)[seat];
  }
  return told;
}

} // namespace dicegame::turns
