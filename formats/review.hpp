// A player's review, as text, JSON and CSV, and for its page. `game` is the table at which it was reviewed.
#pragma once

#include "base/json.hpp"
#include "formats/results.hpp"
#include "games/review.hpp"

namespace dicegame::formats {

/// Such as "Pig to 100, against optimal from both seats".
std::string review_heading(const match& game, const player_review& review);
/// A sentence about its loss.
std::string review_verdict(const match& game, const player_review& review);
/// "at 62 against 88 with 20 in hand it holds; rolling wins 9.1 percentage points more often".
std::string in_words(aim judged_by, const mistake& made);

/// Takes the players one after another, since each may have a million mistakes.
class review_writer {
public:
  enum class format { text, json, csv };

  review_writer(format chosen, const terminal& shown_on, sink out)
      : format_(chosen), shown_on_(shown_on), out_(std::move(out)) {}

  void add(const match& game, const player_review& review);
  void finish(bool is_complete);

private:
  void add_text(const match& game, const player_review& review);
  void add_json(const match& game, const player_review& review);
  void add_csv(const match& game, const player_review& review);

  format format_;
  terminal shown_on_;
  sink out_;
  bool is_first_ = true;
  bool has_unfinished_games_ = false;
};

} // namespace dicegame::formats
