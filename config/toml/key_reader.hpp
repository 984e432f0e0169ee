#pragma once

#include "base/value.hpp"
#include "config/toml/error_list.hpp"

#include <chrono>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dicegame::config {

/// Case, and `-` or a space for `_`, make no difference.
bool same_key(std::string_view one, std::string_view other);

/// The first with that key in any spelling, as `key_reader` has it, so that respelling never changes which.
/// Null if there is none, or `table` is no table.
member* find_member(value& table, std::string_view key);

/// Where the value of `key` was written, or else where the table was.
const place& place_of(const value& table, std::string_view key);

/// For a message: 5, "five", a list.
std::string shown(const value& item);

/// 1e6 counts, as long as it is exact.
std::optional<std::int64_t> whole_number(const value& item);
std::optional<double> any_number(const value& item);

/// "2.5s", exactly.
std::string duration_text(std::chrono::microseconds time);

/// Reads the keys of one table, and respells each key and value that it reads in the canonical way.
///
/// Every getter gives nothing if its key is absent or wrong, and reports the latter. Keys must outlive this.
class key_reader {
public:
  key_reader(value& table, error_list& errors);

  std::optional<bool> flag(std::string_view key);
  std::optional<std::int64_t> whole(std::string_view key, std::int64_t lowest, std::int64_t highest);
  std::optional<double> real(std::string_view key, double lowest, double highest);
  std::optional<std::string> text(std::string_view key);
  std::optional<std::chrono::microseconds> duration(std::string_view key);
  /// A duration that may be 0.
  std::optional<std::chrono::microseconds> wait(std::string_view key, std::chrono::seconds longest);
  /// In bytes.
  std::optional<std::size_t> size(std::string_view key);
  std::optional<std::vector<int>> wholes(std::string_view key, int lowest, int highest);
  std::optional<std::vector<double>> reals(std::string_view key, double lowest, double highest);
  std::optional<std::vector<std::pair<int, int>>> pairs(std::string_view key, int lowest, int highest);
  std::optional<std::vector<std::string>> texts(std::string_view key, std::string_view example);

  /// Text that is fit to show in a table of results.
  std::optional<std::string> name(std::string_view key);

  /// One of `words`, as it is spelled there. `or_else` ends the remedy when none of them is close.
  std::optional<std::string> choice(std::string_view key, std::span<const std::string> words,
                                    std::string_view or_else = {});

  value* table(std::string_view key);

  /// The entries that `[[header]]` makes.
  value::list* tables(std::string_view key, std::string_view header);

  /// The value as it is, of any type.
  value* take(std::string_view key);

  /// Reports "KEY `why`" if the key is there.
  void refuse(std::string_view key, std::string_view why);

  /// Reports at the key's value, or at the table if the key is absent.
  void fail(std::string_view key, std::string message);

  /// Reports each key that nothing asked for. `home_of` may tell where a key belongs instead.
  void refuse_the_rest(std::string_view about,
                       const std::function<std::string(std::string_view key)>& home_of = {});
  std::vector<member> the_rest() const;

  bool has(std::string_view key) const { return find_member(table_, key) != nullptr; }
  bool is_wrong(std::string_view key) const;
  std::vector<std::string> known_keys() const { return {known_.begin(), known_.end()}; }
  value& written() const { return table_; }
  error_list& errors() const { return errors_; }

private:
  std::optional<std::vector<int>> wholes_in(value::list& items, std::string_view key, int lowest,
                                            int highest);
  member* respell(std::string_view key);
  std::nullopt_t reject(std::string_view key, const value& given, const std::string& wanted);

  value& table_;
  error_list& errors_;
  std::vector<std::string_view> known_;
  std::vector<std::string_view> wrong_;
};

} // namespace dicegame::config
