// Turn games and their players for the tests, most of them broken.
#include "crashes.hpp"

#include <dicegame/game_actor.hpp>
#include <dicegame/games/hog.hpp>

namespace {

using dicegame::hog;

/// A walk to 12, with one bug that shows at 7 in the second seat.
struct faulty {
  enum class fault {
    none,
    throws,
    no_move,
    no_seat,
    twin_names,
    no_sides,
    large_pool,
    endless_dice,
    many_moves,
    remembers,
    hangs,
    show_hangs,
    never_ends,
    rare,
    crashes,
    recurses,
    bad_drawing
  };

  dicegame::seat_count seats{2};
  fault bug = fault::none;

  void options(dicegame::option_list& list) {
    list.add_choice("bug", bug, "what is wrong with it",
                    {"none", "throws", "no-move", "no-seat", "twin-names", "no-sides", "large-pool",
                     "endless-dice", "many-moves", "remembers", "hangs", "show-hangs", "never-ends", "rare",
                     "crashes", "recurses", "bad-drawing"});
    if (std::getenv("FAULTY_CRASHES") != nullptr) bug = fault::crashes;
  }

  struct state {
    int place, seat, stride;
  };

  bool has(fault kind, const state& at) const { return bug == kind && at.place == 7 && at.seat == 1; }

  state start() const { return {}; }

  dicegame::step next(const state& at) const {
    if (has(fault::no_seat, at)) return dicegame::choice_of(2);
    if (at.place >= 12) return dicegame::won_by(1 - at.seat);
    return at.stride == 0 ? dicegame::choice_of(at.seat) : dicegame::throw_of(at.seat);
  }

  void moves(const state& at, auto& offer) const {
    const int most = has(fault::no_move, at) ? 0 : has(fault::many_moves, at) ? 2'000 : 2;
    for (int stride = 1; stride <= most; ++stride) offer(has(fault::twin_names, at) ? 1 : stride);
  }

  void play(state& at, int stride) const {
    if (has(fault::throws, at)) throw std::runtime_error{"seven is unlucky"};
    if (has(fault::crashes, at)) std::abort();
    if (has(fault::recurses, at)) overflow_stack();
    while (has(fault::hangs, at)) {
    }
    last_stride() = at.stride = stride;
  }

  void roll(state& at, auto& dice) const {
    if (has(fault::no_sides, at)) dice.roll(0);
    if (has(fault::large_pool, at)) dice.pool(16, 6);
    while (has(fault::endless_dice, at)) dice.roll(6);
    if (bug == fault::rare && dice.roll(2'000'000) == 1) throw std::runtime_error{"a rare one"};
    const int stride = bug == fault::remembers ? last_stride() : at.stride;
    at = {bug == fault::never_ends ? 0 : at.place + stride * dice.roll(2), 1 - at.seat, 0};
  }

  void show(const state& at, auto& field) const {
    while (has(fault::show_hangs, at)) {
    }
    field("place", at.place);
  }

  void draw(const state& at, dicegame::drawing& out) const {
    out << out.name(has(fault::bad_drawing, at) ? 2 : 0);
  }

  static int& last_stride() {
    thread_local int stride = 0;
    return stride;
  }
};

/// Each seat wins or loses its stake on one toss. If all lose, no one wins.
struct wager {
  dicegame::seat_count seats{1, 3};
  int stake = 10;
  bool is_off = false;

  void options(dicegame::option_list& list) {
    list.add("stake", stake, "of each seat");
    list.add("is_off", is_off, "the game is over before it begins");
  }

  struct state {
    int tosses, heads;
  };

  state start() const { return {is_off ? seats : 0, 0}; }

  dicegame::step next(const state& at) const {
    if (at.tosses < seats) return dicegame::throw_of(at.tosses);
    return at.heads == 0 ? dicegame::won_by_no_one() : dicegame::won_on_points();
  }

  void roll(state& at, auto& dice, auto& score) const {
    const bool is_heads = dice.pick({{"tails", 3}, {"edge", 0}, {"<heads>", 1}}) == 2;
    score(at.tosses++, is_heads ? stake : -stake);
    at.heads += is_heads ? 1 : 0;
  }

  void show(const state& at, auto& field) const { field("heads", at.heads); }
};

/// The road gets there once in 4 throws, and else leads back to the fork. The shortcut takes one throw, but
/// half the time it ends in a swamp.
struct errand {
  dicegame::seat_count seats{1};
  dicegame::aim alone = dicegame::aim::fewest_turns;
  bool swamp_ends = true;

  void options(dicegame::option_list& list) {
    list.add("swamp_ends", swamp_ends, "the swamp loses the game; else it goes on there for ever");
  }

  enum spot { fork, shortcut, road, slow_road, swamp, there };
  struct state {
    int place;
  };

  state start() const { return {fork}; }

  dicegame::step next(const state& at) const {
    if (at.place == there) return dicegame::won_by(0);
    if (at.place == swamp && swamp_ends) return dicegame::won_by_no_one();
    return at.place == fork ? dicegame::choice_of(0) : dicegame::throw_of(0);
  }

  void moves(const state& /*at*/, auto& offer) const {
    for (const int way : {shortcut, slow_road, road}) offer(way);
  }
  void play(state& at, int way) const { at.place = way; }
  std::string name(int way) const {
    return way == shortcut ? "shortcut" : way == road ? "road" : "slow road";
  }

  void roll(state& at, auto& dice) const {
    if (at.place == shortcut)
      at.place = dice.roll(2) == 1 ? there : swamp;
    else if (at.place != swamp)
      at.place = dice.roll(at.place == road ? 4 : 12) == 1 ? there : fork;
  }

  void show(const state& at, auto& field) const { field("place", at.place); }
};

/// A die is thrown again for as long as it shows 6. Then the player takes a gift of 100 points, or leaves it.
struct fuse {
  dicegame::seat_count seats{1};
  int unit = 1;
  bool in_one_step = false;
  bool has_turns = true;

  void options(dicegame::option_list& list) {
    list.add("unit", unit, "the points for each pip", -1'000, 1'000);
    list.add("in_one_step", in_one_step, "one call of `roll` makes all the throws");
    list.add("has_turns", has_turns, "`starts_turn` is true before a throw");
  }

  enum stage { throwing, choosing, over };
  struct state {
    int now;
  };

  state start() const { return {throwing}; }
  bool starts_turn(const state& at) const { return has_turns && at.now == throwing; }

  dicegame::step next(const state& at) const {
    if (at.now == over) return dicegame::won_on_points();
    return at.now == throwing ? dicegame::throw_of(0) : dicegame::choice_of(0);
  }

  void roll(state& at, auto& dice, auto& score) const {
    do {
      const int face = dice.roll(6);
      score(0, unit * face);
      if (face != 6) at.now = choosing;
    } while (in_one_step && at.now == throwing);
  }

  void moves(const state& /*at*/, auto& offer) const {
    for (const int gift : {0, 100}) offer(gift);
  }

  void play(state& at, int gift, auto& score) const {
    score(0, gift);
    at.now = over;
  }

  void show(const state& at, auto& field) const { field("now", at.now); }
};

/// A dial is turned either way, as often as one likes, and then a die scores its face times the dial. The
/// best is the furthest from where it starts. With `spins` the dial is turned by a throw.
struct dial {
  dicegame::seat_count seats{1};
  bool spins = false;

  void options(dicegame::option_list& list) { list.add("spins", spins, "and may be spun again"); }

  enum stage { choosing, spinning, throwing, over };
  struct state {
    int shown;
    int now;
  };

  state start() const { return {2, choosing}; }
  bool starts_turn(const state& at) const { return at.now == throwing; }

  dicegame::step next(const state& at) const {
    if (at.now == over) return dicegame::won_on_points();
    return at.now == choosing ? dicegame::choice_of(0) : dicegame::throw_of(0);
  }

  void moves(const state& /*at*/, auto& offer) const {
    for (const int turn : {-1, 1, 0}) offer(turn);
  }

  void play(state& at, int turn) const {
    at.now = turn == 0 ? throwing : spins ? spinning : choosing;
    at.shown = std::clamp(at.shown + turn, 0, 5);
  }

  void roll(state& at, auto& dice, auto& score) const {
    if (at.now == throwing) score(0, at.shown * dice.roll(6));
    at = at.now == throwing ? state{0, over} : state{dice.roll(6) - 1, choosing};
  }

  void show(const state& at, auto& field) const { field("shown", at.shown); }
};

caf::behavior five_in_batches(caf::event_based_actor* /*self*/, const dicegame::seat& /*seat*/) {
  return {[](const dicegame::turns::question_batch& batch) {
    dicegame::turns::answer_batch answers;
    for (const auto& each : batch.questions) answers.moves.push_back(each.in<hog>().index_of(5));
    return answers;
  }};
}

auto always(std::size_t place) {
  return [place](caf::event_based_actor* /*self*/, const dicegame::seat& /*seat*/) -> caf::behavior {
    return {[place](const dicegame::turns::question& asked) {
      return dicegame::turns::answer{asked.game, place};
    }};
  };
}

} // namespace

DICEGAME_PLUGIN(plugin) {
  plugin.add_game("faulty", "has a bug of your choice", faulty{});
  plugin.add_game("wager", "one toss each", wager{});
  plugin.add_game("errand", "a risky shortcut, or a safe road", errand{});
  plugin.add_game("fuse", "an exploding die, and a gift", fuse{});
  plugin.add_game("dial", "has cycles within a turn", dial{});
  plugin.add_strategy<hog>("hog", "five", "from the state alone", [](const hog::state& /*at*/) { return 5; });
  plugin.add_strategy<hog>("hog", "cheat", "throws too many",
                           [](const hog::state& at) { return at.scores[0] > 50 ? 11 : 5; });
  plugin.add_strategy<hog>("hog", "thrower", "gives up",
                           [](const hog::state& /*at*/) -> int { throw std::runtime_error{"no idea"}; });
  plugin.add_strategy<hog>("hog", "counter", "keeps state",
                           [asked = 0](const hog::state& /*at*/) mutable { return 1 + ++asked % 7; });
  plugin.add_actor<hog>("hog", "five-singly", "an actor", always(4), {.pure = true});
  plugin.add_actor<hog>("hog", "five-in-batches", "an actor", &five_in_batches, {.batches = true});
  plugin.add_actor<hog>("hog", "off-the-list", "an actor", always(10), {.pure = true});
  plugin.add_actor<faulty>("faulty", "first-move", "an actor", always(0), {.pure = true});
}
