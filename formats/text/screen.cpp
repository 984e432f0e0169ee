#include "formats/text/screen.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace dicegame::formats {
namespace {

constexpr std::size_t gutter = 2;
constexpr std::size_t widest_paragraph = 100;
constexpr std::size_t comfortable_name = 24;
constexpr std::size_t shortest_name = 7;
constexpr std::size_t shortest_bar = 8;
constexpr std::size_t longest_bar = 28;

/// The bytes of the longest start of `text` that fits.
std::size_t fitting_bytes(std::string_view text, std::size_t width) {
  std::size_t bytes = 0;
  while (bytes < text.size()) {
    const std::size_t next = std::max<std::size_t>(first_character(text.substr(bytes)).bytes, 1);
    const std::size_t needed = display_width(text.substr(bytes, next));
    if (needed > width) break;
    width -= needed;
    bytes += next;
  }
  return bytes;
}

std::string bar(double share, std::size_t width) {
  constexpr std::array eighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const auto length = static_cast<std::size_t>(std::lround(share * static_cast<double>(width) * 8));
  return fmt::format("{:█<{}}{}", "", length / 8, eighths[length % 8]);
}

/// The width of each column; 0 for one that has been dropped.
class layout {
public:
  explicit layout(const std::vector<table_column>& columns) : columns_(columns) {
    for (const table_column& column : columns) {
      std::size_t& width = widths.emplace_back(display_width(column.heading));
      for (const cell& each : column.cells) width = std::max(width, display_width(each.text));
    }
  }

  std::size_t total() const {
    std::size_t sum = 0;
    for (const std::size_t width : widths) sum += width > 0 ? width + gutter : 0;
    return sum - std::min(sum, gutter);
  }

  void drop(squeeze kind, std::size_t room) {
    for (std::size_t i = widths.size(); i-- > 0 && total() > room;)
      if (columns_[i].yields == kind) widths[i] = 0;
  }

  /// Takes from the widest first.
  void shorten(std::size_t least, std::size_t room) {
    while (total() > room) {
      std::size_t* widest = &least;
      for (std::size_t i = 0; i < widths.size(); ++i)
        if (!columns_[i].is_number && columns_[i].yields != squeeze::never && widths[i] > *widest)
          widest = &widths[i];
      if (widest == &least) return;
      --*widest;
    }
  }

  /// Undoes the shortening of the columns that are left.
  void restore() {
    const layout whole{columns_};
    for (std::size_t i = 0; i < widths.size(); ++i)
      if (widths[i] > 0) widths[i] = whole.widths[i];
  }

  std::vector<std::size_t> widths;

private:
  const std::vector<table_column>& columns_;
};

layout fitted(const text_table& content, std::size_t room) {
  layout fit{content.columns};
  const std::size_t beside_bars = room - std::min(room, content.bars.empty() ? 0 : gutter + shortest_bar);
  fit.shorten(comfortable_name, beside_bars);
  fit.drop(squeeze::drop_first, beside_bars);
  fit.drop(squeeze::drop, room);
  fit.shorten(shortest_name, room);
  fit.drop(squeeze::drop_last, room);

  // A dropped column may have freed more than was needed.
  fit.restore();
  fit.shorten(comfortable_name, beside_bars);
  fit.shorten(shortest_name, room);
  return fit;
}

table_column bar_column(const std::vector<double>& values, std::size_t width) {
  table_column column;
  const double longest = *std::ranges::max_element(values);
  for (const double each : values)
    column.cells.push_back({longest > 0 ? bar(each / longest, width) : "", ink::bar});
  return column;
}

} // namespace

std::string shortened(std::string_view text, std::size_t width) {
  if (display_width(text) <= width) return std::string{text};
  const std::size_t tail_width = (width - 1) / 3;
  std::string_view tail = text.substr(fitting_bytes(text, display_width(text) - tail_width));
  if (display_width(tail) > tail_width) tail.remove_prefix(first_character(tail).bytes);
  tail.remove_prefix(fitting_bytes(tail, 0)); // the accents of a letter that is gone
  return fmt::format("{}…{}", text.substr(0, fitting_bytes(text, width - 1 - tail_width)), tail);
}

std::string screen::painted(const std::string& text, ink colour) const {
  constexpr std::array codes{"", "1", "2", "36", "32", "31", "33"};
  if (!shown_on_.colour || colour == ink::plain || text.empty()) return text;
  return fmt::format("\x1b[{}m{}\x1b[0m", codes[static_cast<std::size_t>(colour)], text);
}

void screen::line(const std::string& text) {
  out_((std::exchange(wants_gap_, false) ? "\n" : "") + text + '\n');
  has_begun_ = true;
}

void screen::paragraph(const std::string& text, ink colour, std::size_t indent) {
  const std::size_t room = std::max(std::min(columns(), widest_paragraph), indent + 2) - indent;
  for (std::string_view rest = text; !rest.empty();) {
    std::size_t end = fitting_bytes(rest, room);
    if (const std::size_t space = rest.rfind(' ', end); end < rest.size() && space != rest.npos && space > 0)
      end = space;
    line(std::string(indent, ' ') + painted(std::string{rest.substr(0, end)}, colour));
    rest = trimmed(rest.substr(end));
  }
}

void screen::phrases(const std::vector<std::string>& parts, ink colour) {
  constexpr const char* dot = " · ";
  std::string joined;
  for (const std::string& part : parts) {
    const std::size_t needed = display_width(joined) + display_width(dot) + display_width(part);
    if (!joined.empty() && needed > std::min(columns(), widest_paragraph))
      paragraph(std::exchange(joined, ""), colour);
    joined.append(joined.empty() ? "" : dot).append(part);
  }
  paragraph(joined, colour);
}

std::vector<std::string> screen::table(text_table content) {
  if (content.columns.empty()) return {};
  const std::size_t rows = content.columns.front().cells.size();
  std::size_t remark_width = 0;
  for (const cell& remark : content.remarks)
    remark_width = std::max(remark_width, display_width(remark.text));
  const std::size_t room = columns() - std::min(columns(), remark_width > 0 ? gutter + remark_width : 0);

  layout fit = fitted(content, room);
  if (!content.bars.empty() && fit.total() + gutter + shortest_bar <= room) {
    fit.widths.push_back(std::min(room - fit.total() - gutter, longest_bar));
    content.columns.push_back(bar_column(content.bars, fit.widths.back()));
  }
  if (remark_width > 0) {
    fit.widths.push_back(remark_width);
    content.columns.push_back({.cells = std::move(content.remarks)});
  }

  for (std::size_t row = 0; row <= rows; ++row) {
    std::string text;
    for (std::size_t i = 0; i < content.columns.size(); ++i) {
      if (fit.widths[i] == 0) continue;
      const table_column& column = content.columns[i];
      const cell shown = row == 0 ? cell{column.heading, ink::faint} : column.cells[row - 1];
      const std::string words = shortened(shown.text, fit.widths[i]);
      const std::string padding(fit.widths[i] - std::min(fit.widths[i], display_width(words)), ' ');
      text +=
          column.is_number ? padding + painted(words, shown.colour) : painted(words, shown.colour) + padding;
      text.append(gutter, ' ');
    }
    line(text.substr(0, text.find_last_not_of(' ') + 1));
  }
  std::vector<std::string> dropped;
  for (std::size_t i = 0; i < content.columns.size(); ++i)
    if (fit.widths[i] == 0) dropped.push_back(content.columns[i].heading);
  return dropped;
}

} // namespace dicegame::formats
