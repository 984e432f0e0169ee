#include "config/scenario.hpp"
#include "live/routes.hpp"
#include "tests/fuzz/readers.hpp"

#include <nlohmann/json.hpp>

namespace dicegame::fuzz {
namespace {

constexpr int seats_in_room = 3;

const std::shared_ptr<const match>& hog_for_room() {
  static const auto hog = [] {
    catalogue known;
    const config::source table = config::game_among("hog", std::vector<std::string>(seats_in_room, "random"));
    return std::make_shared<const match>(config::read(table, known, {}).plan_with(1).match_at(0));
  }();
  return hog;
}

/// A real room behind the real routes. It does by itself what the host's thread and the guests' actors do.
class scripted_host {
public:
  /// False if the request is refused.
  bool follow(const std::string& line) {
    if (line == "play") {
      start_game();
    } else if (line == "end") {
      here_->clear_tables();
      here_->enter_phase(live::phase::ended);
    } else if (line == "lobby") {
      here_->return_to_lobby();
    } else if (const std::vector<std::string> words = split(line, ' '); words.size() >= 3) {
      return serve(request_in(words));
    }
    here_->keep_clocks();
    return true;
  }

private:
  /// "WHO METHOD PATH KEY=VALUE... BODY". A guest's number stands for its token, and `open` for its question.
  http::request request_in(const std::vector<std::string>& words) const {
    http::request asked{.method = words[1], .path = words[2], .bearer = secret_for(words[0])};
    const live::guest* const sender = guest_numbered(words[0]);
    for (const std::string& word : std::span{words}.subspan(3)) {
      if (word == "number=open" && sender != nullptr && sender->question)
        asked.query["number"] = std::to_string(sender->question->number);
      else if (const std::size_t equals = word.find('='); equals != std::string::npos)
        asked.query[word.substr(0, equals)] = word.substr(equals + 1);
      else
        asked.body = secret_for(word);
    }
    return asked;
  }

  const live::guest* guest_numbered(const std::string& word) const {
    const std::size_t number = parse_count(word).value_or(SIZE_MAX);
    return number < here_->guests.size() ? here_->guests[number].get() : nullptr;
  }

  std::string secret_for(const std::string& word) const {
    if (const live::guest* const meant = guest_numbered(word)) return meant->token;
    return word == "host" ? here_->invited.host_key : word;
  }

  bool serve(const http::request& asked) {
    const http::reply reply = route_(asked);
    const auto* const waiting = std::get_if<http::later>(&reply);
    const std::optional<http::response> given = waiting ? (*waiting)(true) : std::get<http::response>(reply);
    require(given.has_value(), "a request that is overdue is answered");
    if (given->body == live::live_page) return true;

    const std::string_view body = given->body;
    require(nlohmann::json::accept(body.substr(0, body.find('\n'))), "a response starts with a line of JSON");
    const auto tells = [&](const std::string& secret) { return body.find(secret) != std::string::npos; };
    require(!tells(here_->invited.host_key), "no one is told the host's key");
    require(here_->guests.size() <= seats_in_room, "no more guests join than there are seats");
    for (const std::shared_ptr<live::guest>& each : here_->guests) {
      require(!tells(each->token) || asked.path.ends_with("/join"), "a token is told only at joining");
      require(here_->guest_named(each->name) == each, "no two guests have one name");
      require_printable(each->name);
    }
    return given->status == 200;
  }

  void start_game() {
    if (here_->now != live::phase::lobby) return;
    here_->enter_phase(live::phase::playing);
    const auto at = here_->tables.emplace_back(std::make_shared<live::table>(live::table{hog_for_room()}));
    at->boards.emplace(no_seat, live::board_view{*at->game, 0});
    at->stand_in_moves.resize(seats_in_room);
    for (int player = 0; player < std::ssize(here_->guests); ++player) {
      const std::shared_ptr<live::guest>& seated = here_->guests[player];
      seated->at = at;
      seated->player = player;
      at->guests[player] = seated;
      put_question(*live::room::line_to(here_, at, player), is_human(seated->kind));
    }
  }

  static void put_question(actors::guest_line& line, bool is_for_human) {
    using question = actors::guest_line::question;
    const auto check = [is_for_human, answers = 0](const actors::guest_reply& given) mutable {
      require(++answers == 1, "a question is answered once");
      require(!is_for_human || given.option < 2, "a human's answer is one of the options");
    };
    line.ask(is_for_human ? question{formats::choice{{{"1"}, {"2"}}}}
                          : question{actors::letter{actors::letter::kind::question}},
             std::chrono::hours{1}, check);
  }

  std::shared_ptr<live::room> here_ =
      std::make_shared<live::room>(live::invitation{.code = "CODE",
                                                    .host_key = live::new_token(),
                                                    .seats = std::vector<std::string>(seats_in_room),
                                                    .seats_at_table = seats_in_room});
  std::function<http::reply(const http::request&)> route_ = live::routes_of(here_);
};

} // namespace

bool read_requests(const std::string& lines) {
  scripted_host host;
  bool are_all_served = true;
  for (const std::string& line : split(lines, '\n')) are_all_served &= host.follow(line);
  return are_all_served;
}

} // namespace dicegame::fuzz
