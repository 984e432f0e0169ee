#include "formats/review.hpp"

#include "formats/csv_cells.hpp"
#include "formats/figures.hpp"
#include "formats/headline.hpp"
#include "formats/stored/game.hpp"
#include "formats/text/result.hpp"

#include <fmt/format.h>

namespace dicegame::formats {
namespace {

/// To two digits, and never with an exponent.
std::string roughly(double figure) {
  return fmt::format("{:.{}f}", figure,
                     std::clamp(1 - static_cast<int>(std::floor(std::log10(figure))), 0, 15));
}

/// `phrases` has one for each aim, with a place for the figure.
std::string worded(std::span<const char* const> phrases, aim judged_by, const std::string& figure) {
  return fmt::format(fmt::runtime(phrases[static_cast<std::size_t>(judged_by)]), figure);
}

std::string how_often(double per_game) {
  return per_game >= 0.1 ? roughly(per_game) + " times a game"
                         : "once in " + grouped(std::llround(std::min(1 / per_game, 1e18))) + " games";
}

std::string unfinished_remark(const player_review& review) {
  if (review.unfinished == 0) return "";
  return fmt::format(" INCOMPLETE: {} of them reached game.max_decisions unfinished, so their later mistakes "
                     "are missing, and the true loss may be far greater; raise that limit.",
                     grouped(review.unfinished));
}

std::string loss_in_words(const match& game, const player_review& review) {
  const std::string name = printable(game.players[0].name);
  const aim judged_by = review.judged_by;
  const int decimals = std::max(decimals_of(review.loss.known().value_or(0), judged_by), 3);
  const auto text = [&](double figure) {
    return fmt::format("{:.{}f}", judged_by == aim::to_win ? 100 * figure : figure, decimals);
  };
  const std::string loss =
      (review.is_estimated ? "an estimated " : "") + text(review.loss.known().value_or(0));
  const std::string no_mistakes =
      review.is_estimated ? "no mistakes that the estimate can see" : "no mistakes";
  if (review.is_of_exploitability)
    return fmt::format(
        "{} has an exploitability of {}: a best response gains that much {} over the game's value.", name,
        exact_text(*review.loss.exact, review.loss.exact_error, any_size),
        judged_by == aim::to_win ? "win chance" : "payoff");
  if (review.is_of_record) {
    constexpr std::array units{"percentage points of win chance", "points", "turns", "of payoff"};
    return review.mistakes == 0
               ? name + " made " + no_mistakes + '.'
               : fmt::format("{} gave away {} {}, by {}.", name, loss,
                             units[static_cast<std::size_t>(judged_by)], counted(review.mistakes, "mistake"));
  }
  constexpr std::array losses{"gives away {} percentage points of its win chance",
                              "gives away {} points a game", "takes {} more turns than it need",
                              "gives away {} of its payoff a game"};
  const std::string verdict =
      name + ' ' + (review.mistakes == 0 ? "makes " + no_mistakes : worded(losses, judged_by, loss));
  if (review.why_sampled.empty()) return verdict + " (exact).";
  return fmt::format("{} (95% interval {} to {}). This is estimated from {}, since {}.{}", verdict,
                     text(review.loss.interval->front()), text(review.loss.interval->back()),
                     counted(review.games, "sampled game"), review.why_sampled, unfinished_remark(review));
}

std::string self_review_remark(const match& game, const player_review& review) {
  if (!review.is_estimated || !game.players[0].plays->learning()) return "";
  return " Here `learned` judges itself, and so misses most of its own mistakes.";
}

} // namespace

std::string review_heading(const match& game, const player_review& review) {
  if (review.is_estimated)
    return printable(headline(game.rules)) + (review.is_of_record ? ", one game" : "") +
           ", as estimated by `learned`, which can be wrong itself";
  const char* const setting = review.is_of_record           ? "one game, beside perfect play"
                              : review.is_of_exploitability ? "against a best response from both seats"
                              : game.players.size() == 1    ? "alone, beside perfect play"
                              : teams_of(game.rules).has_partners()
                                  ? "from every seat, with optimal in the others"
                                  : "against optimal from both seats";
  return printable(headline(game.rules)) + ", " + setting;
}

std::string review_verdict(const match& game, const player_review& review) {
  return loss_in_words(game, review) + self_review_remark(game, review);
}

std::string in_words(aim judged_by, const mistake& made) {
  constexpr std::array gains{"wins {} percentage points more often", "scores {} points more",
                             "takes {} turns fewer", "pays {} more"};
  return fmt::format(
      "{}{} {}", made.step ? fmt::format("after step {}, ", *made.step) : "", made.story,
      worded(gains, judged_by, roughly(judged_by == aim::to_win ? 100 * made.cost : made.cost)));
}

void review_writer::add(const match& game, const player_review& review) {
  format_ == format::text   ? add_text(game, review)
  : format_ == format::json ? add_json(game, review)
                            : add_csv(game, review);
  is_first_ = false;
  has_unfinished_games_ = has_unfinished_games_ || review.unfinished > 0;
}

void review_writer::add_text(const match& game, const player_review& review) {
  screen page{shown_on_, out_};
  if (is_first_) page.paragraph(review_heading(game, review), ink::faint);
  out_("\n");
  if (review.forfeit) return out_(describe_forfeit(game, *review.forfeit, ""));
  page.paragraph(review_verdict(game, review), ink::strong);
  const std::size_t shown = std::min(review.mistakes, limits::mistakes_shown);
  for (std::size_t place = 0; place < shown; ++place) {
    const mistake made = review.mistake_at(place);
    page.paragraph(fmt::format("{}. {}{}", place + 1, in_words(review.judged_by, made),
                               review.is_of_record ? "" : " (" + how_often(made.per_game) + ')'),
                   ink::plain, 2);
  }
  if (shown < review.mistakes)
    page.paragraph(fmt::format("These cost most, of {}; --format json or csv lists them all.",
                               counted(review.mistakes, "mistake")),
                   ink::faint, 2);
}

void review_writer::add_json(const match& game, const player_review& review) {
  json_object heading{",\n  "};
  add_game(heading.add("format", review_format), game.rules)
      .add("seats", game.players.size())
      .add("judged_by", name_of(game.judged_by()))
      .add_if(review.is_estimated, "estimated", true);
  out_(is_first_ ? "{\n  " + heading.members() + ",\n  \"players\": [\n    {" : ",\n    {");
  json_object entry;
  entry.add("name", game.players[0].name).add("loss", review.loss.known());
  if (review.is_of_exploitability)
    entry.add("exploitability", review.loss.exact).add("exploitability_error", review.loss.exact_error);
  if (review.judged_by != game.judged_by()) entry.add("judged_by", name_of(review.judged_by));
  if (review.forfeit) entry.add("fault", forfeit_json(game, *review.forfeit, ""));
  if (!review.forfeit) entry.add("sampled", review.games > 0);
  if (review.games > 0)
    entry.add("games", review.games)
        .add("unfinished", review.unfinished)
        .add("interval", std::vector{review.loss.interval->front(), review.loss.interval->back()})
        .add("why_sampled", review.why_sampled);
  out_(entry.members() + ", \"mistakes\": [");
  for (std::size_t place = 0; place < review.mistakes; ++place) {
    const mistake made = review.mistake_at(place);
    const json row = json_object{}
                         .add("position", made.position)
                         .add("move", made.move)
                         .add("best", made.best)
                         .add("cost", made.cost)
                         .add("per_game", made.per_game)
                         .add_if(made.is_from_either_seat, "either_seat", true)
                         .add_if(made.step.has_value(), "step", made.step);
    out_((place == 0 ? "\n      " : ",\n      ") + row.text);
  }
  out_("]}");
}

void review_writer::add_csv(const match& game, const player_review& review) {
  const auto write_row = [&](cells row, const char* if_estimated = "true") {
    if (review.is_estimated) row.emplace_back(if_estimated);
    out_(csv_line(row));
  };
  if (is_first_)
    write_row({"name", "loss", "sampled_games", "position", "move", "best", "cost", "per_game", "cause",
               "unfinished_games", "either_seat", "judged_by", "step"},
              "estimated");
  const std::string name = csv_text(game.players[0].name);
  const std::string loss = review.forfeit ? "" : stored_decimals(review.loss.known().value_or(0));
  const std::string games = review.games > 0 ? std::to_string(review.games) : "";
  const std::string unfinished = review.games > 0 ? std::to_string(review.unfinished) : "";
  if (review.mistakes == 0)
    write_row({name, loss, games, "", "", "", "", "", review.forfeit ? csv_text(review.forfeit->cause) : "",
               unfinished, "", name_of(review.judged_by), ""});
  for (std::size_t place = 0; place < review.mistakes; ++place) {
    const mistake made = review.mistake_at(place);
    write_row({name, loss, games, csv_value(made.position), csv_text(made.move), csv_text(made.best),
               fmt::to_string(made.cost), fmt::to_string(made.per_game), "", unfinished,
               fmt::to_string(made.is_from_either_seat), name_of(review.judged_by),
               made.step ? std::to_string(*made.step) : ""});
  }
}

void review_writer::finish(bool is_complete) {
  if (format_ == format::json && !is_first_)
    out_(fmt::format("\n  ],\n  \"complete\": {}\n}}\n", is_complete && !has_unfinished_games_));
  if (format_ == format::text && !is_complete) out_("\nPARTIAL RESULT: the review stopped early.\n");
}

} // namespace dicegame::formats
