#include "games/turns/secrets/equilibrium.hpp"

#include "games/turns/secrets/response.hpp"
#include "games/turns/secrets/round_solver.hpp"

#include <cmath>

namespace dicegame::turns {
namespace {

/// So that one round may take all the memory that there is for exploring.
problem on_one_thread(problem given) {
  given.threads = 1;
  return given;
}

/// The same problem, with those moves in place of the solver's.
problem played_with(problem given, const mixed_policy& moves) {
  given.mixes.resize(given.seats.size());
  for (std::size_t seat = 0; seat < given.seats.size(); ++seat) {
    if (!is_solved(given.seats[seat])) continue;
    given.seats[seat] = policy::at_random;
    given.mixes[seat] = {std::shared_ptr<void>{}, &moves}; // which it does not own
  }
  return given;
}

// The first seat's moves get at least what a best response leaves them, and the second's concede at most what
// one takes. The game's value lies between, however the moves were found.
bounds bounds_of_duel(const problem& given, const mixed_policy& moves, rivalry opposed) {
  const problem played = played_with(given, moves);
  const auto most_for = [&](int seat) {
    try {
      return upper(most_against(played, seat, opposed));
    } catch (const endless_game&) { // a response can draw it out for too long to tell
      return HUGE_VAL;
    }
  };
  return bounds{opposed.total - most_for(1), most_for(0)};
}

// The moves go by views, so they may get less than the best, which goes by information sets.
mixed_solution solve_response(const problem& given) {
  const solution best = solve(on_one_thread(given));
  mixed_solution solved = moves_of_response(given, best);
  const bounds played = solve(played_with(given, solved.moves)).at_start[0];
  solved.value = bounds{std::min(lower(best.at_start[0]), lower(played)),
                        std::max(upper(best.at_start[0]), upper(played))};
  return solved;
}

} // namespace

mixed_solution solve_with_secrets(const problem& given) try {
  return given.is_duel() ? solve_round_by_round(given, std::bind_front(bounds_of_duel, given))
                         : solve_response(given);
} catch (...) {
  refuse_what_was_thrown(given, 0);
}

bounds most_against(const problem& played, int seat, rivalry opposed) {
  problem given = on_one_thread(played);
  given.seats[seat] = policy::maximises;
  given.is_for_bound = true;
  given.most_work.reset(); // a response is part of a game whose size has passed
  given.objectives = {{.what = played.objectives[0].what,
                       .seat = seat,
                       .worth_of_draw = opposed.even(),
                       .at_stake = given.at_stake.get()},
                      {objective::kind::turns}}; // which step 6 in component.cpp needs
  return solve(given).at_start[0];
}

} // namespace dicegame::turns
