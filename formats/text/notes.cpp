// The notes of one match. They have no common scale, so each row has its own decimals.
#include "base/text.hpp"
#include "formats/text/result.hpp"

namespace dicegame::formats {

void show_notes(screen& page, const match& game, const match_result& played_match) {
  const std::set<measure> notes = notes_in(played_match);
  if (notes.empty()) return;
  const tally& counts = played_match.counts;

  text_table table;
  table.add({"Note", false, squeeze::shorten}, notes,
            [](const measure& note) { return printable(note.name); });
  table.add({"Player", false, squeeze::shorten}, notes, [&](const measure& note) {
    return note.is_of_table() ? "" : printable(game.players[note.player].name);
  });
  table.add({"Mean", true}, notes,
            [&](const measure& note) { return mean_text(mean_of(played_match, note)); });
  table.add({"Exact", true, squeeze::drop_last}, notes, [&](const measure& note) {
    const rate mean = mean_of(played_match, note);
    return mean.simulated && mean.exact ? exact_text(*mean.exact, mean.exact_error) : "";
  });
  table.add({"In games", true, squeeze::drop}, notes,
            [&](const measure& note) { return figure_or_blank(frequency_of(counts, note).share); });
  table.add({"Wins then", true, squeeze::drop}, notes,
            [&](const measure& note) { return figure_or_blank(frequency_of(counts, note).win_rate_when); });
  table.add({"Distribution", false, squeeze::drop_first}, notes,
            [&](const measure& note) { return small_histogram(distribution_of(game, counts, note)); });
  page.gap();
  page.table(std::move(table));
}

} // namespace dicegame::formats
