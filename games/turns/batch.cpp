#include "games/turns/batch.hpp"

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
    : game_(game), rules_(rules), story_(story), auditor_(rules, progress),
      opening_(rules.code->state_bytes), table_{.lanes = std::vector<detail::turn_lane>(lanes),
                                                .states =
                                                    std::vector<std::byte>(lanes * rules.code->state_bytes),
                                                .points = std::vector<int>(lanes * rules.scored_seats()),
                                                .asking =
                                                    std::vector<detail::turn_questions*>(2 * rules.seats),
                                                .most_steps = std::get<turns::rules>(game.rules).most_steps(),
                                                .is_narrated = story != nullptr,
                                                .watcher = this,
                                                .progress = &progress},
      asked_(rules.seats), answered_(rules.seats), free_(lanes), counts_(tally::of_no_games(rules.seats)),
      points_(rules.scored_seats()) {
  rules.game->start(opening_.data());
  std::iota(free_.rbegin(), free_.rend(), 0);
}

void batch::advance(std::span<const answers> chosen) {
  asked_.swap(answered_);
  for (std::size_t player = 0; player < rules_.seats; ++player) clear_questions(player);
  running_.clear();
  running_.swap(table_.running);
  start_games();

  for (std::size_t player = 0; player < rules_.seats; ++player)
    if (answered_[player] != nullptr && answered_[player]->size > 0)
      rules_.game->play_answers(table_, *answered_[player], chosen[player].data());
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
    const std::uint64_t set = number / game_.games_in_set();
    table_.lanes[lane] = {.dice = {detail::first_half(detail::philox(game_.seed, set, 0, 0))},
                          .game = number,
                          .first_player =
                              static_cast<std::uint8_t>(first_player(game_.order, number, rules_.seats)),
                          .is_watched = story_ != nullptr || is_audited(game, number)};
    std::ranges::copy(opening_, &table_.states[lane * opening_.size()]);
    std::fill_n(table_.points.begin() + lane * rules_.scored_seats(), rules_.scored_seats(), 0);
    if (story_ == nullptr) continue;
    table_.progress->at(number, opening_.data());
    story_->begin(table_.lanes[lane], position_in(lane));
  }
}

void batch::before_step(std::uint32_t lane, step next, bool starts_turn) {
  auditor_.inspect(table_.lanes[lane].game, position_in(lane));
  table_.progress->at(table_.lanes[lane].game, &table_.states[lane * opening_.size()]);
  if (story_ != nullptr) story_->before_step(table_.lanes[lane], position_in(lane), next, starts_turn);
}

void batch::before_move(std::uint32_t lane, const std::byte* move, bool is_forced) {
  if (story_ != nullptr) story_->before_move(table_.lanes[lane], position_in(lane), move, is_forced);
}

void batch::count(std::uint32_t lane) {
  const detail::turn_lane& ended = table_.lanes[lane];
  if (ended.is_watched) {
    auditor_.inspect(ended.game, position_in(lane));
    auditor_.finish(opening_);
    if (story_ != nullptr) story_->end(ended, position_in(lane));
  }
  ended_game& ending = endings_.emplace_back(ended_game{ended.game});
  ++counts_.games;
  if (ended.is_unfinished) return void(++counts_.unfinished);

  const auto player_in = [&](std::size_t seat) {
    return seat + ended.first_player - (seat + ended.first_player < rules_.seats ? 0 : rules_.seats);
  };
  lengths_.add(ended.turns);
  for (std::size_t seat = 0; seat < points_.size(); ++seat)
    points_[player_in(seat)].add(table_.points[lane * rules_.seats + seat]);

  for (unsigned left = ended.winners; left != 0; left &= left - 1) {
    const int seat = std::countr_zero(left);
    const std::size_t player = player_in(seat);
    if (ended.winners == 1U << seat) {
      ++counts_.wins[player];
      ++counts_.seat_wins[seat];
      ending.winner = static_cast<int>(player);
    } else {
      count_share(player, seat, std::popcount(ended.winners));
      ending.sharers |= 1U << player;
    }
  }
}

void batch::count_share(std::size_t player, int seat, int sharers) {
  if (counts_.shares.empty())
    counts_.shared_wins = counts_.shares = counts_.seat_shares = std::vector<std::uint64_t>(rules_.seats);
  const int share = detail::parts_of_win / sharers;
  ++counts_.shared_wins[player];
  counts_.shares[player] += share;
  counts_.seat_shares[seat] += share;
}

tally batch::take_tally() {
  tally counted = std::exchange(counts_, tally::of_no_games(rules_.seats));
  counted.measures.emplace(measure::length(), std::exchange(lengths_, distribution::of_lengths()));
  for (int player = 0; player < std::ssize(points_); ++player)
    counted.measures.emplace(measure::points(player), std::exchange(points_[player], {}));
  return counted;
}

} // namespace dicegame::turns
