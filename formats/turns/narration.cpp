#include "base/text.hpp"
#include "formats/headline.hpp"
#include "formats/transformed.hpp"
#include "formats/turns/formats.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

namespace dicegame::formats {
namespace {

std::string dialogue_of(const turns::event& event, const narrator& voice) {
  if (!event.human || (voice.prompted_here >> event.player & 1) != 0) return "";
  const terminal_prompt prompt = prompt_text(*event.human);
  const std::vector<std::string>& typed = event.human->typed;
  std::string text = prompt.first;
  for (std::size_t i = 0; i < typed.size(); ++i)
    text += (i > 0 ? prompt.after(typed[i - 1]) : "") + printable(typed[i]) + '\n';
  return typed.empty() ? text + '\n' : text;
}

bool typed_quit(const turns::event& event) {
  return event.human && !event.human->typed.empty() && means_quit(event.human->typed.back());
}

/// `what` is the dice or the move. It is empty if they are kept secret, or if no dice were thrown.
std::string step_text(const std::string& deed, const std::string& what, const turns::event& event) {
  if (what.empty() && !event.is_secret) return "";
  return fmt::format("  {}{}{}{}.\n", deed, what.empty() ? "" : ' ' + printable(what),
                     event.is_secret ? " in secret" : "", event.is_forced ? ", the only move" : "");
}

std::string results_of(const turns::event& event, const narrator& voice) {
  std::string text;
  for (const std::string& remark : event.remarks) text += "  " + printable(remark) + '\n';
  for (const turns::scored& each : event.scores)
    text += fmt::format("  {} scores {}{}.\n", printable(voice.names[each.player]), each.points,
                        each.label.empty() ? "" : " for " + printable(each.label));
  return text;
}

std::string who_won(const turns::event& end, const narrator& voice) {
  const auto winners = transformed(end.winners, [&](int player) { return printable(voice.names[player]); });
  const aim judged_by = aim_of(voice.rules, voice.names.size());
  const std::string alone = voice.names.size() == 1 ? printable(voice.names[0]) : "The team";
  if (judged_by == aim::most_points && !end.after.points.empty())
    return fmt::format("{} scores {} in all.", alone,
                       std::accumulate(end.after.points.begin(), end.after.points.end(), std::int64_t{0}));
  if (judged_by == aim::fewest_turns)
    return fmt::format("{} {} {}.", alone, winners.empty() ? "loses after" : "took",
                       counted(end.turn, "turn"));
  if (winners.empty())
    return teams_of(voice.rules).count_at(voice.names.size()) == 1 ? alone + " loses." : "No one wins.";
  if (winners.size() == 1) return winners.front() + " wins!";
  return listed(winners) + (end.is_won_by_one_team ? " win!" : " share the win!");
}

std::string payoffs_text(const turns::event& end, const narrator& voice) {
  std::vector<std::string> parts;
  parts.reserve(end.payoffs.size());
  for (std::size_t player = 0; player < end.payoffs.size(); ++player)
    parts.push_back(fmt::format("{} gets {}", printable(voice.names[player]), end.payoffs[player]));
  return parts.empty() ? "" : ' ' + listed(parts) + '.';
}

} // namespace

std::string verdict_of(const turns::event& last, const narrator& voice) {
  if (last.what == turns::event::kind::quit)
    return fmt::format("{} quit{}.", printable(voice.names[last.player]),
                       typed_quit(last) ? "" : ": the input ended");
  if (last.what == turns::event::kind::unfinished)
    return fmt::format(
        "The game is unfinished after {}, which is game.max_decisions.",
        counted(std::get<turns::rules>(voice.rules).most_steps(), "move or throw", "moves and throws"));
  return who_won(last, voice) + payoffs_text(last, voice);
}

std::string narrate(const turns::event& event, const narrator& voice) {
  using kind = turns::event::kind;
  const std::string name = printable(voice.names[event.player]);
  const std::string board = voice.draws_boards ? indented(board_text(paragraphs_of(event.after))) : "";
  switch (event.what) {
  case kind::began:
    return printable(headline(voice.rules)) + '\n' +
           (event.turn > 0 ? board : ""); // if it goes on from a record
  case kind::turn:
    return fmt::format("\nTurn {}: {}\n{}", grouped(event.turn), name, board);
  case kind::threw:
    return step_text(name + " throws", fmt::to_string(fmt::join(event.dice, " ")), event) +
           results_of(event, voice);
  case kind::moved:
    return dialogue_of(event, voice) + step_text(name + " plays", event.move, event) +
           results_of(event, voice);
  case kind::quit:
    return fmt::format("{}  {}\n", dialogue_of(event, voice), verdict_of(event, voice));
  case kind::ended:
  case kind::unfinished:
    break;
  }
  return fmt::format("\n{}{}\n", board, verdict_of(event, voice));
}

} // namespace dicegame::formats
