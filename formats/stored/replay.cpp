#include "base/text.hpp"
#include "formats/each_game.hpp"
#include "formats/figures.hpp"
#include "formats/stored/game.hpp"

#include <dicegame/error.hpp>

#include <fmt/format.h>

namespace dicegame::formats {
namespace {

class numbered_lines {
public:
  explicit numbered_lines(std::string_view text) : rest_(text) {}

  /// Skips blank lines, which editors like to add.
  std::optional<std::string_view> next() {
    while (!rest_.empty()) {
      ++number_;
      const std::string_view line = trimmed(take_line(rest_));
      if (line.size() > limits::record_line_bytes)
        throw bad_input{fmt::format("this line is longer than a record's {} MiB",
                                    limits::record_line_bytes / limits::mebibyte)};
      if (!line.empty()) return line;
    }
    return std::nullopt;
  }

  std::size_t number() const { return std::max<std::size_t>(number_, 1); }

private:
  std::string_view rest_;
  std::size_t number_ = 0;
};

game_rules read_any_rules(const field& header, std::size_t seats) {
  game_rules found = read_game(header);
  std::visit([&](auto& rules) { read_rules(rules, header, seats); }, found);
  return found;
}

recorded_game read_header(const field& header) {
  recorded_game recorded{.title = header.text_at("title"),
                         .scenario = header.text_at("scenario"),
                         .command = header.text_at("command"),
                         .seed = header["seed"].whole<std::uint64_t>(),
                         .matches = header["matches"].whole<std::uint64_t>(1, limits::matches),
                         .number = header["game_number"].whole<std::uint64_t>(0, limits::games_in_match)};
  match& game = recorded.game;
  game.id = header["match"].index(recorded.matches);
  game.seed = header["match_seed"].whole<std::uint64_t>();
  game.games = header["games"].whole<std::uint64_t>(1, limits::games_in_match);
  game.order = read_seating(header["seating"]);
  for (const field& entry : header["players"].items(1, limits::race_players))
    game.players.push_back(read_player(entry));
  game.rules = read_any_rules(header, game.players.size());
  return recorded;
}

traced_message read_message(const field& line, std::size_t seats) {
  const auto actor = [&](const char* key) {
    const auto number = line.find(key);
    return number ? number->index(seats) : traced_message::referee;
  };
  return {actor("from"), actor("to"), line["text"].text(), line.flag_at("hit")};
}

forfeit read_forfeit(const field& line, std::size_t seats) {
  return {line["player"].index(seats), line["cause"].text(), line.text_at("question"),
          line.text_at("stderr")};
}

template <class Rerun>
replayed read_events(numbered_lines& lines, Rerun&& rerun, std::size_t seats,
                     const record_listener& listener) {
  bool forfeited = false;
  while (const auto text = lines.next()) {
    const field line = field::parse(*text);
    const std::string kind = line["event"].text();
    if (kind == "message") {
      listener.on_message(read_message(line, seats));
    } else if (kind == "forfeit" && !forfeited) {
      listener.on_forfeit(read_forfeit(line, seats));
      forfeited = true;
    } else if (forfeited || rerun.ending()) {
      throw bad_input{"the game is over, but the record goes on; it has been edited or damaged"};
    } else {
      listener.on_event(rerun.check(line));
    }
  }
  if (forfeited) return replayed::forfeit;
  if (!rerun.ending()) throw bad_input{"the record ends here, before the game does; it has been cut off"};
  return *rerun.ending();
}

} // namespace

void require_same(const game_event& recorded, const game_event& by_the_rules) {
  if (const std::string expected = record_line(by_the_rules); record_line(recorded) != expected)
    throw bad_input{
        fmt::format("the record has been edited or damaged: here the rules and the seed give {:.300}",
                    trimmed(expected))};
}

replayed read_record(std::string_view record, const std::string& file_name, const record_listener& listener) {
  numbered_lines lines{record};
  try {
    const std::string_view first_line = lines.next().value_or("");
    // A result is JSON on many lines, and deserves to be told apart from a damaged record.
    const std::optional<field> header = field::try_parse(first_line == "{" ? record : first_line);
    require_format(header, record_format);
    recorded_game recorded = read_header(*header);
    if (listener.find_code) listener.find_code(recorded.game);
    listener.on_header(recorded);
    return std::visit(
        [&](const auto& rules) {
          return read_events(lines, start_rerun(rules, recorded, *header), recorded.game.players.size(),
                             listener);
        },
        recorded.game.rules);
  } catch (const bad_input& error) {
    throw bad_input{fmt::format("{}:{}: {}", printable(file_name), lines.number(), error.what())};
  }
}

replayed replay(std::string_view record, const std::string& file_name, const sink& out,
                const code_finder& find_code) {
  recorded_game recorded;
  narrator voice;
  const auto on_header = [&](const recorded_game& header) {
    recorded = header;
    voice = {header.game.rules, header.game.names()};
  };
  return read_record(
      record, file_name,
      {.on_header = on_header,
       .on_event = [&](const game_event& event) { out(voice.tell(event)); },
       .on_message = [](const traced_message& /*message*/) {},
       .on_forfeit =
           [&](const forfeit& cause) { out(describe_forfeit(recorded.game, cause, recorded.command)); },
       .find_code = find_code});
}

} // namespace dicegame::formats
