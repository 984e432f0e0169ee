#include "base/text.hpp"
#include "formats/figures.hpp"
#include "formats/pig/formats.hpp"

#include <fmt/format.h>

namespace dicegame::formats {
namespace {

constexpr const char* not_understood = "  Please enter one of the given inputs.\n";

std::string pig_prompt(const std::string& name, int score, int turn_total, const std::string& hint) {
  return fmt::format("{} [{}, {}]{}, (H)old, (R)oll or (Q)uit: ", printable(name), score, turn_total,
                     hint.empty() ? "" : " (" + printable(hint) + ")");
}

bool saw_prompts(int player, const narrator& voice) {
  return (voice.prompted_here >> player & 1) != 0;
}

template <class Event>
std::string prompt_before(const Event& event, const narrator& voice) {
  return pig_prompt(voice.names[event.player], event.score, event.turn_total, event.human.hint);
}

std::string typed_lines(const std::string& prompt, const pig::dialogue& human) {
  std::string lines;
  for (const std::string& line : human.typed)
    lines += prompt + printable(line) + '\n' + (understood(line) ? "" : not_understood);
  return lines;
}

std::string decision(const pig::moved& move, const narrator& voice) {
  if (move.human.typed.empty() && move.turn_total >= limits::pig_turn_total)
    return fmt::format("    The referee holds for {}: a turn total stops at {}.\n",
                       printable(voice.names[move.player]), grouped(limits::pig_turn_total));
  if (saw_prompts(move.player, voice)) return "";
  const std::string prompt = prompt_before(move, voice);
  return move.human.typed.empty() ? prompt + (move.held ? "h\n" : "r\n") : typed_lines(prompt, move.human);
}

std::string consequence(const pig::moved& move, const narrator& voice) {
  const std::string name = printable(voice.names[move.player]);
  if (move.held) return fmt::format("    {} now has a score of {}.\n\n", name, move.score + move.turn_total);
  const pig::outcome& rolled = std::get<pig::rules>(voice.rules).outcomes[move.outcome];
  const std::string roll = fmt::format("    Rolled {}.", printable(rolled.label));
  if (rolled.kind == pig::effect::wipe) return fmt::format("{} Bust! {} is back to 0.\n\n", roll, name);
  return roll + (rolled.kind == pig::effect::bust ? " Bust!\n\n" : "\n");
}

std::string told(const pig::moved& move, const narrator& voice) {
  return decision(move, voice) + consequence(move, voice);
}

bool has_input_ended(const pig::quit& leaving) {
  const std::vector<std::string>& typed = leaving.human.typed;
  return typed.empty() || understood(typed.back()) != pig::typed_move::quit;
}

std::string told(const pig::quit& leaving, const narrator& voice) {
  const std::string prompt = prompt_before(leaving, voice);
  const std::string asked =
      typed_lines(prompt, leaving.human) + (has_input_ended(leaving) ? prompt + '\n' : "");
  return fmt::format("{}    {}\n", saw_prompts(leaving.player, voice) ? "" : asked,
                     verdict_of(leaving, voice));
}

std::string told(const pig::ended& end, const narrator& voice) {
  return fmt::format("    {}\n", verdict_of(end, voice));
}

} // namespace

std::string verdict_of(const pig::event& last, const narrator& voice) {
  if (const auto* const leaving = std::get_if<pig::quit>(&last))
    return fmt::format("{} quit{}.", printable(voice.names[leaving->player]),
                       has_input_ended(*leaving) ? ": the input ended" : "");
  if (const int winner = std::get<pig::ended>(last).winner; winner != ended_game::no_winner)
    return fmt::format("{} wins!!!", printable(voice.names[winner]));
  return fmt::format(
      "No one has won after {}, so the game is unfinished.",
      counted(decision_cap(std::get<pig::rules>(voice.rules), voice.names.size()), "decision"));
}

std::string narrate(const pig::event& event, const narrator& voice) {
  return std::visit([&](const auto& happening) { return told(happening, voice); }, event);
}

std::string hint_text(const std::optional<pig::hint>& chances) {
  if (!chances) return "";
  return fmt::format("win chance: roll {}, hold {}", percent(chances->roll), percent(chances->hold));
}

terminal_prompt prompt_text(const pig::prompt& asked, const std::string& name) {
  const std::string text = pig_prompt(name, asked.score, asked.turn_total, hint_text(asked.chances));
  return {text, not_understood + text};
}

choice choice_at(const pig::prompt& asked, const std::string& name) {
  const auto option = [&](const char* word, pig::move made, double pig::hint::*chance) {
    return choice::option{word, asked.chances ? percent(*asked.chances.*chance) : "",
                          static_cast<std::uint16_t>(made)};
  };
  return {
      {option("roll", pig::move::roll, &pig::hint::roll), option("hold", pig::move::hold, &pig::hint::hold)},
      prompt_text(asked, name)};
}

std::optional<human_answer> answer_in(const std::string& line, const pig::prompt& /*asked*/) {
  const std::optional<pig::typed_move> meant = understood(line);
  if (!meant) return std::nullopt;
  if (meant == pig::typed_move::quit) return human_answer{};
  return human_answer{
      static_cast<std::uint16_t>(meant == pig::typed_move::hold ? pig::move::hold : pig::move::roll)};
}

std::optional<pig::typed_move> understood(const std::string& line) {
  const std::string word = keyword(line);
  if (word == "r" || word == "roll") return pig::typed_move::roll;
  if (word == "h" || word == "hold") return pig::typed_move::hold;
  if (word == "q" || word == "quit") return pig::typed_move::quit;
  return std::nullopt;
}

} // namespace dicegame::formats
