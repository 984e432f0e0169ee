#include "base/text.hpp"
#include "formats/each_game.hpp"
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
  game.rules = read_game(header);
  std::visit([&](auto& rules) { read_from_header(header, rules, recorded); }, game.rules);
  return recorded;
}

traced_message read_message(const field& line, std::size_t seats) {
  const auto actor = [&](const char* key) {
    const auto number = line.find(key);
    return number ? number->index(seats) : traced_message::referee;
  };
  traced_message read{.from = actor("from"),
                      .to = actor("to"),
                      .text = line["text"].text(),
                      .hit = line.flag_at("hit"),
                      .from_helper = line.text_at("from_helper"),
                      .to_helper = line.text_at("to_helper")};
  if (const auto time = line.find("microseconds"))
    read.time = std::chrono::microseconds{time->whole<std::int64_t>()};
  if (const auto kind = line.find("kind"))
    read.what = kind->one_of<traced_message::kind>(traced_message::kind_names, "a kind of message");
  return read;
}

forfeit read_forfeit(const field& line, std::size_t seats) {
  return {line["player"].index(seats), line["cause"].text(), line.text_at("question"),
          line.text_at("stderr")};
}

replayed read_events(numbered_lines& lines, const match& game, const event_check& check,
                     const record_listener& listener) {
  const std::size_t seats = game.players.size();
  std::optional<replayed> ending;
  while (const auto text = lines.next()) {
    const field line = field::parse(*text);
    const std::string kind = line["event"].text();
    if (kind == "message") {
      listener.on_message(read_message(line, seats));
    } else if (kind == "forfeit" && ending != replayed::forfeit) {
      listener.on_forfeit(read_forfeit(line, seats));
      ending = replayed::forfeit;
    } else if (ending) {
      throw bad_input{"the game is over, but the record goes on; it has been edited or damaged"};
    } else {
      game_event event = std::visit(
          [&](const auto& rules) { return game_event{read_event(line, rules, seats)}; }, game.rules);
      check(event);
      ending = std::visit([](const auto& of_its_game) { return ending_of(of_its_game); }, event);
      listener.on_event(event);
    }
  }
  if (!ending) throw bad_input{"the record ends here, before the game does; it has been cut off"};
  return *ending;
}

} // namespace

replayed read_record(std::string_view record, const std::string& file_name, const record_checker& checker,
                     const record_listener& listener) {
  numbered_lines lines{record};
  try {
    const std::string_view first_line = lines.next().value_or("");
    // A result is JSON on many lines, and deserves to be told apart from a damaged record.
    const std::optional<field> header = field::try_parse(first_line == "{" ? record : first_line);
    require_format(header, record_format);
    recorded_game recorded = read_header(*header);
    const event_check check = checker(recorded);
    listener.on_header(recorded);
    return read_events(lines, recorded.game, check, listener);
  } catch (const bad_input& error) {
    throw bad_input{fmt::format("{}:{}: {}", printable(file_name), lines.number(), error.what())};
  }
}

replayed replay(std::string_view record, const std::string& file_name, const record_checker& checker,
                const sink& out) {
  recorded_game recorded;
  narrator voice;
  const auto on_header = [&](const recorded_game& header) {
    recorded = header;
    voice = {header.game.rules, header.game.names()};
  };
  return read_record(
      record, file_name, checker,
      {.on_header = on_header,
       .on_event = [&](const game_event& event) { out(voice.tell(event)); },
       .on_message = [](const traced_message& /*message*/) {},
       .on_forfeit =
           [&](const forfeit& cause) { out(describe_forfeit(recorded.game, cause, recorded.command)); }});
}

} // namespace dicegame::formats
