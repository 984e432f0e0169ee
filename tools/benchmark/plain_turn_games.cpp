// The yardstick for turn games: one game after another in a plain loop, with the same rules and rule of
// thumb, one cheap draw for each die, and no checks or notes.
#include <dicegame/games/cant_stop.hpp>
#include <dicegame/games/farkle.hpp>
#include <dicegame/games/hog.hpp>
#include <dicegame/games/shut_the_box.hpp>
#include <dicegame/games/snakes_and_ladders.hpp>
#include <dicegame/games/ur.hpp>
#include <dicegame/games/yahtzee.hpp>

#include <cstdio>
#include <map>

namespace {

using namespace dicegame;

class quick_dice {
public:
  int roll(int sides) {
    state_ += 0xa0761d6478bd642f;
    const __uint128_t mixed = static_cast<__uint128_t>(state_) * (state_ ^ 0xe7037ed1a0b428db);
    return 1 + static_cast<int>(
                   static_cast<std::uint32_t>(mixed >> 64 ^ mixed) * static_cast<std::uint64_t>(sides) >> 32);
  }

  dicegame::pool pool(int dice, int sides) {
    std::uint64_t counts = 0;
    while (dice-- > 0) counts += std::uint64_t{1} << 4 * (roll(sides) - 1);
    return std::bit_cast<dicegame::pool>(counts);
  }

  /// The shipped games weigh their sides alike.
  int pick(std::initializer_list<weighted_side> sides) { return roll(static_cast<int>(sides.size())) - 1; }

  void say(const auto&... /*parts*/) {}

private:
  std::uint64_t state_ = 2026;
};

template <class Game, class Strategy>
[[gnu::flatten]] double first_seat_wins(long long games) {
  Game game;
  game.seats.set(std::min(2, game.seats.most()));
  option_list::apply({}, game);
  quick_dice dice;
  double wins = 0;
  std::array<detail::move_of<Game>, 64> moves;
  for (long long number = 0; number < games; ++number) {
    typename Game::state at = game.start();
    std::array<int, 2> points{};
    const auto score = [&](int seat, int scored, std::string_view /*label*/) { points[seat] += scored; };
    step now;
    while (!(now = game.next(at)).is_over()) {
      if (now.what == step::kind::dice) {
        game.roll(at, dice);
      } else if constexpr (detail::has_moves<Game>) {
        std::size_t count = 0;
        const auto offer = [&](detail::move_of<Game> move) { moves[count++] = move; };
        game.moves(at, offer);
        const auto chosen = count == 1
                                ? moves[0]
                                : Strategy{}(choice<Game>{game, at, {moves.data(), count}, now.who, points});
        if constexpr (detail::scores_points<Game>)
          game.play(at, chosen, score);
        else
          game.play(at, chosen);
      }
    }
    if (now.what == step::kind::by_points) now = won_by_highest(2, [&](int seat) { return points[seat]; });
    wins += now.what == step::kind::won ? now.who == 0 : now.who == 3 ? 0.5 : now.who & 1;
  }
  return wins / static_cast<double>(games);
}

} // namespace

int main(int argc, char** argv) {
  const std::map<std::string_view, double (*)(long long)> cases{
      {"hog", first_seat_wins<hog, hog::fixed>},
      {"farkle", first_seat_wins<farkle, farkle::bank_at>},
      {"yahtzee", first_seat_wins<yahtzee, yahtzee::greedy>},
      {"ur", first_seat_wins<ur, ur::greedy>},
      {"cant-stop", first_seat_wins<cant_stop, cant_stop::cautious>},
      {"shut-the-box", first_seat_wins<shut_the_box, shut_the_box::highest>},
      {"snakes-and-ladders", first_seat_wins<snakes_and_ladders, void>}};
  const auto chosen = cases.find(argc == 3 ? argv[1] : "");
  if (chosen == cases.end() || std::atoll(argv[2]) < 1) {
    std::fputs("usage: plain_turn_games KIND GAMES\n", stderr);
    return 2;
  }
  std::printf("%.6f\n", chosen->second(std::atoll(argv[2])));
}
