#include "tools/dicegame/flags.hpp"

#include "base/text.hpp"
#include "formats/text/screen.hpp"
#include "tools/dicegame/output.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

namespace dicegame::cli {
namespace {

constexpr std::size_t any_number = std::numeric_limits<std::size_t>::max();

struct command_help {
  std::string name;
  std::string arguments;
  std::size_t fewest;
  std::size_t most;
  std::string summary;
  std::vector<std::string> examples;
};

// In the order of `command`.
const std::vector<command_help>& all_commands() {
  static const std::vector<command_help> all{
      {"race",
       "",
       0,
       0,
       "Play the race, as happens without a command. All throw until the winning number shows, and the "
       "fewest throws win.",
       {"-n 3 -sides 12", "--delay 300ms --trace", "-n 5 --games 1e6 --exact"}},
      {"pig",
       "[PLAYER...]",
       0,
       any_number,
       "Play Pig, by default between two humans. A PLAYER is a strategy, with options after a colon.",
       {"", "human optimal --hints", "hold-at:20 hold-at:25 --games 1e6"}},
      {"play",
       "KIND [PLAYER...]",
       1,
       any_number,
       "Play any game, by default against the computer. A PLAYER is a strategy, with options after a colon, "
       "or a bot's .py or .js file. `dicegame list` has the games.",
       {"yahtzee", "hog fixed:5 search --games 1000", "mine human search --plugin mine.cpp",
        "--from game.jsonl"}},
      {"run",
       "FILE",
       1,
       1,
       "Play a scenario file; - is standard input.",
       {"pig.toml", "pig.toml --set game.goal=50 --format json", "pig.toml --game-number 7"}},
      {"host",
       "FILE | KIND [PLAYER...]",
       1,
       any_number,
       "Serve a table or a tournament to phones and laptops. A PLAYER or a strategy called `guest` is a seat "
       "for whoever joins.",
       {"farkle guest guest", "race guest:count=30 --order arrival", "class.toml --listen 0.0.0.0:8080"}},
      {"join",
       "URL [PLAYER]",
       1,
       2,
       "Take a seat at a hosted table. The PLAYER is a strategy, a .py or .js file, a ./program, or a .toml "
       "file with one [[player]]. By default it is a human at this terminal.",
       {"URL --name Ann", "URL --name Ann bot.py", "URL --name Ann mine --plugin mine.cpp"}},
      {"odds",
       "FILE | KIND [PLAYER...]",
       1,
       any_number,
       "Work out exact odds, and simulate nothing. It takes a scenario file, or a game and its players as "
       "`play` does.",
       {"pig.toml", "hog optimal fixed:5", "pig.toml --policy Ada > policy.csv", "--from game.jsonl:12"}},
      {"review",
       "FILE | KIND [PLAYER...]",
       1,
       any_number,
       "Find each player's costliest mistakes, beside perfect play. The FILE is a scenario, or "
       "the record of a game.",
       {"class.toml", "hog bot.py", "game.jsonl", "class.toml --player ann", "class.toml --report feedback"}},
      {"check",
       "FILE...",
       1,
       any_number,
       "Check scenario files and plug-ins. It tries the rules of your own games on random games, and plays "
       "nothing else.",
       {"*.toml", "class.toml --players", "mine.cpp"}},
      {"init",
       "[KIND]",
       0,
       1,
       "Print a commented scenario, game or player to start from.",
       {"> pig.toml", "race > race.toml", "contest > contest.toml", "game.py > mine.py", "game > mine.cpp",
        "actor > mine.cpp"}},
      {"list",
       "",
       0,
       0,
       "List the games, their strategies and each one's options.",
       {"", "--plugin mine.cpp"}},
      {"replay", "RECORD", 1, 1, "Narrate a recorded game again, and check every move.", {"game.jsonl"}},
      {"report",
       "FILE",
       1,
       1,
       "Draw a saved result or record as a page, or print a result again.",
       {"result.json -o result.html", "result.json --format csv --table grades", "result.json --public"}},
      {"node",
       "",
       0,
       0,
       "Serve players and tables to other processes.",
       {"--listen 127.0.0.1:4242", "--listen 0.0.0.0:4242 --tls keys --players bots.toml"}},
      {"keys", "DIR", 1, 1, "Make the certificates that let machines trust each other.", {"keys"}},
      {"cache",
       "",
       0,
       0,
       "Show or empty the folder of compiled plug-ins, and of solved or learnt games.",
       {"", "--clear"}}};
  return all;
}

const command_help& help_for(command chosen) {
  return all_commands()[static_cast<std::size_t>(chosen)];
}

std::string usage(command chosen) {
  return std::string{trimmed(invocation(chosen) + " " + help_for(chosen).arguments)};
}

using term_list = std::vector<std::pair<std::string, std::string>>;

/// A term, and its meaning beside it or, on a narrow screen, under it.
void show_terms(formats::screen& page, const char* heading, const term_list& terms) {
  if (terms.empty()) return;
  std::size_t widest = 0;
  std::size_t longest = 0;
  for (const auto& [term, meaning] : terms) {
    widest = std::max(widest, display_width(term));
    longest = std::max(longest, display_width(meaning));
  }
  page.gap();
  page.paragraph(heading, formats::ink::strong);
  for (const auto& [term, meaning] : terms) {
    if (widest + longest + 4 <= page.columns()) {
      page.line(fmt::format("  {:{}}  {}", term, widest, meaning));
    } else {
      page.paragraph(term, formats::ink::plain, 2);
      page.paragraph(meaning, formats::ink::faint, 6);
    }
  }
}

void show_examples(formats::screen& page, const std::string& start,
                   const std::vector<std::string>& examples) {
  page.gap();
  page.paragraph("Examples:", formats::ink::strong);
  for (const std::string& example : examples)
    page.line(fmt::format("  {}{}{}", start, example.empty() ? "" : " ", example));
}

} // namespace

std::optional<command> command_named(const std::string& name) {
  const auto found = std::ranges::find(all_commands(), name, &command_help::name);
  if (found == all_commands().end()) return std::nullopt;
  return static_cast<command>(found - all_commands().begin());
}

std::string invocation(command chosen) {
  return "dicegame " + help_for(chosen).name;
}

void require_arguments(command chosen, const std::vector<std::string>& arguments) {
  const command_help& help = help_for(chosen);
  if (arguments.size() < help.fewest)
    throw bad_input{fmt::format("something is missing; write `{}`", usage(chosen))};
  if (arguments.size() <= help.most) return;
  const std::string& extra = arguments[help.most];
  if (chosen != command::race)
    throw bad_input{fmt::format("{} is one argument too many; write `{}`", in_quotes(extra), usage(chosen))};
  if (command_named(extra))
    throw bad_input{fmt::format("the command comes first; write `dicegame {} ...`", extra)};
  if (catalogue{}.find_game(keyword(extra)) != nullptr)
    throw bad_input{fmt::format("to play that game, write `dicegame play {}`", keyword(extra))};
  if (extra == "unpack")
    throw bad_input{"to unpack a class's submissions, write `python3 -m dicegame.unpack DOWNLOAD FOLDER`"};
  if (extra.ends_with(".toml"))
    throw bad_input{fmt::format("to play a file, write `dicegame run {}`", shell_word(printable(extra)))};
  std::vector<std::string> names;
  for (const command_help& each : all_commands()) names.push_back(each.name);
  throw bad_input{fmt::format("there is no command {}; {}", in_quotes(extra), suggestion(extra, names))};
}

void print_overview() {
  const formats::sink out = print;
  formats::screen page{standard_terminal(), out};
  page.paragraph("Usage: dicegame [COMMAND] [FLAGS]", formats::ink::strong);
  page.gap();
  page.paragraph("Dice games played by actors, with exact odds.");

  term_list commands;
  for (const command_help& each : all_commands())
    commands.emplace_back(each.name, each.summary.substr(0, each.summary.find('.') + 1));
  show_terms(page, "Commands:", commands);
  show_terms(page, "The first flags to know:",
             {{"--games N", "play that many, and print statistics"},
              {"--seed N", "the same seed gives the same result"},
              {"--exact", "show the exact odds beside the simulated ones"},
              {"--report FILE.html", "also write a page with charts"},
              {"--plugin FILE", "load your own game or players, in Python or C++"},
              {"--version", "print the version"}});
  page.gap();
  page.paragraph("`dicegame COMMAND --help` has that command's arguments and all its flags.");
  show_examples(page, "dicegame",
                {"play yahtzee", "pig hold-at:20 hold-at:25 --games 1e6 --exact", "host farkle guest guest",
                 "init game.py > mine.py"});
}

void print_help(command chosen, const std::vector<flag_help>& flags) {
  const formats::sink out = print;
  formats::screen page{standard_terminal(), out};
  page.paragraph("Usage: " + usage(chosen) + (flags.empty() ? "" : " [FLAGS]"), formats::ink::strong);
  page.gap();
  page.paragraph(help_for(chosen).summary);

  term_list terms;
  for (const flag_help& each : flags) terms.emplace_back(trimmed(each.name + " " + each.value), each.help);
  show_terms(page, "Flags:", terms);
  show_examples(page, invocation(chosen), help_for(chosen).examples);
}

} // namespace dicegame::cli
