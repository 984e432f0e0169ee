#include "tools/dicegame/flags.hpp"

#include "base/text.hpp"
#include "tools/dicegame/output.hpp"

#include <CLI/CLI.hpp>
#include <dicegame/error.hpp>
#include <fmt/format.h>

namespace dicegame::cli {
namespace {

/// Go's flags take one dash or two, and `=` or a space.
std::vector<std::string> in_gnu_style(const std::vector<std::string>& words) {
  std::vector<std::string> changed;
  bool flags_ended = false;
  for (const std::string& word : words) {
    flags_ended |= word == "--";
    const std::size_t dashes = std::min(word.find_first_not_of('-'), word.size());
    const std::string name = word.substr(dashes, word.find('=') - dashes);
    const bool is_name =
        !name.empty() && std::ranges::all_of(name, [](char c) { return (c >= 'a' && c <= 'z') || c == '-'; });
    if (flags_ended || dashes == 0 || dashes > 2 || !is_name) {
      changed.push_back(word);
    } else if (name.size() > 1) {
      if (word.ends_with(name + "="))
        throw bad_input{fmt::format("--{} has nothing after its =; give it a value", name)};
      changed.push_back("--" + word.substr(dashes));
    } else {
      changed.push_back("-" + name);
      if (word.size() > dashes + 1) changed.push_back(word.substr(dashes + 2));
    }
  }
  return changed;
}

class parser {
public:
  explicit parser(command chosen) : app_(std::make_unique<CLI::App>()) {
    given.chosen = chosen;
    app_->set_help_flag();
  }

  /// A setting. The last one wins, so that a command can end by overriding an earlier part of itself.
  void one(const std::string& name, flags::text& field, const char* value, const char* help,
           bool must_agree = false) {
    const auto keep = [&field, name, must_agree](const std::vector<std::string>& texts) {
      for (const std::string& text : texts) {
        if (text.starts_with("--"))
          throw bad_input{fmt::format("{} has no value; give it one before {}", name, in_quotes(text))};
        if (must_agree && text != texts.front())
          throw bad_input{
              fmt::format("{} is given twice, as {} and {}, and a run takes one; drop one, or make two runs",
                          name, in_quotes(texts.front()), in_quotes(text))};
        field = text;
      }
    };
    app_->add_option_function<std::vector<std::string>>(name, keep)->allow_extra_args(false);
    listed.push_back({name, value, help});
  }

  /// It names something to play, write or offer, which a second one would silently replace.
  void once(const std::string& name, flags::text& field, const char* value, const char* help) {
    one(name, field, value, help, true);
  }

  void many(const std::string& name, flags::texts& field, const char* value, const char* help) {
    app_->add_option(name, field)->allow_extra_args(false);
    listed.push_back({name, value, help});
  }

  void on(const std::string& name, bool& field, const char* help) {
    app_->add_flag(name, field);
    listed.push_back({name, "", help});
  }

  /// Returns the words that are no flag of this command.
  std::vector<std::string> parse(std::vector<std::string> words) {
    std::ranges::reverse(words);
    app_->allow_extras();
    try {
      app_->parse(words);
    } catch (const CLI::ParseError& problem) {
      throw bad_input{fmt::format("{}; `{} --help` lists the flags", printable(problem.what()),
                                  invocation(given.chosen))};
    }
    return app_->remaining();
  }

  flags given;
  std::vector<flag_help> listed;

private:
  std::unique_ptr<CLI::App> app_;
};

void add_threads_flag(parser& to) {
  to.one("--threads", to.given.threads, "N", "default: the cores that this process may use");
}

void add_plugin_flag(parser& to) {
  to.many("--plugin", to.given.plugins, "FILE",
          "load games and players from a .py, .cpp or .so file; repeatable");
}

void add_scenario_flags(parser& to) {
  flags& given = to.given;
  to.many("--set", given.sets, "PATH=VALUE", "change a setting, such as game.goal=50; repeatable");
  add_plugin_flag(to);
  to.on("--no-custom-code", given.no_custom_code,
        "refuse a scenario with a program, a function or a plug-in");
  add_threads_flag(to);
  to.one("--memory", given.memory, "SIZE",
         "the most that solving a turn game may use, as in 8GB; default: half of all");
  to.once("--logs", given.logs, "DIR",
          "keep what each program prints beside its answers, in a file for each");
  to.one("--tls", given.tls, "DIR", "reach nodes with the certificates that `dicegame keys` made");
}

void add_format_flags(parser& to, const char* formats) {
  to.one("--format", to.given.format, formats, "how to print the result");
  if (to.given.chosen != command::review)
    to.once("--table", to.given.table, "NAME",
            "what the CSV holds: matches, ranking, grades, seats, lengths, notes, games or moves");
  to.on("--bom", to.given.bom, "start a CSV with a byte order mark, so that Excel reads its accents");
}

void add_review_flags(parser& to) {
  flags& given = to.given;
  to.once("--player", given.player, "NAME", "that player alone");
  to.one("--games", given.games, "N", "how many to sample of a player that cannot be asked everything");
  to.one("--seed", given.seed, "N", "of those games");
  add_format_flags(to, "text|json|csv");
  to.once("--report", given.report, "DIR", "also write a page for each player");
  to.on("--quiet", given.quiet, "no progress");
  add_scenario_flags(to);
}

void add_result_flags(parser& to) {
  flags& given = to.given;
  add_format_flags(to, "text|json|csv");
  to.once("--match", given.match, "ID|NAMES", "one match alone, by its id or as Ada,Grace");
  to.once("--report", given.report, "FILE.html", "also write a page with charts");
  to.on("--quiet", given.quiet, "the result alone: no narration, no progress");
}

void add_games_flags(parser& to) {
  to.one("--games", to.given.games, "N", "more than one is a study; 1e6 and 1_000_000 are fine");
  to.one("--precision", to.given.precision, "P", "play enough games to put every rate within ±P");
}

void add_play_flags(parser& to) {
  flags& given = to.given;
  add_games_flags(to);
  to.one("--seed", given.seed, "N", "the same seed gives the same result");
  to.on("--until-clear", given.until_clear, "stop a match of two once one player is clearly the better");
  to.on("--exact", given.exact, "show the exact odds beside the simulated ones");
  to.once("--game-number", given.game_number, "N", "narrate that game of the study, counted from 0");
  to.one("--delay", given.delay, "TIME", "let each throw or computer move take about that long, as in 300ms");
  to.on("--trace", given.trace, "print each message between actors on standard error");
  to.one("--schedule", given.schedule, "N", "deliver messages in an order that N picks, on a virtual clock");
  to.once("--record", given.record, "FILE", "keep a single game, for `dicegame replay`");
  add_result_flags(to);
  add_scenario_flags(to);
  to.once("--checkpoint", given.checkpoint, "FILE", "save a study's progress; the same command resumes it");
  to.many("--node", given.nodes, "HOST:PORT", "share a study with a `dicegame node`; repeatable");
  to.one("--batch", given.batch, "N", "the games in one message; it changes only the speed");
  to.one("--instruction-set", given.instruction_set, "NAME",
         "avx512, avx2, sse4, neon or portable; it changes only the speed");
}

void add_host_flags(parser& to) {
  flags& given = to.given;
  to.once("--listen", given.listen, "HOST:PORT",
          "default: a free port on loopback; 0.0.0.0:8080 lets others in");
  to.once("--url", given.url, "URL", "the address that guests are given, such as a proxy's");
  to.one("--games", given.games, "N", "in each match");
  to.one("--seed", given.seed, "N", "for a rehearsal; a guest who knows it can foresee the dice");
  to.one("--delay", given.delay, "TIME",
         "of each throw or computer move; default: 500ms where a human plays");
  to.once("--records", given.records, "DIR", "keep each game, for `dicegame replay`");
  to.once("--checkpoint", given.checkpoint, "FILE",
          "save the games and the guests; the same command goes on");
  add_format_flags(to, "text|json|csv");
  to.once("--report", given.report, "FILE.html", "also write a page with charts");
  to.on("--quiet", given.quiet, "no progress");
  add_scenario_flags(to);
}

void add_flags(parser& to) {
  flags& given = to.given;
  const command chosen = given.chosen;
  if (chosen == command::race) to.one("-n", given.players, "N", "the number of players; default 2");
  const bool is_played = chosen == command::pig || chosen == command::play || chosen == command::host;
  const bool names_players = is_played || chosen == command::odds || chosen == command::review;
  if (names_players) to.one("--goal", given.goal, "N", "the score that wins; in Pig, 100 by default");
  if (chosen == command::race || names_players)
    to.one("--sides", given.sides, "N", "the sides of a die; default 6");
  if (chosen == command::race || chosen == command::play || chosen == command::run || chosen == command::host)
    to.one("--order", given.order, "clock|arrival", "what settles a tie in the race");
  if (is_played || chosen == command::run)
    to.on("--hints", given.hints,
          "show a human what each move is worth, or with secrets how often to make it");
  if (chosen == command::play || chosen == command::run || chosen == command::host ||
      chosen == command::review || chosen == command::report)
    to.on("--estimate", given.estimate,
          "let `learned` stand in for perfect play, in a game too large to solve");
  if (chosen == command::play || chosen == command::run || chosen == command::odds)
    to.once("--from", given.from, "RECORD[:STEP]",
            "start from that step of a recorded game; by default its last");
  switch (chosen) {
  case command::race:
  case command::pig:
  case command::play:
  case command::run:
    return add_play_flags(to);
  case command::host:
    return add_host_flags(to);
  case command::join:
    to.once("--name", given.name, "NAME", "what the others call you");
    to.once("--logs", given.logs, "DIR", "keep what your bot prints beside its answers");
    add_threads_flag(to);
    return add_plugin_flag(to);
  case command::check:
    to.on("--players", given.try_players, "also try each custom player, and each actor under many schedules");
    to.one("--schedule", given.schedule, "N", "try the actors under that schedule alone, and trace them");
    to.once("--player", given.player, "NAME", "try that player alone");
    add_games_flags(to);
    return add_scenario_flags(to);
  case command::odds:
    to.once("--policy", given.policy, "NAME",
            "write that player's move and its worth in every position, as CSV");
    add_result_flags(to);
    return add_scenario_flags(to);
  case command::review:
    return add_review_flags(to);
  case command::node:
    to.once("--listen", given.listen, "HOST:PORT", "where to listen; port 0 picks a free one");
    to.one("--tls", given.tls, "DIR", "admit only peers with certificates from the same `dicegame keys`");
    to.once("--players", given.players_file, "FILE.toml", "offer its [[player]] entries as strategies");
    add_threads_flag(to);
    return add_plugin_flag(to);
  case command::list:
    to.one("--format", given.format, "text|json", "the JSON has only the games");
    return add_plugin_flag(to);
  case command::replay:
    to.on("--actors", given.through_actors,
          "play a race by arrival again, with real actors in the record's order");
    to.on("--trace", given.trace, "with --actors, print each message on standard error");
    return add_plugin_flag(to);
  case command::report:
    to.once("-o,--output", given.report, "FILE.html", "where to write the page");
    add_format_flags(to, "text|csv");
    to.on("--public", given.is_public, "standings to post: no seed, path, source line or log");
    to.once("--aliases", given.aliases, "FILE.csv", "with --public, the `alias` to show for each `name`");
    return add_plugin_flag(to);
  case command::cache:
    return to.on("--clear", given.clear, "empty it");
  case command::init:
  case command::keys:
    return;
  }
}

std::vector<std::string> flags_of(command chosen) {
  parser known{chosen};
  add_flags(known);
  std::vector<std::string> names{"--help"};
  for (const flag_help& each : known.listed) names.push_back(each.name.substr(each.name.find(',') + 1));
  return names;
}

std::string remedy_for_flag(const std::string& name, command chosen) {
  const std::vector<std::string> names = flags_of(chosen);
  if (chosen == command::check && name == "--trace")
    return "use --players --schedule N, which traces the actors";
  if (chosen != command::host && std::ranges::count(flags_of(command::play), name) > 0)
    return "drop it, or use `dicegame play`, which has it";
  if (closest_to(name, names) != nullptr) return suggestion(name, names);
  const bool has_set = std::ranges::count(names, "--set") > 0;
  return "`" + invocation(chosen) + " --help` lists its flags" +
         (has_set ? ", and a game's options are given as --set game.NAME=VALUE" : "");
}

[[noreturn]] void refuse_flag(const std::string& word, command chosen) {
  const std::string name = word.substr(0, word.find('='));
  throw bad_input{fmt::format("`{}` has no flag {}; {}", invocation(chosen), in_quotes(name),
                              remedy_for_flag(name, chosen))};
}

void take_arguments(const std::vector<std::string>& rest, parser& from) {
  bool flags_ended = false;
  for (const std::string& word : rest) {
    if (word == "--" && !std::exchange(flags_ended, true)) continue;
    if (!flags_ended && word.size() > 1 && word.front() == '-') refuse_flag(word, from.given.chosen);
    from.given.arguments.push_back(word);
  }
  const bool record_names_game =
      from.given.from && from.given.chosen != command::run && from.given.arguments.empty();
  if (!record_names_game) require_arguments(from.given.chosen, from.given.arguments);
}

} // namespace

std::optional<flags> parse_flags(const std::vector<std::string>& typed) {
  std::vector<std::string> words = in_gnu_style(typed);
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  const std::optional<command> named = words.empty() ? std::nullopt : command_named(words.front());
  if (named) words.erase(words.begin());
  parser reader{named.value_or(command::race)};
  add_flags(reader);

  const auto has = [&](const char* flag) {
    return std::find(words.begin(), std::ranges::find(words, "--"), flag) != std::ranges::find(words, "--");
  };
  if (has("--help") || has("-h")) {
    if (named)
      print_help(*named, reader.listed);
    else
      print_overview();
    return std::nullopt;
  }
  if (has("--version")) {
    print("dicegame " DICEGAME_VERSION "\n");
    return std::nullopt;
  }
  take_arguments(reader.parse(std::move(words)), reader);
  return reader.given;
}

} // namespace dicegame::cli
