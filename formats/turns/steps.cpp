#include "formats/turns/steps.hpp"

#include "formats/turns/formats.hpp"

namespace dicegame::formats {
namespace {

bool is_die(const turns::board::part& part) {
  return part.what == turns::board::part::kind::die;
}

/// The hand is a last paragraph of one cell that starts with a die. Empty if there is none.
turns::board::cell take_hand(turns::board& drawn) {
  if (drawn.paragraphs.empty()) return {};
  const turns::board::paragraph& last = drawn.paragraphs.back();
  if (last.size() != 1 || last[0].size() != 1 || last[0][0].empty() || !is_die(last[0][0][0])) return {};
  turns::board::cell hand = last[0][0];
  drawn.paragraphs.pop_back();
  return hand;
}

/// Only cells that both boards have can count as changed.
std::set<std::vector<std::size_t>> changed_cells(const turns::board& before, const turns::board& now) {
  std::set<std::vector<std::size_t>> places;
  for (std::size_t paragraph = 0; paragraph < std::min(before.paragraphs.size(), now.paragraphs.size());
       ++paragraph) {
    const turns::board::paragraph& old_rows = before.paragraphs[paragraph];
    const turns::board::paragraph& rows = now.paragraphs[paragraph];
    for (std::size_t row = 0; row < std::min(old_rows.size(), rows.size()); ++row)
      for (std::size_t cell = 0; cell < std::min(old_rows[row].size(), rows[row].size()); ++cell)
        if (old_rows[row][cell] != rows[row][cell]) places.insert({paragraph, row, cell});
  }
  return places;
}

/// A state seldom remembers which dice were kept once the others are thrown, but a player wants to see that.
void mark_dice_kept(const turns::board::cell& before, turns::board::cell& now) {
  if (std::ranges::any_of(now, &turns::board::part::is_kept)) return;
  turns::board::cell marked = now;
  for (const turns::board::part& kept : before) {
    if (!kept.is_kept) continue;
    const auto same = std::ranges::find_if(marked, [&](const turns::board::part& each) {
      return is_die(each) && !each.is_kept && each.text == kept.text;
    });
    if (same == marked.end()) return; // so these are other dice
    same->is_kept = true;
  }
  now = std::move(marked);
}

} // namespace

json_object turn_steps::after(const game_event& event) {
  using kind = turns::event::kind;
  const auto& happened = std::get<turns::event>(event);
  if (!layout_) layout_.emplace(happened.after, players_, first_player_);
  if (happened.is_step()) ++number_;
  follow_board(happened, layout_->board_of(happened.after));
  follow_deed(happened);

  cell_places changed = changed_by_move_;
  changed.insert(changed_by_throw_.begin(), changed_by_throw_.end());
  const std::vector<std::int64_t> scores = layout_->scores_of(happened.after);
  const bool goes_on = !ending_of(happened);
  json_object step;
  last_.add_to(step);
  return step.add("player", happened.player)
      .add("number", number_)
      .add("board", board_json(board_))
      .add_if(!hand_.empty(), "hand", cell_json(hand_))
      .add_if(!changed.empty(), "changed", std::vector(changed.begin(), changed.end()))
      .add_if(goes_on, "next", happened.after.next_player.value_or(happened.player))
      .add_if(happened.what == kind::ended, "winners", happened.winners)
      .add_if(!happened.move.empty() && !happened.is_forced, "is_choice", true)
      .add_if(!scores.empty(), "scores", scores)
      .add_if(!layout_->score_field().empty(), "score_field", layout_->score_field());
}

void turn_steps::follow_board(const turns::event& event, turns::board now) {
  using kind = turns::event::kind;
  turns::board::cell hand = take_hand(now);
  if (event.what == kind::threw) mark_dice_kept(hand_, hand);
  hand_ = std::move(hand);
  cell_places changed = changed_cells(board_, now);
  board_ = std::move(now);
  if (event.what == kind::moved) {
    changed_by_move_ = std::move(changed);
    changed_by_throw_.clear();
  } else if (event.what == kind::threw && !changed.empty()) {
    changed_by_throw_ = std::move(changed);
  }
}

void turn_steps::follow_deed(const turns::event& event) {
  if (!event.is_step()) return;
  // A move stands beside the throw that led to it.
  if (event.move.empty() || event.player != last_.player || !last_.move.empty()) last_ = {event.player};
  last_.move = event.move;
  if (event.dice.empty()) return;
  // The next move is made with the whole hand, which may be more than was just thrown.
  for (const turns::board::part& each : hand_)
    if (is_die(each)) last_.dice.push_back(each.text);
  if (last_.dice.empty()) last_.dice = event.dice;
}

} // namespace dicegame::formats
