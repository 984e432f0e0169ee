// A board as records and pages hold it: a list of paragraphs, of rows, of cells. A cell is text, or a list of
// text and marks: {"name": player}, {"piece": player} and {"die": face, "kept": true}.
#include "base/text.hpp"
#include "formats/transformed.hpp"
#include "formats/turns/formats.hpp"

namespace dicegame::formats {
namespace {

using part_kind = turns::board::part::kind;

json part_json(const turns::board::part& part) {
  if (part.what == part_kind::text) return printable(part.text);
  if (part.what == part_kind::die)
    return json_object{}.add("die", printable(part.text)).add_if(part.is_kept, "kept", true);
  return json_object{}.add(part.what == part_kind::name ? "name" : "piece", part.owner);
}

json row_json(const turns::board::row& cells) {
  return transformed(cells, cell_json);
}

json paragraph_json(const turns::board::paragraph& rows) {
  return transformed(rows, row_json);
}

std::vector<field> any_items(const field& list) {
  return list.items(0, limits::record_line_bytes);
}

turns::board::part read_part(const field& stored, std::size_t seats) {
  if (stored.is_text()) return {stored.text()};
  if (const auto player = stored.find("name")) return {"", part_kind::name, player->index(seats)};
  if (const auto player = stored.find("piece")) return {"", part_kind::piece, player->index(seats)};
  return {.text = stored["die"].text(), .what = part_kind::die, .is_kept = stored.flag_at("kept")};
}

turns::board::cell read_cell(const field& stored, std::size_t seats) {
  turns::board::cell parts;
  for (const field& part : stored.is_text() ? std::vector{stored} : any_items(stored))
    parts.push_back(read_part(part, seats));
  return parts;
}

} // namespace

json cell_json(const turns::board::cell& parts) {
  if (parts.empty()) return "";
  return parts.size() == 1 && parts[0].what == part_kind::text ? part_json(parts[0])
                                                               : json(transformed(parts, part_json));
}

json board_json(const turns::board& drawn) {
  return transformed(drawn.paragraphs, paragraph_json);
}

turns::board read_board(const field& stored, std::size_t seats) {
  turns::board drawn;
  for (const field& paragraph : any_items(stored)) {
    turns::board::paragraph& rows = drawn.paragraphs.emplace_back();
    for (const field& row : any_items(paragraph)) {
      turns::board::row& cells = rows.emplace_back();
      for (const field& cell : any_items(row)) cells.push_back(read_cell(cell, seats));
    }
  }
  return drawn;
}

} // namespace dicegame::formats
