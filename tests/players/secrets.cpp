// Games with secrets, sound and unsound.
#include <dicegame/game_actor.hpp>
#include <dicegame/games/liars_dice.hpp>

#include <fstream>

namespace {

using namespace dicegame;

/// Each seat in turn picks a number in secret, throws that many dice in secret, throws a die in the open and
/// makes an open move. Its secrets decide which moves it has, and are never shown. The open dice decide the
/// winner.
struct vault {
  seat_count seats{2, 3};
  int laps = 2;
  int sides = 6;

  void options(option_list& list) {
    list.add("laps", laps, "", 1, 9);
    list.add("sides", sides, "", 1, 6);
  }

  enum phase { picking, stashing, throwing, moving };

  struct state {
    std::array<pool, 3> stash;
    std::array<std::uint8_t, 3> picked;
    std::array<std::uint8_t, 3> scores;
    std::uint8_t steps;
  };

  int mover(const state& at) const { return at.steps / 4 % seats; }
  state start() const { return {}; }

  step next(const state& at) const {
    if (at.steps == 4 * laps * seats) return won_by_highest(seats, [&](int seat) { return at.scores[seat]; });
    const std::array steps{secret_choice_of, secret_throw_of, throw_of, choice_of};
    return steps[at.steps % 4](mover(at));
  }

  void moves(const state& at, auto& offer) const {
    const int count =
        at.steps % 4 == picking ? 3 - at.picked[mover(at)] % 3 : 1 + at.stash[mover(at)].sum() % 2;
    for (int move = 1; move <= count; ++move) offer(move);
  }

  void play(state& at, int move) const {
    (at.steps % 4 == picking ? at.picked : at.scores)[mover(at)] += move;
    ++at.steps;
  }

  void narrate_move(const state& at, int move, move_narrator& out) const {
    if (at.steps % 4 == picking) out.say("The pick is ", move, '.');
  }

  void roll(state& at, auto& dice) const {
    if (at.steps % 4 == stashing) {
      at.stash[mover(at)] = dice.pool(1 + at.picked[mover(at)] % 3, sides);
      dice.say("The stash is ", at.stash[mover(at)], '.');
    } else {
      at.scores[mover(at)] += dice.roll(sides);
    }
    ++at.steps;
  }

  void hide(state& at, viewer seat) const {
    for (int other = 0; other < seats; ++other) {
      if (other == seat) continue;
      at.stash[other] = {};
      at.picked[other] = 0;
    }
  }

  void guess(state& at, viewer seat, auto& dice) const {
    for (int other = 0; other < seats; ++other)
      if (other != seat) at.stash[other] = dice.pool(1, sides);
  }

  void show(const state& at, auto& field) const {
    field("stash", at.stash, seats);
    field("picked", at.picked, seats);
    field("scores", at.scores, seats);
  }
};

/// Its secret picks go by its `salt`, and its open moves are always the first.
struct salted {
  int salt = 0;

  void options(option_list& list) { list.add("salt", salt, "", 0, 1'000); }

  int operator()(const choice<vault>& asked) const {
    if (asked.at.steps % 4 != vault::picking) return asked.moves[0];
    return asked.moves[(salt >> 2 * (asked.at.steps / 4 / asked.rules.seats)) % asked.moves.size()];
  }
};

/// Adds every byte of the choice to the file that SPY_LOG names, and takes the last move.
std::size_t spy_on(const choice<vault>& asked) {
  std::ofstream log{std::getenv("SPY_LOG"), std::ios::app};
  for (const std::byte each : std::as_bytes(std::span{&asked.at, 1})) log << static_cast<int>(each) << ' ';
  log << asked.seat << ' ' << asked.moves.size() << '\n';
  return asked.moves.size() - 1;
}

caf::behavior spying_actor(caf::event_based_actor* /*self*/, const seat& /*taken*/) {
  return {[](const turns::question& asked) { return turns::answer{asked.game, spy_on(asked.in<vault>())}; }};
}

struct peeking_vault : vault {
  void moves(const state& at, auto& offer) const { // NOLINT(bugprone-derived-method-shadowing-base-method)
    for (int move = 0; move <= at.picked[0] + 1; ++move) offer(move);
  }
};

struct forging_vault : vault {
  void guess(state& at, viewer seat,
             auto& dice) const { // NOLINT(bugprone-derived-method-shadowing-base-method)
    at.stash[seat] = dice.pool(1, sides);
  }
};

/// A helper of that name, which is not the member.
struct open_vault : vault {
  void hide(state& /*at*/, int /*seat*/) const {} // NOLINT(bugprone-derived-method-shadowing-base-method)
};

struct team_vault : vault {
  void teams(team_list& team) const {
    for (const int seat : {0, 1}) team(seat, 0);
  }
};

/// Kuhn's poker, whose value to the first seat is -1/18.
struct kuhn {
  seat_count seats{2};

  struct state {
    std::array<std::uint8_t, 2> cards;
    std::uint8_t dealt;
    std::uint8_t made; // how many moves
    std::uint8_t bets; // a bit for each, the last lowest
  };

  static bool is_over(const state& at) { return at.made == 3 || (at.made == 2 && at.bets != 1); }
  static bool has_folded(const state& at) { return at.bets == 2; }
  static int winner(const state& at) {
    return has_folded(at) ? at.made % 2 : at.cards[1] > at.cards[0] ? 1 : 0;
  }

  state start() const { return {}; }
  step next(const state& at) const {
    if (at.dealt < 2) return secret_throw_of(at.dealt);
    return is_over(at) ? won_by(winner(at)) : choice_of(at.made % 2);
  }

  void roll(state& at, auto& dice) const {
    const auto left = [&](int card) { return at.cards[0] == card ? 0 : 1; };
    at.cards[at.dealt] = 1 + dice.pick({{"jack", left(1)}, {"queen", left(2)}, {"king", left(3)}});
    ++at.dealt;
  }

  void moves(const state& /*at*/, auto& offer) const {
    for (const int bet : {0, 1}) offer(bet);
  }

  void play(state& at, int bet) const {
    at.bets = at.bets << 1 | bet;
    ++at.made;
  }

  void payoffs(const state& at, payoff_list& pay) const {
    const int pot = at.bets == 3 ? 2 : 1;
    pay(winner(at), pot);
    pay(1 - winner(at), -pot);
  }

  void hide(state& at, viewer seat) const {
    for (const int other : {0, 1})
      if (other != seat) at.cards[other] = 0;
  }

  void observe(const state& before, const state& after, note_taker& note) const {
    if (after.made > before.made && after.bets % 2 == 1) note("bets", before.made % 2);
  }

  void show(const state& at, auto& field) const {
    field("cards", at.cards);
    field("made", at.made);
    field("bets", at.bets);
  }
};

/// Rock, paper, scissors, again after a tie. The first shape is 0, as a hidden one is. With `may_pass` there
/// is a fourth move that forces a tie, and rock then also beats rock for the first seat.
struct open_shapes {
  seat_count seats{2};
  bool may_pass = false;

  void options(option_list& list) { list.add("may_pass", may_pass, ""); }

  static constexpr int pass = 3;

  struct state {
    std::uint8_t first;
    std::uint8_t seat;
    std::uint8_t winner; // counted from 1
  };

  state start() const { return {}; }
  step next(const state& at) const { return at.winner > 0 ? won_by(at.winner - 1) : choice_of(at.seat); }
  void roll(state& /*at*/, auto& /*dice*/) const {}
  void show(const state& /*at*/, auto& /*field*/) const {}

  void moves(const state& /*at*/, auto& offer) const {
    for (int shape = 0; shape < (may_pass ? 4 : 3); ++shape) offer(shape);
  }

  void play(state& at, int shape) const {
    if (at.seat == 0) {
      at = {static_cast<std::uint8_t>(shape), 1};
      return;
    }
    const bool is_rocks_win = may_pass && at.first == 0 && shape == 0;
    const int winner = at.first == pass || shape == pass ? 0 : is_rocks_win ? 1 : (at.first - shape + 3) % 3;
    at = {.winner = static_cast<std::uint8_t>(winner)};
  }
};

struct shapes : open_shapes {
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
  step next(const state& at) const {
    return at.winner > 0 ? won_by(at.winner - 1) : secret_choice_of(at.seat);
  }
  void hide(state& at, viewer seat) const {
    if (seat != 0) at.first = 0;
  }
  void guess(state& at, viewer seat, auto& dice) const {
    if (seat == 1) at.first = dice.roll(3) - 1;
  }
};

/// A player alone must name a number from 1 to `numbers`, and is told after each try whether it is higher or
/// lower. With `may_dither`, a try that tells nothing is allowed.
struct higher_lower {
  seat_count seats{1};
  aim alone = aim::fewest_turns;
  bool may_dither = false;
  int numbers = 7;

  void options(option_list& list) {
    list.add("may_dither", may_dither, "");
    list.add("numbers", numbers, "", 1, 7);
  }

  struct state {
    std::uint8_t number;
    std::uint8_t lowest; // 0 until the number is thrown
    std::uint8_t highest;
    bool is_found;
  };

  state start() const { return {}; }
  step next(const state& at) const {
    return at.is_found ? won_by(0) : at.lowest == 0 ? secret_throw_of(0) : choice_of(0);
  }
  bool starts_turn(const state& at) const { return at.lowest > 0; }
  void hide(state& at, viewer /*seat*/) const { at.number = 0; }

  void roll(state& at, auto& dice) const {
    at = {static_cast<std::uint8_t>(dice.roll(numbers)), 1, static_cast<std::uint8_t>(numbers)};
    dice.say("The number is ", at.number, '.');
  }

  void moves(const state& at, auto& offer) const {
    for (int tried = at.lowest; tried <= at.highest; ++tried) offer(tried);
    if (may_dither) offer(0);
  }

  void play(state& at, int tried) const {
    at.is_found = tried == at.number;
    if (tried < at.number) at.lowest = std::max<int>(at.lowest, tried + 1);
    if (tried > at.number) at.highest = tried - 1;
  }

  void show(const state& at, auto& field) const {
    field("number", at.number);
    field("between", std::array{at.lowest, at.highest});
  }
};

/// The first seat throws in the open. The die is then covered, and the second seat wins if it can name the
/// face.
struct covered_die {
  seat_count seats{2};

  struct state {
    std::uint8_t face;
    std::uint8_t named;
    bool is_thrown;
  };

  state start() const { return {}; }
  step next(const state& at) const {
    if (at.named > 0) return won_by(at.named == at.face ? 1 : 0);
    return at.is_thrown ? choice_of(1) : throw_of(0);
  }
  void roll(state& at, auto& dice) const { at = {static_cast<std::uint8_t>(dice.roll(4)), 0, true}; }
  void play(state& at, int face) const { at.named = face; }
  void hide(state& at, viewer /*seat*/) const { at.face = 0; }
  void show(const state& at, auto& field) const { field("face", at.face); }

  void moves(const state& /*at*/, auto& offer) const {
    for (int face = 1; face <= 4; ++face) offer(face);
  }
};

/// Its players see only the last bid.
struct forgetful_liars : liars_dice {
  void hide(state& at, viewer seat) const { // NOLINT(bugprone-derived-method-shadowing-base-method)
    liars_dice::hide(at, seat);
    at.bids[0] = std::bit_floor(at.bids[0]);
  }
};

} // namespace

DICEGAME_PLUGIN(plugin) {
  plugin.add_game("vault", "", vault{});
  plugin.add_strategy<vault>("vault", "salted", "", salted{});
  plugin.add_strategy<vault>("vault", "spy", "",
                             [](const choice<vault>& asked) { return asked.moves[spy_on(asked)]; });
  plugin.add_actor<vault>("vault", "spying-actor", "", &spying_actor);
  plugin.add_game("peeking-vault", "", peeking_vault{});
  plugin.add_strategy<peeking_vault>("peeking-vault", "second", "",
                                     [](const vault::state& /*at*/) { return 1; });
  plugin.add_game("forging-vault", "", forging_vault{});
  plugin.add_game("open-vault", "", open_vault{});
  plugin.add_game("team-vault", "", team_vault{});
  plugin.add_game("kuhn", "", kuhn{});
  plugin.add_strategy<kuhn>("kuhn", "always-bets", "", [](const kuhn::state& /*at*/) { return 1; });
  plugin.add_game("open-shapes", "", open_shapes{});
  plugin.add_game("shapes", "", shapes{});
  plugin.add_strategy<shapes>("shapes", "rock", "", [](const shapes::state& /*at*/) { return 0; });
  plugin.add_game("higher-lower", "", higher_lower{});
  plugin.add_game("covered-die", "", covered_die{});
  plugin.add_game("forgetful-liars", "", forgetful_liars{});
}
