// Paragraphs and tables that fit a terminal. Every text given here must already be printable.
#pragma once

#include "formats/results.hpp"

#include <string>
#include <vector>

namespace dicegame::formats {

enum class ink { plain, strong, faint, bar, good, bad, warning };

struct cell {
  std::string text = {};
  ink colour = ink::plain;
};

/// What a narrow terminal does to a column. They give way in this order.
enum class squeeze { drop_first, drop, shorten, drop_last, never };

struct table_column {
  std::string heading;
  bool is_number = false; // and so aligned to the right
  squeeze yields = squeeze::never;
  std::vector<cell> cells = {};
};

struct text_table {
  std::vector<table_column> columns;
  std::vector<double> bars = {};  // drawn from 0 in the room that is left, the longest filling it
  std::vector<cell> remarks = {}; // at the end of each row

  /// Adds a column with a cell for each of `rows`. It is left out if they are all empty.
  template <class Rows, class Show>
  void add(table_column column, const Rows& rows, Show show) {
    bool is_blank = true;
    for (const auto& row : rows) is_blank &= column.cells.emplace_back(cell{show(row)}).text.empty();
    if (!is_blank) columns.push_back(std::move(column));
  }
};

class screen {
public:
  screen(const terminal& shown_on, const sink& out) : shown_on_(shown_on), out_(out) {}

  std::size_t columns() const { return shown_on_.columns; }
  std::string painted(const std::string& text, ink colour) const;

  /// One blank line before whatever comes next, unless that is the first thing.
  void gap() { wants_gap_ = has_begun_; }
  void line(const std::string& text);
  void paragraph(const std::string& text, ink colour = ink::plain, std::size_t indent = 0);

  /// Short phrases with a dot between them; lines break between phrases where they can.
  void phrases(const std::vector<std::string>& parts, ink colour);
  /// Returns the headings of the columns that there was no room for.
  std::vector<std::string> table(text_table content);

private:
  terminal shown_on_;
  const sink& out_;
  bool has_begun_ = false;
  bool wants_gap_ = false;
};

/// Cut in the middle, because names in a crowd differ at their ends.
std::string shortened(std::string_view text, std::size_t width);

} // namespace dicegame::formats
