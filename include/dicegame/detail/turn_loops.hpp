// The loops that play a turn game. They are templates so that the compiler can inline the rules.
#pragma once

#include <dicegame/detail/checked_rules.hpp>

#include <algorithm>
#include <cstring>

namespace dicegame::detail {

[[gnu::flatten]] void inlined_portably(const auto& work) {
  work();
}

#ifdef __x86_64__
[[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten]] void inlined_with_avx2(const auto& work) {
  work();
}
#endif

void inlined_with([[maybe_unused]] instruction_set chosen, const auto& work) {
#ifdef __x86_64__
  if (chosen == instruction_set::avx2 || chosen == instruction_set::avx512) return inlined_with_avx2(work);
#endif
  inlined_portably(work);
}

/// Plays lanes on. It copies what it can of the table, which any write to a state would make it read again.
template <class Game>
class lane_player {
  using state = state_of<Game>;
  using move = move_of<Game>;

public:
  lane_player(const Game& game, turn_lanes& table) : game_(game), rules_{game}, table_(table) {}

  void play(std::uint32_t number, const move* answer) const {
    progress_.at(lanes_[number].game, &states_[number]);
    if (lanes_[number].is_watched) [[unlikely]]
      return play_watched(game_, table_, number, answer);
    play<false>(number, answer);
  }

private:
  static constexpr int steps_in_visit =
      256; // so that a game without choices still lets its referee hear messages

  [[gnu::noinline]] static void play_watched(const Game& game, turn_lanes& table, std::uint32_t number,
                                             const move* answer) {
    lane_player{game, table}.play<true>(number, answer);
  }

  template <bool IsWatched>
  void play(std::uint32_t number, const move* answer) const {
    turn_lane& lane = lanes_[number];
    state& at = states_[number];
    const std::span points{points_ + number * rules_.scored_seats(), rules_.scored_seats()};
    score_keeper score{points};
    const auto make = [&](const move& chosen, bool is_forced) {
      if (IsWatched)
        table_.watcher->before_move(number, reinterpret_cast<const std::byte*>(&chosen), is_forced);
      rules_.play(at, chosen, score);
    };

    if (answer != nullptr) make(*answer, false);
    for (int left = IsWatched && table_.is_narrated ? answer == nullptr : steps_in_visit; left > 0; --left) {
      const step now = rules_.next(at);
      const std::uint32_t turns = lane.turns;
      if (!rules_.goes_on(lane, at, now, points.data(), most_steps_)) return add_to(table_.ended, number);
      if (IsWatched) table_.watcher->before_step(number, now, lane.turns != turns);
      if (now.what == step::kind::dice) {
        seeded_dice dice{lane.dice};
        rules_.roll(at, dice, score);
      } else if (const move* only = ask(number, now.who, points)) {
        make(*only, true);
      } else {
        return;
      }
    }
    add_to(table_.running, number);
  }

  /// Adds the lane to its mover's questions, unless there is only one move, which it returns.
  const move* ask(std::uint32_t number, int seat, std::span<const int> points) const {
    const turn_lane& lane = lanes_[number];
    turn_questions& asked = *asking_[lane.first_player + seat];
    const std::size_t first = asked.move_count;
    if (const std::size_t room = (first + limits::legal_moves) * sizeof(move); asked.moves.size() < room)
        [[unlikely]]
      make_room(asked.moves, room);
    move* const listed = &bytes_as<move>(asked.moves.data(), first);
    const std::size_t count = rules_.moves(states_[number], listed);
    if (count == 1) return listed;

    asked.move_count = first + count;
    const std::size_t index = asked.size;
    asked.heads[index] = {lane.game,
                          lane.steps,
                          number,
                          static_cast<std::uint32_t>(first),
                          static_cast<std::uint16_t>(count),
                          static_cast<std::uint16_t>(seat)};
    bytes_as<state>(asked.states.data(), index) = states_[number];
    for (std::size_t place = index * points.size(); const int each : points) asked.points[place++] = each;
    asked.size = index + 1;
    return nullptr;
  }

  [[gnu::noinline]] static void add_to(std::vector<std::uint32_t>& lanes, std::uint32_t lane) {
    lanes.push_back(lane);
  }
  [[gnu::noinline]] static void make_room(std::vector<std::byte>& moves, std::size_t bytes) {
    moves.resize(2 * bytes);
  }

  const Game& game_;
  checked_rules<Game> rules_;
  turn_lanes& table_;
  turn_lane* lanes_ = table_.lanes.data();
  state* states_ = &bytes_as<state>(table_.states.data());
  int* points_ = table_.points.data();
  turn_questions* const* asking_ = table_.asking.data();
  rules_progress& progress_ = *table_.progress;
  std::uint32_t most_steps_ = table_.most_steps;
};

template <class Game>
class turn_game_of final : public turn_game {
  using state = state_of<Game>;
  using move = move_of<Game>;

public:
  explicit turn_game_of(Game game) : game_(std::move(game)) {}

  const void* rules() const override { return &game_; }
  void start(std::byte* at) const override { bytes_as<state>(at) = game_.start(); }
  step next(const std::byte* at) const override { return checked().next(bytes_as<state>(at)); }
  void show(const std::byte* at, field_list& field) const override { game_.show(bytes_as<state>(at), field); }

  std::size_t moves(const std::byte* at, std::byte* listed) const override {
    return checked().moves(bytes_as<state>(at), &bytes_as<move>(listed));
  }

  void play(std::byte* at, const std::byte* chosen, score_keeper& score) const override {
    checked().play(bytes_as<state>(at), bytes_as<move>(chosen), score);
  }

  void roll(std::byte* at, seeded_dice& dice, score_keeper& score) const override {
    checked().roll(bytes_as<state>(at), dice, score);
  }

  void draw(const std::byte* at, drawing& out) const override {
    if constexpr (has_draw<Game>) game_.draw(bytes_as<state>(at), out);
  }

  std::string name(const std::byte* chosen) const override {
    if constexpr (has_names<Game>)
      return std::string{game_.name(bytes_as<move>(chosen))};
    else
      return std::to_string(bytes_as<move>(chosen));
  }

  void narrate_move(const std::byte* at, const std::byte* chosen, move_narrator out) const override {
    if constexpr (narrates_moves<Game>) game_.narrate_move(bytes_as<state>(at), bytes_as<move>(chosen), out);
  }

  void play_on(turn_lanes& table, std::span<const std::uint32_t> lanes) const override {
    inlined_with(instructions, [&] {
      const lane_player<Game> player{game_, table};
      for (const std::uint32_t lane : lanes) player.play(lane, nullptr);
    });
  }

  void play_answers(turn_lanes& table, const turn_questions& asked, const move_index* chosen) const override {
    inlined_with(instructions, [&] {
      const lane_player<Game> player{game_, table};
      const move* const moves = &bytes_as<move>(asked.moves.data());
      const move_index* index = chosen;
      for (const turn_questions::head& each : std::span{asked.heads}.first(asked.size))
        player.play(each.lane, &moves[each.first_move + *index++]);
    });
  }

  [[gnu::flatten]] rollout_merit roll_out(const turn_questions& asked, std::size_t index, move_index first,
                                          random_stream stream, std::uint32_t most_steps,
                                          rules_progress& progress) const override {
    const checked_rules<Game> rules = checked();
    const turn_questions::head& head = asked.heads[index];
    state& at = bytes_as<state>(progress.imagined) = bytes_as<state>(asked.states.data(), index);
    std::array<int, limits::turn_game_seats> points{};
    std::copy_n(asked.points.begin() + index * rules.scored_seats(), rules.scored_seats(), points.begin());
    score_keeper score{std::span{points}.first(rules.scored_seats())};
    random_stream choices{stream.word()};
    turn_lane lane{.dice = stream, .steps = head.step, .seat = static_cast<std::int16_t>(head.seat)};
    alignas(move) std::byte listed[limits::legal_moves * sizeof(move)];

    progress.at(head.game, &at);
    rules.play(at, bytes_as<move>(asked.moves.data(), head.first_move + first), score);
    for (step now = rules.next(at); rules.goes_on(lane, at, now, points.data(), most_steps);
         now = rules.next(at)) {
      progress.beat();
      if (seeded_dice dice{lane.dice}; now.what == step::kind::dice)
        rules.roll(at, dice, score);
      else
        rules.play(at, bytes_as<move>(listed, choices.below(rules.moves(at, &bytes_as<move>(listed)))),
                   score);
    }

    const aim wanted = game_.seats == 1 ? aim_of(game_) : aim::to_win;
    if (wanted == aim::most_points) return {0, points[0]};
    const int wins = (lane.winners >> head.seat & 1) != 0 ? parts_of_win / std::popcount(lane.winners) : 0;
    if (wanted == aim::to_win) return {wins, 0};
    return {wins, -std::int64_t{lane.is_unfinished ? most_steps : lane.turns}};
  }

  void examine(const std::uint64_t* words, state_facts& out) const override {
    const checked_rules<Game> rules = checked();
    const state& at = bytes_as<state>(words);
    const step now = rules.next(at);
    constexpr std::array<int, limits::turn_game_seats> level{};
    out = {now};
    if (now.is_over()) return void(out.winners = rules.winners(now, level.data()));
    for (int seat = 0; seat < game_.seats; ++seat)
      out.turn_starts |= rules.starts_turn(at, now, seat) << seat;
    out.is_kept = has_turns<Game> ? out.turn_starts != 0 : now.what == step::kind::dice;
  }

  void expand(const std::uint64_t* from, step next, successors& out) const override {
    inlined_with(instructions, [&, from] {
      constexpr std::size_t words = (sizeof(state) + 7) / 8;
      const checked_rules<Game> rules = checked();
      const state& at = bytes_as<state>(from);
      std::size_t size = 0;
      successors::room room = out.as_it_is();
      const auto add = [&](auto make_step) {
        if (size == room.chances.size()) [[unlikely]]
          room = out.enlarged(words);
        std::uint64_t* const place = room.states + size * words;
        std::memcpy(place, from, words * sizeof *place);
        std::array<int, limits::turn_game_seats> points{};
        score_keeper score{std::span{points}.first(rules.scored_seats())};
        room.chances[size] = make_step(bytes_as<state>(place), score);
        if (scores_points<Game>) room.points[size] = points[0];
        ++size;
      };

      if (next.what == step::kind::dice) {
        every_throw dice{out.pools_of};
        do
          add([&](state& after, score_keeper& score) {
            return rules.roll(after, dice, score), dice.chance();
          });
        while (dice.advance());
      } else {
        alignas(move) std::byte listed[limits::legal_moves * sizeof(move)];
        for (const move& each : std::span{&bytes_as<move>(listed), rules.moves(at, &bytes_as<move>(listed))})
          add([&](state& after, score_keeper& score) { return rules.play(after, each, score), 1.0; });
      }
      out.size = size;
    });
  }

private:
  checked_rules<Game> checked() const { return {game_}; }

  Game game_;
};

} // namespace dicegame::detail
