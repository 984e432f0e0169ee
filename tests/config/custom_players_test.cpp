// Programs, plug-ins and players who sit elsewhere. Nothing here is run or reached.
#include "config/nodes/peer.hpp"
#include "tests/config/support.hpp"

namespace dicegame::config {
namespace {

/// Three lines each.
const std::string bot = "[[player]]\nname = 'Bot'\ncommand = ['python3', 'bot.py']\n";
const std::string remote = "[[player]]\nstrategy = 'Bot'\nnode = 'localhost:1'\n";

const peer_reader plain_node{{}, std::nullopt};

TEST(programs, have_their_keys_read) {
  const match game =
      plan_of(pig_game + bot +
              "pure = true\ntimeout = '1.5s'\ntime_budget = '5min'\noptions = {b = 1, a = 'x'}")
          .match_at(0);
  const player_settings& plays = *game.players[0].plays;
  EXPECT_THAT(plays.command->command, ElementsAre("python3", "bot.py"));
  EXPECT_TRUE(plays.pure && plays.custom);
  EXPECT_EQ(plays.timeout, std::chrono::milliseconds{1500});
  EXPECT_EQ(plays.time_budget, std::chrono::minutes{5});
  EXPECT_EQ(options_of(game, 0), R"({a = "x", b = 1})");
}

TEST(programs, that_are_pure_get_no_results) {
  expect_one_error(pig_game + bot + "pure = true\nresults = true", "s.toml:7:11: a pure program");
  EXPECT_TRUE(plan_of(pig_game + bot + "pure = false\nresults = true")
                  .match_at(0)
                  .players[0]
                  .plays->command->results);
  EXPECT_EQ(errors_in(pig_game + bot + "pure = true\nresults = false"), "");
}

TEST(programs, that_make_no_sense_are_refused) {
  expect_one_error(pig_game + "[[player]]\ncommand = 'python3 bot.py'",
                   "s.toml:4:11: command cannot be \"python3 bot.py\"; use a list");
  expect_one_error(pig_game + "[[player]]\ncommand = []", "s.toml:4:11: command names no program");
  expect_one_error(pig_game + bot + "strategy = 'random'",
                   "s.toml:6:12: a player has a strategy or a command");
  expect_one_error(pig_game + bot + "timeout = 10",
                   "s.toml:6:11: timeout cannot be 10; use a time with its unit");
  expect_one_error(pig_game + bot + "options = {a = inf}", "s.toml:6:16: an option cannot be inf");
  expect_one_error(pig_game + bot + "isolate = true", "s.toml:6:11: a program has a process of its own");
  expect_one_error(pig_game + bot + "node = 'localhost:1'", "s.toml:6:8: a node never runs a command");
  EXPECT_THAT(errors_in(race_game + bot + "pure = true"), HasSubstr("only when kind = \"pig\""));
}

TEST(each, makes_a_player_of_each_file_in_order_of_name) {
  const scratch_folder folder;
  for (const char* file : {"bots/b.py", "bots/a.py", "bots/notes.txt", "bots/folder.py/c.py"})
    folder.write(file);
  const auto file =
      folder.write("s.toml", pig_game + "[[player]]\neach = 'bots/*.py'\ncommand = ['python3', '{file}']");
  const checked_scenario first = read_source(load_file(file));
  folder.write("bots/late.py");

  const match game = first.plan_with(1).match_at(0);
  EXPECT_THAT(names_in(game), ElementsAre("a", "b"));
  EXPECT_THAT(game.players[1].plays->command->command, ElementsAre("python3", "bots/b.py"));
  EXPECT_EQ(game.players[1].plays->command->folder, folder.path);
  EXPECT_NE(read_source(load_file(file)).identity, first.identity);
}

TEST(each, needs_files_and_a_command_for_them) {
  const scratch_folder folder;
  for (const char* file : {"a.py", "a.sh"}) folder.write(file);
  const auto errors_with = [&](const std::string& keys) {
    return refusal([&] { read_source(load_text(pig_game + "[[player]]\n" + keys, "s.toml", folder.path)); });
  };
  EXPECT_EQ(errors_with("each = '*.py'\ncommand = ['{file}']"), "");
  EXPECT_THAT(errors_with("each = '*.rb'\ncommand = ['{file}']"), StartsWith("s.toml:4:8: no file matches"));
  EXPECT_EQ(errors_with("each = 'a.*'\ncommand = ['{file}']"), "");
  EXPECT_THAT(errors_with("each = '*.py'\ncommand = ['bot']"), HasSubstr("each needs a command with {file}"));
  EXPECT_THAT(errors_with("command = ['{file}']"), HasSubstr("add each ="));
  EXPECT_THAT(errors_with("each = '*.py'\ncommand = ['{file}']\ncount = 2"),
              HasSubstr("count cannot go with each"));
}

TEST(plugins, that_cannot_be_loaded_are_the_only_error) {
  expect_one_error("plugins = ['absent.so']\n" + pig_game + "[[player]]\nstrategy = 'mine'", "s.toml:1:12: ");
}

TEST(no_custom_code, forbids_it_wherever_it_is_asked_for) {
  const auto errors_with = [](const std::string& text, const std::vector<setting>& settings = {}) {
    catalogue strategies;
    return refusal([&] { read(load_text(text, "s.toml", "/"), strategies, {settings, false}); });
  };
  const auto is_forbidden = HasSubstr("--no-custom-code forbids");
  EXPECT_EQ(errors_with(pig_game + ada), "");
  EXPECT_THAT(errors_with(pig_game + bot), is_forbidden);
  EXPECT_THAT(errors_with(pig_game + "[[player]]\nCOMMAND = ['bot']"), is_forbidden);
  EXPECT_THAT(errors_with(pig_game + ada + "each = '*'"), is_forbidden);
  EXPECT_THAT(errors_with(pig_game + ada, {set("player.Ada.command", "['bot']")}), is_forbidden);
  EXPECT_THAT(errors_with(pig_game + ada + "[sweep]\nplayer.Ada.command = [['bot']]"), is_forbidden);
  EXPECT_EQ(errors_with("Plugins = ['absent.so']\n" + pig_game + ada),
            "s.toml:1:1: plugins runs custom code, which --no-custom-code forbids; remove one of the two");
}

TEST(seats_elsewhere, are_listed_and_checked) {
  const checked_scenario read = read_text(pig_game + remote + remote + ada + "isolate = true");
  EXPECT_THAT(read.nodes, ElementsAre("localhost:1"));
  EXPECT_TRUE(read.isolates);
  expect_one_error(pig_game + ada + "node = 'localhost'",
                   "s.toml:6:8: node cannot be \"localhost\"; use HOST:PORT");
  expect_one_error(pig_game + remote + "isolate = true",
                   "s.toml:6:11: a player on a node is in another process");
}

TEST(peers, read_the_match_that_was_sent) {
  for (const char* kind : {"race", "pig", "tournament", "sweep", "house-rules"}) {
    const match sent = plan_of(starter(kind)).match_at(0);
    const match got = plain_node.read_match(write_match(sent));
    EXPECT_EQ(write_match(got), write_match(sent));
    EXPECT_EQ(std::tie(got.seed, got.games, got.order), std::tie(sent.seed, sent.games, sent.order));
    ASSERT_EQ(got.players.size(), sent.players.size());
    EXPECT_EQ(options_of(got, got.players.size() - 1), options_of(sent, sent.players.size() - 1));
  }
}

TEST(peers, read_a_seat_without_learning_the_seed) {
  const std::string sent = write_seat(plan_of(starter("race")).match_at(0), 3);
  EXPECT_THAT(sent, testing::Not(HasSubstr("seed")));
  const seat got = plain_node.read_seat(sent, 4);
  EXPECT_THAT(got.plays->weights, ElementsAre(1, 1, 1, 1, 1, 3));
  EXPECT_EQ(got.plays->pace, 0.5);
  EXPECT_THAT(refusal([&] { plain_node.read_seat(sent, 0); }), HasSubstr("cannot have 0 seats"));
  EXPECT_THAT(refusal([] { plain_node.read_seat(pig_game + ada + grace, 2); }), HasSubstr("not a seat"));
}

TEST(peers, may_name_no_command_file_or_node) {
  for (const char* keys : {"command = ['bot']", "each = '*'", "node = 'localhost:1'", "isolate = true"}) {
    const std::string text = pig_game + ada + keys;
    const std::string as_option = pig_game + ada + "options." + keys;
    EXPECT_THAT(refusal([&] { plain_node.read_match(text); }), HasSubstr("never taken from a peer"));
    EXPECT_THAT(refusal([&] { plain_node.read_seat(text, 2); }), HasSubstr("never taken from a peer"));
    EXPECT_THAT(refusal([&] { plain_node.read_seat(as_option, 2); }), HasSubstr("never taken from a peer"));
  }
  const std::string duel = pig_game + ada + grace;
  for (const char* keys : {"plugins = ['absent.so']\n", "sweep.game.goal = [5]\n", "tournament = {}\n"})
    EXPECT_THAT(refusal([&] { plain_node.read_match(keys + duel); }), HasSubstr("never taken from a peer"));
}

TEST(nodes, offer_the_entries_of_their_players_file) {
  const scratch_folder folder;
  const peer_reader node{{}, folder.write("players.toml", bot + "pure = true\noptions = {depth = 3}")};
  const auto offered = [&](const std::string& text) {
    return with_offers(plan_of(text), "localhost:1", node.offers()).match_at(0);
  };
  const match game = offered(pig_game + remote);
  EXPECT_TRUE(game.players[0].plays->pure);
  EXPECT_EQ(options_of(game, 0), "{depth = 3}");
  EXPECT_EQ(node.read_seat(write_seat(game, 0), 1).plays->command->folder, folder.path);

  EXPECT_THAT(refusal([&] { node.read_seat(write_seat(offered(pig_game + remote + "depth = 4"), 0), 1); }),
              HasSubstr("the node fixes the options of \"Bot\""));
  EXPECT_THAT(refusal([&] { offered(race_game + remote); }), HasSubstr("has no strategy \"bot\""));
  EXPECT_THAT(refusal([&] { node.read_match(pig_game + "[[player]]\nstrategy = 'Bot'"); }),
              HasSubstr("unknown strategy"));
}

TEST(nodes, refuse_a_players_file_that_makes_no_sense) {
  const scratch_folder folder;
  const auto errors_with = [&](const std::string& text) {
    return refusal([&] { peer_reader({}, folder.write("players.toml", text)); });
  };
  EXPECT_THAT(errors_with("[[player]]\ncommand = ['bot']"), HasSubstr("ask for this player by name"));
  EXPECT_THAT(errors_with(bot + bot), HasSubstr("two players are named \"Bot\""));
  EXPECT_THAT(errors_with(ada + "treshold = 1"), HasSubstr("did you mean \"threshold\"?"));
  EXPECT_THAT(errors_with(pig_game + "[[player]]\nname = 'random'\ncommand = ['bot']"),
              HasSubstr("name of a strategy already"));
}

} // namespace
} // namespace dicegame::config
