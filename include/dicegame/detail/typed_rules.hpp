// A user's game as the loops take it: on bytes, and with a default for each member that it leaves out.
#pragma once

#include <dicegame/detail/rules_shape.hpp>

namespace dicegame::detail {

template <class T, class Byte>
auto& bytes_as(Byte* bytes, std::size_t index = 0) {
  return reinterpret_cast<std::conditional_t<std::is_const_v<Byte>, const T, T>*>(bytes)[index];
}

template <class Game>
constexpr aim aim_of(const Game& game) {
  if constexpr (has_aim<Game>) return game.alone;
  return scores_points<Game> ? aim::most_points : aim::to_win;
}

template <class Game>
class typed_rules {
  using state = state_of<Game>;
  using move = move_of<Game>;

public:
  static constexpr std::size_t state_bytes = sizeof(state);
  static constexpr std::size_t move_bytes = sizeof(move);
  static constexpr std::size_t most_move_bytes = sizeof(move);
  static constexpr bool has_points = scores_points<Game>;
  static constexpr bool marks_turns = has_turns<Game>;
  static constexpr bool takes_notes = has_notes<Game>;
  static constexpr bool has_secrets = detail::has_secrets<Game>;
  static constexpr bool may_aim_at_turns = has_aim<Game>;

  explicit typed_rules(Game game) : game_(std::move(game)) {}

  const void* object() const { return &game_; }
  int seats() const { return game_.seats; }

  /// Unlike a copy of its bytes, it lets the compiler load just the members that are read.
  state copy_of(const std::byte* at) const { return bytes_as<state>(at); }

  void start(std::byte* at) const { bytes_as<state>(at) = game_.start(); }
  step next(const std::byte* at) const { return game_.next(bytes_as<state>(at)); }

  bool starts_turn(const std::byte* at) const {
    if constexpr (has_turns<Game>) return game_.starts_turn(bytes_as<state>(at));
    return false;
  }

  std::size_t moves(const std::byte* at, std::byte* listed) const {
    move_collector<move> offer{&bytes_as<move>(listed)};
    if constexpr (has_moves<Game>) game_.moves(bytes_as<state>(at), offer);
    return offer.count;
  }

  void play(std::byte* at, const std::byte* chosen, score_keeper& score) const {
    if constexpr (has_play<Game, score_keeper>)
      game_.play(bytes_as<state>(at), bytes_as<move>(chosen), score);
    else if constexpr (has_play<Game>)
      game_.play(bytes_as<state>(at), bytes_as<move>(chosen));
  }

  void roll(std::byte* at, auto& dice, score_keeper& score) const {
    if constexpr (has_roll<Game, score_keeper>)
      game_.roll(bytes_as<state>(at), dice, score);
    else
      game_.roll(bytes_as<state>(at), dice);
  }

  void view(const std::byte* at, int seat, std::byte* shown) const {
    bytes_as<state>(shown) = bytes_as<state>(at);
    if constexpr (has_secrets) game_.hide(bytes_as<state>(shown), viewer{seat});
  }

  void guess(std::byte* shown, int seat, seeded_dice& dice) const {
    if constexpr (can_guess<Game>) game_.guess(bytes_as<state>(shown), viewer{seat}, dice);
  }

  void show(const std::byte* at, field_list& field) const { game_.show(bytes_as<state>(at), field); }

  void draw(const std::byte* at, drawing& out) const {
    if constexpr (has_draw<Game>) game_.draw(bytes_as<state>(at), out);
  }

  std::string name(const std::byte* chosen) const {
    if constexpr (has_names<Game>)
      return std::string{game_.name(bytes_as<move>(chosen))};
    else
      return std::to_string(bytes_as<move>(chosen));
  }

  void narrate_move(const std::byte* at, const std::byte* chosen, move_narrator out) const {
    if constexpr (narrates_moves<Game>) game_.narrate_move(bytes_as<state>(at), bytes_as<move>(chosen), out);
  }

  void observe(const std::byte* before, const std::byte* after, note_taker& note) const {
    if constexpr (has_notes<Game>) game_.observe(bytes_as<state>(before), bytes_as<state>(after), note);
  }

  void payoffs(const std::byte* at, payoff_list& pay) const {
    if constexpr (has_payoffs<Game>) game_.payoffs(bytes_as<state>(at), pay);
  }

  void teams(team_list& team) const {
    if constexpr (has_teams<Game>) game_.teams(team);
  }

private:
  Game game_;
};

} // namespace dicegame::detail
