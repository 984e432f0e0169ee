#include "formats/stored/checkpoint.hpp"

#include "games/match_measures.hpp"
#include "tests/games/made_up_results.hpp"

#include <dicegame/error.hpp>

#include <gmock/gmock.h>

namespace dicegame::formats {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

checkpoint progress() {
  tally with_ties = won({3, 4, 5}).counts;
  with_ties.ties = 2;
  with_ties.games += with_ties.unfinished = 1;
  return {std::numeric_limits<std::int64_t>::max(),
          {{{0, 0}, won({limits::games_in_match - 1, 1}).counts},
           {{7, ~fingerprint{}}, with_ties},
           {{7, 8}, {}}}};
}

std::string refusal_of(const std::string& stored) {
  try {
    read_checkpoint(stored, "night.checkpoint");
    return "";
  } catch (const bad_input& error) {
    return error.what();
  }
}

TEST(checkpoint, reads_back_what_was_written) {
  const checkpoint read = read_checkpoint(write_checkpoint(progress()), "night.checkpoint");
  EXPECT_EQ(read.seed, progress().seed);
  EXPECT_EQ(read.done, progress().done);
}

TEST(checkpoint, is_refused_if_cut_off_or_changed_at_any_byte) {
  const std::string stored = write_checkpoint(progress());
  for (std::size_t at = 0; at < stored.size(); ++at) {
    std::string changed = stored;
    changed[at] ^= 1;
    ASSERT_THAT(refusal_of(changed), StartsWith("night.checkpoint: ")) << at;
    ASSERT_THAT(refusal_of(stored.substr(0, at)), AllOf(HasSubstr("damaged"), HasSubstr("left as it is")));
  }
}

TEST(checkpoint, is_refused_if_its_tallies_do_not_add_up) {
  checkpoint wrong = progress();
  ++wrong.done[{7, ~fingerprint{}}].wins[0];
  EXPECT_THAT(refusal_of(write_checkpoint(wrong)), HasSubstr("counts that add up to the games"));
}

tally read_version_2(const std::string& members) {
  std::string stored = R"({"format": "dicegame-checkpoint/2", "seed": 1})"
                       "\n"
                       R"({"table":"0000000000000001","players":"0000000000000002","games":3,"unfinished":0,)"
                       R"("ties":0,"wins":[3],"seats":[3],)" +
                       members + "}\n";
  stored += R"({"checksum": ")" + to_hex(fingerprint_of(stored)) + "\"}\n";
  return read_checkpoint(stored, "old.checkpoint").done.at({1, 2});
}

TEST(checkpoint, of_version_2_gets_the_width_of_its_buckets_from_its_match) {
  const match game = match_of(classic_pig(3'000), {holding_at("Ada")});
  scorer counts{1, game.bucket_size()};
  for (const std::uint32_t length : {1, 15, 16}) counts.count_win(0, 0, length);
  tally done = read_version_2(R"("total_length":32,"histogram":[2,1])");
  EXPECT_FALSE(could_be_of(game, done));
  restore_bucket_width(done, game);
  EXPECT_EQ(done, counts.take());
}

TEST(checkpoint, of_version_2_gives_a_turn_game_s_lengths_from_its_further_turns) {
  distribution lengths = distribution::of_lengths();
  for (const int turns : {0, 2, 4}) lengths.add(turns);
  const tally done = read_version_2(
      R"("total_length":6,"further_turns":{"sum":"4","squares":"10","shift":0,"first":0,"counts":[1,1,0,1]})");
  EXPECT_EQ(done.measures.at(measure::length()), lengths);
}

TEST(checkpoint, is_told_apart_from_other_files) {
  EXPECT_THAT(refusal_of("[game]\nkind = \"pig\"\n"), HasSubstr("not a dicegame checkpoint"));
  EXPECT_THAT(refusal_of("[1, 2]\n"), HasSubstr("not a dicegame checkpoint"));
  EXPECT_THAT(refusal_of(R"({"format": "dicegame-record/1"})"), HasSubstr("its format is"));
  EXPECT_THAT(refusal_of(R"({"format": "dicegame-checkpoint/4"})"), HasSubstr("use a later dicegame"));
}

TEST(fingerprint, is_64_bit_fnv_1a) {
  EXPECT_EQ(to_hex(fingerprint_of("")), "cbf29ce484222325");
  EXPECT_EQ(to_hex(fingerprint_of("a")), "af63dc4c8601ec8c");
}

} // namespace
} // namespace dicegame::formats
