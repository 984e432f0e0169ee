// Which members a game has, and one plain sentence for the first that is missing or misdeclared.
#pragma once

#include <dicegame/detail/turn_game.hpp>

#include <concepts>

namespace dicegame::detail {

template <class Game>
struct move_type {
  using type = int;
};

template <class Game>
requires requires {
  typename Game::move;
}
struct move_type<Game> {
  using type = typename Game::move;
};

template <class Game>
using move_of = typename move_type<Game>::type;
template <class Game>
using state_of = typename Game::state;

inline void require_room_for_move(std::size_t offered_so_far) {
  if (offered_so_far == limits::legal_moves)
    blame_rules("offered more than the limit of ", limits::legal_moves, " moves");
}

/// The `offer` that a game's `moves` is handed.
template <class Move>
struct move_collector {
  void operator()(const Move& move) {
    require_room_for_move(count);
    listed[count++] = move;
  }

  Move* listed;
  std::size_t count = 0;
};

// A name that the game also has is ambiguous here, whatever it stands for. So a member with the wrong
// parameters is an error, and is not taken for one that was left out.
struct optional_members {
  int options, moves, play, name, draw, starts_turn, alone, narrate_move, observe, payoffs, teams, hide,
      guess;
};
template <class Game>
struct with_optional_members : std::conditional_t<std::is_final_v<Game>, std::monostate, Game>,
                               optional_members {};

// clang-format off
template <class G> concept has_options = requires(G& game, option_list& list) { game.options(list); };
template <class G> concept has_start = requires(const G& game) { { game.start() } -> std::same_as<state_of<G>>; };
template <class G> concept has_next = requires(const G& game, const state_of<G>& at) { { game.next(at) } -> std::same_as<step>; };
template <class G> concept has_show = requires(const G& game, const state_of<G>& at, field_list& field) { game.show(at, field); };
template <class G> concept has_draw = requires(const G& game, const state_of<G>& at, drawing& out) { game.draw(at, out); };
template <class G> concept has_moves = requires(const G& game, const state_of<G>& at, move_collector<move_of<G>>& offer) { game.moves(at, offer); };
template <class G> concept has_names = requires(const G& game, const move_of<G>& move) { std::string{game.name(move)}; };
template <class G> concept narrates_moves = requires(const G& game, const state_of<G>& at, const move_of<G>& move, move_narrator& out) { game.narrate_move(at, move, out); };
template <class G> concept has_turns = requires(const G& game, const state_of<G>& at) { { game.starts_turn(at) } -> std::same_as<bool>; };
template <class G> concept has_aim = requires(const G& game) { { game.alone } -> std::convertible_to<aim>; };

// A game that is older than one of these members may have a helper of its name. The braces rule out a helper that takes
// `auto&`, whose body might not compile with our type.
template <class G> concept has_notes = requires(const G& game, const state_of<G>& at, note_taker& note) { game.observe(at, at, {note}); };
template <class G> concept has_payoffs = requires(const G& game, const state_of<G>& at, payoff_list& pay) { game.payoffs(at, {pay}); };
template <class G> concept has_teams = requires(const G& game, team_list& team) { game.teams({team}); };
template <class G, class State, class Seat> concept can_hide = requires(const G& game, State at, Seat seat) { game.hide(at, {seat}); };
template <class G, class State, class Seat> concept can_fill = requires(const G& game, State at, Seat seat, seeded_dice& dice) { game.guess(at, {seat}, dice); };
// A `viewer` converts to int, so a helper that takes an int must be ruled out too, as is one that takes a copy of the state.
template <class G> concept has_secrets = can_hide<G, state_of<G>&, viewer> && !can_hide<G, state_of<G>&, int> && !can_hide<G, const state_of<G>&, viewer>;
template <class G> concept can_guess = can_fill<G, state_of<G>&, viewer> && !can_fill<G, state_of<G>&, int> && !can_fill<G, const state_of<G>&, viewer>;

// `play` and `roll` must change the state, so one that takes a copy of it does not count.
template <class G, class State, class... Score> concept can_play = requires(const G& game, State at, const move_of<G>& move, Score&... score) { { game.play(at, move, score...) } -> std::same_as<void>; };
template <class G, class State, class... Score> concept can_roll = requires(const G& game, State at, seeded_dice& dice, Score&... score) { { game.roll(at, dice, score...) } -> std::same_as<void>; };
template <class G, class... Score> concept has_play = can_play<G, state_of<G>&, Score...> && !can_play<G, const state_of<G>&, Score...>;
template <class G, class... Score> concept has_roll = can_roll<G, state_of<G>&, Score...> && !can_roll<G, const state_of<G>&, Score...>;

template <class G> concept scores_points = has_play<G, score_keeper> || has_roll<G, score_keeper>;
template <class T> concept is_plain = std::has_unique_object_representations_v<T> && std::is_default_constructible_v<T> && alignof(T) <= alignof(std::max_align_t);

template <class G> constexpr bool never = false;

#define DICEGAME_DECLARES(member) (!requires { &with_optional_members<G>::member; })

template <class G>
constexpr bool is_well_shaped() {
  if constexpr (!(requires(G game) { { game.seats } -> std::same_as<seat_count&>; }))
    static_assert(never<G>, "a game needs the member `dicegame::seat_count seats{FEWEST, MOST};`");
  else if constexpr (!std::is_copy_constructible_v<G>)
    static_assert(never<G>, "a game must be copyable, since each table gets its own");
  else if constexpr (!(requires { typename G::state; }))
    static_assert(never<G>, "a game needs a `struct state` inside it");
  else if constexpr (!std::is_trivially_copyable_v<state_of<G>>)
    static_assert(never<G>, "a state is copied as bytes, so use std::array in place of std::vector or std::string");
  else if constexpr (!is_plain<state_of<G>>)
    static_assert(never<G>, "a state is compared as bytes, so it may have no padding and no floating point: put its widest members first, and widen the last or add a spare std::uint8_t until no gap is left");
  else if constexpr (!(sizeof(state_of<G>) <= limits::state_bytes))
    static_assert(never<G>, "a state may take 256 bytes at most; use narrower members");
  else if constexpr (!(is_plain<move_of<G>> && sizeof(move_of<G>) <= limits::move_bytes))
    static_assert(never<G>, "a move is a whole number, an enum, or a struct of them with no padding, in 32 bytes at most");
  else if constexpr (!(has_options<G> || !DICEGAME_DECLARES(options)))
    static_assert(never<G>, "declare it as `void options(dicegame::option_list& list)`");
  else if constexpr (!has_start<G>)
    static_assert(never<G>, "a game needs `state start() const`");
  else if constexpr (!has_next<G>)
    static_assert(never<G>, "a game needs `dicegame::step next(const state& at) const`");
  else if constexpr (!(has_roll<G> || has_roll<G, score_keeper>))
    static_assert(never<G>, "a game needs `void roll(state& at, auto& dice) const`");
  else if constexpr (!has_show<G>)
    static_assert(never<G>, "a game needs `void show(const state& at, auto& field) const`");
  else if constexpr (!(has_moves<G> || !(DICEGAME_DECLARES(moves) || DICEGAME_DECLARES(play))))
    static_assert(never<G>, "a game with choices needs `void moves(const state& at, auto& offer) const`");
  else if constexpr (!(has_play<G> || has_play<G, score_keeper> || !has_moves<G>))
    static_assert(never<G>, "a game with choices needs `void play(state& at, move chosen) const`, where `move` is int unless the game defines it");
  else if constexpr (!(has_names<G> || (std::is_integral_v<move_of<G>> && !DICEGAME_DECLARES(name))))
    static_assert(never<G>, "name the moves with `std::string name(move chosen) const`");
  else if constexpr (!(has_draw<G> || !DICEGAME_DECLARES(draw)))
    static_assert(never<G>, "declare it as `void draw(const state& at, dicegame::drawing& out) const`");
  else if constexpr (!(has_turns<G> || !DICEGAME_DECLARES(starts_turn)))
    static_assert(never<G>, "declare it as `bool starts_turn(const state& at) const`");
  else if constexpr (!(has_aim<G> || !DICEGAME_DECLARES(alone)))
    static_assert(never<G>, "declare it as `dicegame::aim alone = dicegame::aim::fewest_turns;`");
  else
    return true;
  return false;
}

template <class G>
std::vector<optional_member> optional_members_of() {
  return {
    {"options", has_options<G>, DICEGAME_DECLARES(options)},
    {"moves", has_moves<G>, DICEGAME_DECLARES(moves)},
    {"name", has_names<G>, DICEGAME_DECLARES(name)},
    {"narrate_move", narrates_moves<G>, DICEGAME_DECLARES(narrate_move), "void narrate_move(const state& at, move chosen, dicegame::move_narrator& out) const"},
    {"draw", has_draw<G>, DICEGAME_DECLARES(draw)},
    {"starts_turn", has_turns<G>, DICEGAME_DECLARES(starts_turn)},
    {"alone", has_aim<G>, DICEGAME_DECLARES(alone)},
    {"observe", has_notes<G>, DICEGAME_DECLARES(observe), "void observe(const state& before, const state& after, dicegame::note_taker& note) const"},
    {"payoffs", has_payoffs<G>, DICEGAME_DECLARES(payoffs), "void payoffs(const state& at, dicegame::payoff_list& pay) const"},
    {"teams", has_teams<G>, DICEGAME_DECLARES(teams), "void teams(dicegame::team_list& team) const"},
    {"hide", has_secrets<G>, DICEGAME_DECLARES(hide), "void hide(state& at, dicegame::viewer seat) const"},
    {"guess", can_guess<G>, DICEGAME_DECLARES(guess), "void guess(state& at, dicegame::viewer seat, auto& dice) const"}};
}

#undef DICEGAME_DECLARES
// clang-format on

} // namespace dicegame::detail
