// Reading the JSON of a stored file, which may have been edited, cut off or made up. Whatever is not as the
// reader expects throws bad_input.
#pragma once

#include "base/value.hpp"

#include <nlohmann/json_fwd.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dicegame::formats {

inline constexpr std::string_view result_format = "dicegame-result/1";
inline constexpr std::string_view record_format = "dicegame-record/1";
inline constexpr std::string_view review_format = "dicegame-review/1";
inline constexpr std::string_view checkpoint_format = "dicegame-checkpoint/3";

/// A part of a parsed text. Each keeps the whole alive.
class field {
public:
  static field parse(std::string_view text);
  static std::optional<field> try_parse(std::string_view text);

  /// Nothing if the member is missing or null. `key` names it in errors, and must outlive it.
  std::optional<field> find(const char* key) const;
  field operator[](const char* key) const;

  bool is_null() const;
  bool is_text() const;
  bool flag() const;
  const std::string& text() const;
  double real(double lowest, double highest) const;
  /// Tables come in order of key.
  value content() const;
  std::vector<field> items(std::size_t fewest, std::size_t most) const;
  /// An object's members, in order of key.
  std::vector<std::pair<std::string, field>> members() const;

  template <class Whole>
  Whole whole(Whole lowest = 0, Whole highest = std::numeric_limits<Whole>::max()) const {
    if constexpr (std::is_signed_v<Whole>)
      if (lowest < 0) return static_cast<Whole>(integer(lowest, highest));
    return static_cast<Whole>(natural(lowest, highest));
  }

  template <class Whole>
  std::vector<Whole> wholes(std::size_t fewest, std::size_t most, Whole lowest, Whole highest) const {
    std::vector<Whole> numbers;
    for (const field& item : items(fewest, most)) numbers.push_back(item.whole(lowest, highest));
    return numbers;
  }

  /// `names` has the text of each enumerator, in order.
  template <class Enum>
  Enum one_of(const auto& names, std::string_view wanted) const {
    const auto found = std::ranges::find(names, text());
    if (found == std::end(names)) refuse(wanted);
    return static_cast<Enum>(found - std::begin(names));
  }

  /// The number of one of `count` things.
  int index(std::size_t count) const { return static_cast<int>(natural(0, count - 1)); }

  // Members that are left out when they are false or empty.
  bool flag_at(const char* key) const;
  std::string text_at(const char* key) const;

  [[noreturn]] void refuse(std::string_view wanted) const;

private:
  field(std::shared_ptr<const nlohmann::json> content, const char* key)
      : content_(std::move(content)), key_(key) {}

  std::uint64_t natural(std::uint64_t lowest, std::uint64_t highest) const;
  std::int64_t integer(std::int64_t lowest, std::int64_t highest) const;

  std::shared_ptr<const nlohmann::json> content_;
  const char* key_;
};

/// True for any version of `format`.
bool is_kind_of(const std::optional<field>& heading, std::string_view format);

/// Tells a later version, another of our formats and a foreign file apart.
void require_format(const std::optional<field>& heading, std::string_view format);

/// Counts of games, which must add up to `total`.
std::vector<std::uint64_t> read_shares(const field& list, std::size_t fewest, std::size_t most,
                                       std::uint64_t total);

/// Removes the first line from `text`, and returns it without its end.
std::string_view take_line(std::string_view& text);

} // namespace dicegame::formats
