// A turn game's prompt at a terminal, and what a human means by a line.
#include "base/text.hpp"
#include "formats/figures.hpp"
#include "formats/transformed.hpp"
#include "formats/turns/formats.hpp"

#include <fmt/format.h>

#include <set>

namespace dicegame::formats {
namespace {

std::string without_spaces(const std::string& text) {
  std::string word = keyword(text);
  std::erase(word, '-');
  return word;
}

std::string hint_text(const turns::move_worth& worth) {
  const auto text_of = [](double figure, aim of) {
    return figure_text(rounded(figure) + 0.0, of, 2); // no -0.00%
  };
  const std::string to_win = worth.win_chance ? text_of(*worth.win_chance, aim::to_win) + " to win; " : "";
  if (worth.judged_by == aim::to_win) return to_win + text_of(worth.expected, aim::to_win);
  if (worth.may_never_end) return to_win + "may never end";
  const std::string figure = text_of(worth.expected, worth.judged_by);
  if (worth.judged_by == aim::most_payoff) return "pays " + figure;
  return to_win + figure + (worth.judged_by == aim::most_points ? " points" : " more turns");
}

std::string hint_text(const turns::offered_move& move) {
  constexpr double least_shown = 0.00005;
  if (move.chance) return *move.chance >= least_shown ? percent(*move.chance) + " of the time" : "";
  if (!move.hint) return "";
  return hint_text(*move.hint) + (move.hint->is_estimated ? ", estimated" : "");
}

std::string move_text(const turns::offered_move& move) {
  const std::string hint = hint_text(move);
  return hint.empty() ? move.name : fmt::format("{} ({})", move.name, hint);
}

std::string question_text(const std::vector<std::string>& moves, const std::string& name) {
  constexpr std::size_t widest_line = 78;
  std::string text;
  std::string line = "  Moves:";
  for (const std::string& shown : moves) {
    if (display_width(line) + display_width(shown) + 2 > widest_line)
      text += std::exchange(line, "        ") + '\n';
    line += " " + shown + (&shown == &moves.back() ? "" : ",");
  }
  return text + line + "\n  " + printable(name) + ", type a move or quit: ";
}

/// The words of a move that are whole numbers: 3 and 5 of "3 x 5".
std::vector<std::string> numbers_in(const std::string& move) {
  std::vector<std::string> words = split(keyword(move), '-');
  std::erase_if(words,
                [](const std::string& word) { return word.empty() || !std::ranges::all_of(word, is_digit); });
  return words;
}

} // namespace

turns::dialogue dialogue_at(const turns::prompt& asked, const std::string& name) {
  std::vector<std::string> changed = paragraphs_of(asked.now);
  for (const std::string& seen : paragraphs_of(asked.before)) std::erase(changed, seen);
  std::vector<std::string> moves = transformed(asked.moves, move_text);
  turns::dialogue said{indented(board_text(changed)), question_text(moves, name)};
  if (moves.size() <= limits::moves_shown) return said;

  constexpr std::size_t first_few = limits::moves_shown / 4;
  moves[first_few] = fmt::format("{} more (? lists them)", grouped(moves.size() - first_few - 1));
  moves.erase(moves.begin() + first_few + 1, moves.end() - 1);
  said.full_question = std::exchange(said.question, question_text(moves, name));
  return said;
}

terminal_prompt prompt_text(const turns::dialogue& shown) {
  return {printable_lines(shown.position + shown.question),
          "  That is not one of the moves, or the start of just one.\n" + printable_lines(shown.question),
          printable_lines(shown.full_question)};
}

terminal_prompt prompt_text(const turns::prompt& asked, const std::string& name) {
  return prompt_text(dialogue_at(asked, name));
}

choice choice_at(const turns::prompt& asked, const std::string& name) {
  choice offered{.at_terminal = prompt_text({asked.now, {}, asked.moves}, name)}; // with the whole board
  for (const turns::offered_move& each : asked.moves)
    offered.options.push_back({each.name, hint_text(each), each.place});
  return offered;
}

std::optional<human_answer> answer_in(const std::string& line, const turns::prompt& asked) {
  const std::vector<std::string> names = transformed(asked.moves, &turns::offered_move::name);
  if (const auto meant = move_meant(line, names)) return human_answer{asked.moves[*meant].place};
  return means_quit(line) ? std::optional{human_answer{}} : std::nullopt;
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
  if (const std::vector<std::string> words = split(keyword(line), '-'); words.size() > 1)
    if (const auto named = only([&](const std::string& move) { return numbers_in(move) == words; }))
      return named;
  if (is_digit(typed.back())) // so that 1 is never taken for 10
    return only([&](const std::string& move) { return keyword(move).starts_with(keyword(line) + '-'); });
  return only([&](const std::string& move) { return without_spaces(move).starts_with(typed); });
}

bool means_quit(const std::string& line) {
  return keyword(line) == "q" || keyword(line) == "quit";
}

} // namespace dicegame::formats
