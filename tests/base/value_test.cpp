#include "base/value.hpp"

#include <gtest/gtest.h>

namespace dicegame {
namespace {

TEST(value, keys_are_set_replaced_and_erased) {
  value game;
  game.set("goal", 100);
  game.set("sides", 6);
  game.set("goal", 50);
  EXPECT_EQ(to_toml(game), "{goal = 50, sides = 6}");
  game.erase("goal");
  EXPECT_EQ(game.find("goal"), nullptr);
  EXPECT_NE(game.find("sides"), nullptr);
  EXPECT_EQ(value(1).find("sides"), nullptr);
}

TEST(value, toml_keeps_each_type) {
  EXPECT_EQ(to_toml(value::list{true, 1, 1.0, 0.2, 1e100, "1"}), R"([true, 1, 1.0, 0.2, 1e+100, "1"])");
}

TEST(value, toml_escapes_strings_and_keys) {
  const std::string expected = R"({"a b" = "\"\\\u000a"})";
  EXPECT_EQ(to_toml(value::table{{"a b", "\"\\\n"}}), expected);
}

TEST(value, a_document_has_its_own_order_of_keys) {
  const value player = value::table{{"count", 2}, {"strategy", "fair"}, {"name", "Ada"}};
  const value scenario =
      value::table{{"player", value::list(1, player)}, {"game", value::table{{"sides", 6}}}, {"seed", 1}};
  EXPECT_EQ(to_toml_document(scenario), R"(seed = 1

[game]
sides = 6

[[player]]
name = "Ada"
strategy = "fair"
count = 2
)");
}

} // namespace
} // namespace dicegame
