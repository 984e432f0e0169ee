// The shipped games' rules, throw by throw, and the dice that they are written with.
#include <dicegame/games/farkle.hpp>
#include <dicegame/games/shut_the_box.hpp>
#include <dicegame/games/ur.hpp>
#include <dicegame/games/yahtzee.hpp>
#include <gmock/gmock.h>

#include <map>
#include <numeric>

namespace dicegame {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

struct loaded_cup {
  dicegame::pool pool(int dice, int /*sides*/) const {
    EXPECT_EQ(dice, shown.size());
    return shown;
  }
  void say(const auto&... /*parts*/) const {}

  dicegame::pool shown;
};

template <class Game>
std::vector<std::string> move_names(const Game& game, const typename Game::state& at) {
  std::vector<std::string> names;
  const auto offer = [&](typename Game::move each) { names.push_back(game.name(each)); };
  game.moves(at, offer);
  return names;
}

void each_throw(int dice, const auto& visit, pool so_far = {}, int lowest = 1) {
  if (dice == 0) return visit(so_far);
  for (int face = lowest; face <= 6; ++face) each_throw(dice - 1, visit, so_far + pool{face}, face);
}

TEST(pool, agrees_with_a_list_of_its_faces) {
  detail::random_stream stream{1};
  for (int i = 0; i < 2'000; ++i) {
    const pool dice = detail::seeded_dice{stream}.pool(i % 16, 1 + i / 16 % 16);
    const std::vector<int> faces = dice.faces();
    ASSERT_EQ(dice.size(), i % 16);
    ASSERT_EQ(std::ssize(faces), i % 16);
    ASSERT_EQ(dice.sum(), std::accumulate(faces.begin(), faces.end(), 0));
  }
}

TEST(pool, has_each_part_once) {
  std::vector<std::string> parts;
  pool{5, 1, 1}.each_part([&](pool part) { parts.push_back(to_string(part)); });
  EXPECT_THAT(parts, ElementsAre("", "1", "1 1", "5", "1 5", "1 1 5"));
}

TEST(pool, refuses_what_it_cannot_hold) {
  EXPECT_EQ((pool{1, 2, 2} - pool{2}), (pool{1, 2}));
  EXPECT_THROW((pool{2, 2} - pool{1}), detail::broken_rule);
  EXPECT_THROW(pool{17}, detail::broken_rule);
  pool full;
  full.add(3, 15);
  EXPECT_THROW(full + pool{1}, detail::broken_rule);
}

TEST(seeded_dice, fall_as_often_as_they_should) {
  constexpr int throws = 360'000;
  detail::random_stream stream{2};
  std::array<int, 13> sums{};
  std::array<int, 3> picks{};
  for (int i = 0; i < throws; ++i) {
    detail::seeded_dice dice{stream};
    ++sums[dice.pool(2, 6).sum()];
    ++picks[dice.pick({{"a", 1}, {"b", 0}, {"c", 3}})];
  }
  for (int sum = 2; sum <= 12; ++sum)
    EXPECT_NEAR(sums[sum], (6 - std::abs(sum - 7)) * throws / 36.0, 1'200) << sum;
  EXPECT_NEAR(picks[0], throws / 4.0, 1'300);
  EXPECT_EQ(picks[1], 0);
}

/// By taking one combination after another, as a player would. Below 0 if a die is left that does not score.
int farkle_points_by_hand(pool dice) {
  int points = 0;
  for (int face = 1; face <= 6; ++face)
    for (; dice.count(face) >= 3; dice = dice - pool{face, face, face})
      points += face == 1 ? 1'000 : 100 * face;
  for (const int face : dice.faces()) points += face == 1 ? 100 : face == 5 ? 50 : -100'000;
  return points;
}

TEST(farkle, offers_every_way_to_set_aside_each_throw) {
  const farkle game;
  int farkles_of_six = 0;
  for (int dice = 1; dice <= 6; ++dice)
    each_throw(dice, [&](pool thrown) {
      std::vector<std::string> expected;
      thrown.each_part([&](pool kept) {
        ASSERT_EQ(game.points_for(kept), std::max(farkle_points_by_hand(kept), 0)) << to_string(kept);
        if (game.points_for(kept) > 0) expected.push_back("keep " + to_string(kept));
      });
      farkle::state at = game.start();
      at.dice = dice;
      const loaded_cup cup{thrown};
      game.roll(at, cup);
      ASSERT_EQ(at.now == farkle::phase::throwing, expected.empty()) << to_string(thrown);
      ASSERT_EQ(expected.empty() ? expected : move_names(game, at), expected);
      farkles_of_six += dice == 6 && expected.empty() ? 1 : 0;
    });
  EXPECT_EQ(farkles_of_six, 10); // three pairs of 2, 3, 4 and 6, or two pairs and two singles
}

TEST(farkle, scores_straights_and_three_pairs_only_if_asked) {
  const farkle game{.straight = 1'500, .three_pairs = 750};
  EXPECT_EQ(game.points_for({1, 2, 3, 4, 5, 6}), 1'500);
  EXPECT_EQ(game.points_for({2, 2, 3, 3, 4, 4}), 750);
  EXPECT_EQ(game.points_for({2, 2, 2, 2, 4, 4}), 0);
  EXPECT_EQ(game.points_for({1, 1, 1, 1, 5, 5}), 1'200);
  EXPECT_EQ(farkle{}.points_for({1, 2, 3, 4, 5, 6}), 0);
}

farkle::state after_keeping(const farkle& game, farkle::state at, pool thrown, pool kept) {
  const loaded_cup cup{thrown};
  game.roll(at, cup);
  game.play(at, {kept});
  return at;
}

TEST(farkle, banks_by_its_rules) {
  farkle game{.goal = 1'000, .opening = 500};
  game.seats.set(2);
  const pool thrown{1, 1, 1, 5, 5, 5};
  EXPECT_THAT(move_names(game, after_keeping(game, game.start(), thrown, {1})), ElementsAre("throw"));
  EXPECT_THAT(move_names(game, after_keeping(game, game.start(), thrown, {5, 5, 5})),
              ElementsAre("bank", "throw"));
  const farkle::state hot = after_keeping(game, game.start(), thrown, thrown);
  EXPECT_THAT(move_names(game, hot), ElementsAre("bank"));
  EXPECT_EQ(hot.dice, 6);
}

TEST(farkle, gives_the_others_a_final_round_in_which_they_may_draw_level) {
  farkle game{.goal = 1'000, .final_round = true};
  game.seats.set(2);
  farkle::state at = game.start();
  for (int seat = 0; seat < 2; ++seat) {
    ASSERT_FALSE(game.next(at).is_over());
    at = after_keeping(game, at, {1, 1, 1, 2, 3, 4}, {1, 1, 1});
    EXPECT_THAT(move_names(game, at), ElementsAre("bank", "throw"));
    game.play(at, {{}, true});
  }
  EXPECT_EQ(game.next(at).what, step::kind::shared);
  EXPECT_EQ(game.next(at).who, 0b11);
}

TEST(yahtzee, scores_every_throw_in_every_box) {
  const yahtzee game;
  std::array<int, yahtzee::no_box> scoring_throws{};
  std::array<int, yahtzee::no_box> totals{};
  for (int ordered = 0; ordered < 7'776; ++ordered) {
    yahtzee::state at = game.start();
    for (int rest = ordered; at.dice.size() < 5; rest /= 6) at.dice.add(1 + rest % 6);
    for (int box = 0; box < yahtzee::no_box; ++box) {
      const int points = game.points_for(at, static_cast<yahtzee::box>(box));
      scoring_throws[box] += points > 0 ? 1 : 0;
      totals[box] += points;
    }
  }
  // Counted by combinatorics. A throw sums to 17.5 on average, whatever its pattern.
  EXPECT_THAT(scoring_throws,
              ElementsAre(4'651, 4'651, 4'651, 4'651, 4'651, 4'651, 1'656, 156, 300, 1'200, 240, 6, 7'776));
  EXPECT_THAT(totals, ElementsAre(6'480, 12'960, 19'440, 25'920, 32'400, 38'880, 28'980, 2'730, 7'500, 36'000,
                                  9'600, 300, 136'080));
}

/// What five 4s score in each box that may take them.
std::map<std::string, int> joker_scores(const yahtzee& game, std::initializer_list<yahtzee::box> open,
                                        bool has_fifty) {
  yahtzee::state at{.dice = {4, 4, 4, 4, 4}, .throws = 3};
  for (const yahtzee::box each : open) at.cards[0].open |= 1 << each;
  at.cards[0].earns_extras = has_fifty;
  std::map<std::string, int> scores;
  const auto offer = [&](yahtzee::move each) {
    yahtzee::state after = at;
    const auto score = [&](int /*seat*/, int points, std::string_view /*label*/) {
      scores[game.name(each)] += points;
    };
    game.play(after, each, score);
  };
  game.moves(at, offer);
  return scores;
}

TEST(yahtzee, places_jokers_by_each_rule) {
  using scores = std::map<std::string, int>;
  using enum yahtzee::box;
  const yahtzee forced;
  EXPECT_EQ(joker_scores(forced, {ones, fours, full_house}, true), (scores{{"fours", 120}}));
  EXPECT_EQ(joker_scores(forced, {ones, full_house, large_straight, chance}, false),
            (scores{{"full house", 25}, {"large straight", 40}, {"chance", 20}}));
  EXPECT_EQ(joker_scores(forced, {ones, sixes}, true), (scores{{"ones", 100}, {"sixes", 100}}));
  EXPECT_EQ(joker_scores(forced, {small_straight, five_of_a_kind}, false),
            (scores{{"small straight", 0}, {"yahtzee", 50}}));

  const yahtzee free{.joker = yahtzee::joker_rule::free};
  EXPECT_EQ(joker_scores(free, {ones, fours, full_house}, false),
            (scores{{"ones", 0}, {"fours", 20}, {"full house", 0}}));
  EXPECT_EQ(joker_scores(free, {ones, small_straight}, true),
            (scores{{"ones", 100}, {"small straight", 130}}));

  const yahtzee none{.joker = yahtzee::joker_rule::none};
  EXPECT_EQ(joker_scores(none, {ones, full_house}, false), (scores{{"ones", 0}, {"full house", 0}}));
}

TEST(yahtzee, pays_the_upper_bonus_once) {
  const yahtzee game;
  yahtzee::state at = game.start();
  std::vector<int> scored;
  const auto score = [&](int /*seat*/, int points, std::string_view /*label*/) { scored.push_back(points); };
  for (const int face : {6, 5, 4, 3}) {
    at.dice = {face, face, face, face, 1};
    game.play(at, {.filled = static_cast<yahtzee::box>(face - 1)}, score);
  }
  at.dice = {1, 1, 2, 3, 4};
  game.play(at, {.filled = yahtzee::ones}, score);
  EXPECT_THAT(scored, ElementsAre(24, 20, 16, 12, 35, 2));
}

TEST(ur, guards_the_shared_rosette_and_needs_an_exact_throw_to_bear_off) {
  const ur game;
  ur::state at{{1 << 4 | 1 << 6 | 1 << 13 | 1 << 14, 1 << 8 | 1 << 2}, {1, 5}, 0, 2};
  EXPECT_THAT(move_names(game, at), ElementsAre("0 to 2", "13 to 15"));
  game.play(at, {0, 2});
  EXPECT_TRUE(at.has_piece(1, 2)); // that square is its own
  EXPECT_EQ(at.seat, 1);
  at.thrown = 4;
  game.play(at, {2, 6});
  EXPECT_EQ(at.waiting[0], 1);
  EXPECT_FALSE(at.has_piece(0, 6));
  at.thrown = 4;
  game.play(at, {0, 4});
  EXPECT_EQ(at.seat, 0); // a rosette gives another throw
}

TEST(shut_the_box, offers_every_set_of_tiles_with_the_sum) {
  const shut_the_box game;
  EXPECT_THAT(move_names(game, {game.start().open, 8}),
              UnorderedElementsAre("8", "1 7", "2 6", "3 5", "1 2 5", "1 3 4"));
  EXPECT_THAT(move_names(game, {1 << 5 | 1 << 6, 7}), IsEmpty());
  EXPECT_TRUE(game.next({1 << 5 | 1 << 6, 7}).is_over());
}

} // namespace
} // namespace dicegame
