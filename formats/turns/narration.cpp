#include "base/text.hpp"
#include "formats/turns/formats.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace dicegame::formats {
namespace {

std::string without_spaces(const std::string& text) {
  std::string word = keyword(text);
  std::erase(word, '-');
  return word;
}

std::string indented(const std::string& board) {
  std::string text;
  for (const std::string& line : split(board, '\n'))
    text += line.empty() ? "\n" : "    " + printable(line) + '\n';
  return text.substr(0, text.find_last_not_of('\n') + 1) + (board.empty() ? "" : "\n");
}

std::string dialogue_of(const turns::event& event, const narrator& voice) {
  if (event.prompt.empty() || (voice.prompted_here >> event.player & 1) != 0) return "";
  const std::string prompt = printable_lines(event.prompt);
  std::string text;
  for (const std::string& line : event.typed)
    text += (text.empty() ? prompt : prompt_again(prompt)) + printable(line) + '\n';
  return text.empty() ? prompt + '\n' : text;
}

std::string results_of(const turns::event& event, const narrator& voice) {
  std::string text;
  for (const std::string& remark : event.remarks) text += "  " + printable(remark) + '\n';
  for (const turns::scored& each : event.scores)
    text += fmt::format("  {} scores {}{}.\n", printable(voice.names[each.player]), each.points,
                        each.label.empty() ? "" : " for " + printable(each.label));
  return text;
}

} // namespace

std::string verdict_of(const turns::event& end, const narrator& voice) {
  std::vector<std::string> winners;
  winners.reserve(end.winners.size());
  for (const int player : end.winners) winners.push_back(printable(voice.names[player]));
  const aim judged_by = voice.names.size() == 1 ? facts_of(voice.rules).alone : aim::to_win;
  const std::string alone = printable(voice.names[0]);
  if (judged_by == aim::most_points && !end.points.empty())
    return fmt::format("{} scores {} in all.", alone, end.points[0]);
  if (judged_by == aim::fewest_turns)
    return fmt::format("{} {} {}.", alone, winners.empty() ? "loses after" : "took",
                       counted(end.turn, "turn"));
  if (winners.empty()) return voice.names.size() == 1 ? alone + " loses." : "No one wins.";
  return listed(winners) + (winners.size() == 1 ? " wins!" : " share the win!");
}

std::string narrate(const turns::event& event, const narrator& voice) {
  using kind = turns::event::kind;
  const std::string name = printable(voice.names[event.player]);
  const auto& rules = std::get<turns::rules>(voice.rules);
  const std::string board = voice.draws_boards ? indented(event.board) : "";
  switch (event.what) {
  case kind::began:
    return printable(headline(rules)) + '\n';
  case kind::turn:
    return fmt::format("\nTurn {}: {}\n{}", grouped(event.turn), name, board);
  case kind::threw:
    return (event.dice.empty() ? ""
                               : fmt::format("  {} throws {}.\n", name,
                                             printable(fmt::to_string(fmt::join(event.dice, " "))))) +
           results_of(event, voice);
  case kind::moved:
    return fmt::format("{}  {} plays {}{}.\n{}", dialogue_of(event, voice), name, printable(event.move),
                       event.is_forced ? ", the only move" : "", results_of(event, voice));
  case kind::quit:
    return fmt::format("{}  {} quit{}.\n", dialogue_of(event, voice), name,
                       event.typed.empty() || !means_quit(event.typed.back()) ? ": the input ended" : "");
  case kind::ended:
    return fmt::format("\n{}{}\n", board, verdict_of(event, voice));
  case kind::unfinished:
    break;
  }
  return fmt::format("\n{}The game is unfinished after {}, which is game.max_decisions.\n", board,
                     counted(rules.most_steps(), "move or throw", "moves and throws"));
}

std::optional<std::size_t> move_meant(const std::string& line, const std::vector<std::string>& moves) {
  const std::string typed = without_spaces(line);
  const auto only = [&](auto fits) {
    const auto found = std::ranges::find_if(moves, fits);
    return std::ranges::count_if(moves, fits) == 1 ? std::optional<std::size_t>{found - moves.begin()}
                                                   : std::nullopt;
  };
  if (const auto named = only([&](const std::string& move) { return keyword(move) == keyword(line); }))
    return named;
  if (typed.empty() || means_quit(line)) return std::nullopt;
  if (const auto named = only([&](const std::string& move) { return without_spaces(move) == typed; }))
    return named;
  // Its words in any order, and the first may be left out: "5 1" for "keep 1 5".
  const auto words_of = [](const std::string& text, std::size_t skipped) {
    std::vector<std::string> words = split(keyword(text), '-');
    return std::multiset(words.begin() + static_cast<std::ptrdiff_t>(skipped), words.end());
  };
  for (const std::size_t skipped : {0, 1})
    if (const auto named = only([&](const std::string& move) {
          return (skipped == 0 || std::isalpha(move[0] & 0xFF) != 0) &&
                 words_of(move, skipped) == words_of(line, 0);
        }))
      return named;
  if (is_digit(typed.back())) // so that 1 is never taken for 10
    return only([&](const std::string& move) { return keyword(move).starts_with(keyword(line) + '-'); });
  return only([&](const std::string& move) { return without_spaces(move).starts_with(typed); });
}

bool means_quit(const std::string& line) {
  return keyword(line) == "q" || keyword(line) == "quit";
}

std::string prompt_again(const std::string& prompt) {
  const std::size_t moves = prompt.rfind("  Moves:");
  return "  That is not one of the moves, or the start of just one.\n" +
         prompt.substr(moves == std::string::npos ? 0 : moves);
}

} // namespace dicegame::formats
