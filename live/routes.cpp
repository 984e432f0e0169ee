// Any GET outside api/ is the page. Under api/, the Authorization header holds the code, a guest's token or
// the host's key:
//
//   with the code    GET table, POST join?name&kind (whose body is the token of a guest who comes back)
//   with a token     GET view?after, POST answer?number&option, POST back, POST again, POST leave
//   with the key     GET view?after&table, POST start, POST remove?name, POST expect?name, POST close
#include "live/routes.hpp"

#include "base/text.hpp"
#include "live/views.hpp"

#include <dicegame/error.hpp>

namespace dicegame::live {
namespace {

http::response refusal(unsigned status, std::string_view why) {
  return {status, json_object{}.add("error", why).line()};
}

const http::response done{200, "{}\n"};
const http::response too_fast = refusal(429, "too many requests; wait a moment");
const http::response no_seat_here =
    refusal(401, "you have no seat here, or have taken it from somewhere else");
const http::response no_such_request = refusal(404, "there is no such request");

http::response shut_out(const guest& gone) {
  return refusal(401, gone.is == presence::left ? "you have left the table" : "the host has removed you");
}

struct api_call {
  std::string text_of(const char* key) const { return query.contains(key) ? query.at(key) : ""; }
  std::optional<std::uint64_t> number_of(const char* key) const { return parse_count(text_of(key)); }

  std::string action; // "GET view"
  const std::map<std::string, std::string>& query;
  const std::string& body;
};

class router {
public:
  explicit router(std::shared_ptr<room> here) : room_(std::move(here)) {}

  http::reply route(const http::request& asked) {
    const std::lock_guard lock{room_->mutex};
    constexpr std::string_view api = "/api/";
    const std::size_t at = asked.path.rfind(api); // so that a proxy may keep its prefix
    const api_call call{at == std::string::npos ? ""
                                                : asked.method + ' ' + asked.path.substr(at + api.size()),
                        asked.query, asked.body};
    if (is_same_secret(asked.bearer, room_->invited.host_key)) return for_host(call);
    for (const std::shared_ptr<guest>& each : room_->guests)
      if (is_same_secret(asked.bearer, each->token)) return for_guest(each, call);

    stranger& from = strangers_[std::hash<std::string>{}(asked.client) % strangers_.size()];
    if (from.requests.is_used_up()) return too_fast;
    from.requests.charge();
    if (call.action.empty())
      return asked.method == "GET" ? http::response{200, live_page, "text/html; charset=utf-8"}
                                   : no_such_request;
    if (call.action != "GET table" && call.action != "POST join") return no_seat_here;
    // Until the wait is over even the right code is refused, or else a guess would cost nothing.
    if (from.guesses.is_used_up()) return too_fast;
    if (is_same_secret(keyword(asked.bearer), keyword(room_->invited.code))) return for_newcomer(call);
    from.guesses.charge();
    return refusal(403, "that is not the code of this table; ask the host for it");
  }

private:
  /// The limits on a client with no seat. Addresses share a few of these, so a crowd takes no memory.
  struct stranger {
    rate_limit requests{limits::stranger_requests};
    rate_limit guesses{limits::wrong_codes};
  };

  http::response for_newcomer(const api_call& call) try {
    if (call.action == "GET table") return {200, invitation_json(*room_).line()};
    const std::optional<guest_kind> kind = guest_kind_named(call.text_of("kind"));
    if (!kind) return no_such_request;
    const guest& admitted = room_->admit(call.text_of("name"), *kind, call.body);
    return {200, json_object{}.add("name", admitted.name).add("token", admitted.token).line()};
  } catch (const bad_input& reason) {
    return refusal(409, reason.what());
  }

  http::reply for_guest(const std::shared_ptr<guest>& from, const api_call& call) {
    if (from->requests.is_used_up()) return too_fast;
    from->requests.charge();
    if (from->is_gone()) return shut_out(*from);
    room_->hear_from(*from);
    if (call.action == "GET view") return view_for(from, seen_in(call));
    if (call.action == "POST answer") return take_answer(*from, call);
    if (call.action == "POST leave") {
      room_->set_presence(*from, presence::left);
    } else if (call.action == "POST back") {
      from->missed_moves = 0;
      room_->touch(from->changed);
    } else if (call.action == "POST again") {
      from->wants_rematch = room_->now == phase::ended;
      room_->touch(from->changed);
    } else {
      return no_such_request;
    }
    return done;
  }

  http::response take_answer(guest& from, const api_call& call) {
    const actors::guest_reply given{.option = call.number_of("option").value_or(SIZE_MAX),
                                    .bytes = {call.body.begin(), call.body.end()}};
    const bool counts = room_->take_answer(from, call.number_of("number").value_or(0), given);
    if (counts) from.requests.refund();
    return {200, json_object{}.add("counts", counts).line()};
  }

  http::reply view_for(const std::shared_ptr<guest>& reader, stamp seen) {
    // The open question stays, for a `join` that is started again.
    const stamp open = reader->question ? reader->question->number : 0;
    std::erase_if(reader->letters,
                  [&](const actors::letter& each) { return each.number <= seen && each.number != open; });
    return when_there_is_news([here = room_, reader, token = reader->token,
                               seen](bool is_overdue) -> std::optional<http::response> {
      if (reader->is_gone()) return shut_out(*reader);
      if (reader->token != token) return no_seat_here;
      const stamp news = last_news_for(*here, *reader);
      if (news <= seen && !is_overdue) return std::nullopt;
      if (std::exchange(reader->served, here->latest) < news) reader->requests.refund();
      return http::response{200, view_of(*here, *reader, seen),
                            is_human(reader->kind) ? "application/json" : "application/octet-stream"};
    });
  }

  http::reply for_host(const api_call& call) {
    if (call.action == "GET view")
      return when_there_is_news([here = room_, seen = seen_in(call), watched = call.number_of("table")](
                                    bool is_overdue) -> std::optional<http::response> {
        if (here->latest <= seen && !is_overdue) return std::nullopt;
        here->served_to_host = here->latest;
        return http::response{200, view_of_host(*here, watched)};
      });
    if (call.action == "POST start") {
      room_->is_start_ordered = room_->now != phase::playing;
    } else if (call.action == "POST close") {
      room_->is_close_ordered = room_->now != phase::playing;
    } else if (call.action == "POST remove" || call.action == "POST expect") {
      if (const std::shared_ptr<guest> meant = room_->guest_named(call.text_of("name")))
        room_->set_presence(*meant, call.action == "POST remove" ? presence::removed : presence::expected);
    } else {
      return no_such_request;
    }
    return done;
  }

  /// A stamp from the future is of another host.
  stamp seen_in(const api_call& call) const {
    const stamp seen = call.number_of("after").value_or(0);
    return seen <= room_->latest ? seen : 0;
  }

  /// `look` needs the room's lock, which the caller holds.
  http::reply when_there_is_news(const http::later& look) const {
    if (std::optional<http::response> now = look(false)) return *now;
    return [here = room_, look](bool is_overdue) {
      const std::lock_guard lock{here->mutex};
      return look(is_overdue);
    };
  }

  std::shared_ptr<room> room_;
  std::array<stranger, 256> strangers_;
};

} // namespace

std::function<http::reply(const http::request&)> routes_of(std::shared_ptr<room> here) {
  return std::bind_front(&router::route, std::make_shared<router>(std::move(here)));
}

} // namespace dicegame::live
