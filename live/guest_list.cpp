// Who is in the room, and in which seat.
#include "live/room.hpp"

#include "base/text.hpp"
#include "config/toml/key_reader.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

namespace dicegame::live {
namespace {

std::string checked_name(const std::string& typed) {
  std::string name{trimmed(typed)};
  const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  if (printable(name) != name) throw bad_input{"that name has a control character; remove it"};
  if (display_width(trimmed(folded_case(name))) == 0) throw bad_input{"a guest needs a name; type one"};
  if (std::cmp_greater(std::ranges::count_if(name, starts_character), limits::guest_name_length))
    throw bad_input{fmt::format("a name has {} characters at most; shorten it", limits::guest_name_length)};
  return name;
}

bool looks_like(const std::string& folded, const std::string& name) {
  return config::same_key(folded, folded_case(name));
}

/// "Player 2", in any spelling.
bool is_default_name(const std::string& name) {
  constexpr std::string_view stem = "player-";
  const std::string word = keyword(folded_case(name));
  return word.starts_with(stem) && parse_count(word.substr(stem.size())).has_value();
}

std::vector<std::string> expected_in(const room& here) {
  std::vector<std::string> names;
  for (const std::shared_ptr<guest>& each : here.guests)
    if (each->is == presence::expected) names.push_back(each->name);
  return names;
}

void require_free_seat(const room& here, const std::string& name, bool is_name_taken) {
  if (const std::vector<std::string> expected = expected_in(here);
      !here.takes_newcomers() && !expected.empty())
    throw bad_input{
        fmt::format("the games have begun, and only {} may still come back; type the name that you had",
                    listed(expected))};
  if (!here.takes_newcomers())
    throw bad_input{
        "the games have begun, so no one else can join; if you had a seat, the host can let you back in"};
  if (is_name_taken)
    throw bad_input{fmt::format("someone here is called {} already; choose another name", in_quotes(name))};
  // Their numbers are not known until the start, since empty seats are not counted.
  if (is_default_name(name) && std::ranges::any_of(here.invited.own_players, is_default_name))
    throw bad_input{
        fmt::format("names like {} are for the host's own players; choose another name", in_quotes(name))};
  if (here.guests.size() == here.invited.seats.size()) throw bad_input{"every seat is taken; ask the host"};
}

/// The matches were planned for each guest's kind.
void require_same_kind(const guest& known, guest_kind kind) {
  if (kind != known.kind && !(is_human(kind) && is_human(known.kind)))
    throw bad_input{fmt::format("{} began as another kind of player; join as you did before", known.name)};
}

} // namespace

guest& room::admit(const std::string& typed_name, guest_kind kind, std::string_view earlier_token) {
  const std::string name = checked_name(typed_name);
  if (is_human(kind) && !invited.why_no_humans.empty()) throw bad_input{invited.why_no_humans};
  const auto is_alike = std::bind_front(looks_like, folded_case(name));
  const auto namesake = std::ranges::find_if(guests, is_alike, &guest::name);
  std::shared_ptr<guest> known = namesake != guests.end() ? *namesake : nullptr;
  const bool is_back =
      known && (known->is == presence::expected ||
                (known->is != presence::removed && is_same_secret(earlier_token, known->token)));
  if (!is_back) {
    require_free_seat(*this, name, known || std::ranges::any_of(invited.own_players, is_alike));
    known = guests.emplace_back(std::make_shared<guest>(guest{.name = name}));
  }
  if (!takes_newcomers()) require_same_kind(*known, kind);

  known->token = new_token(); // which puts out whoever held the seat
  known->kind = kind;
  known->last_heard = clock::now();
  known->missed_moves = 0;
  set_presence(*known, presence::seated);
  return *known;
}

std::shared_ptr<guest> room::guest_named(std::string_view name) const {
  const auto found =
      std::ranges::find_if(guests, [&](const auto& each) { return config::same_key(each->name, name); });
  return found != guests.end() ? *found : nullptr;
}

void room::hear_from(guest& sender) {
  sender.last_heard = clock::now();
  if (sender.is == presence::expected) set_presence(sender, presence::seated);
}

void room::set_presence(guest& whose, presence next) {
  whose.is = next;
  problem.clear();
  touch(changed);
  if (takes_newcomers()) std::erase_if(guests, std::mem_fn(&guest::is_gone));
}

void room::return_to_lobby() {
  clear_tables();
  for (const std::shared_ptr<guest>& each : guests) {
    if (!each->is_here()) each->is = presence::left;
    each->wants_rematch = false;
    each->missed_moves = 0;
  }
  const bool are_all_here = std::erase_if(guests, std::mem_fn(&guest::is_gone)) == 0;
  scores = {};
  enter_phase(phase::lobby);
  is_start_ordered = are_all_here;
}

bool room::awaits_no_one() const {
  return (is_resuming || guests.size() == invited.seats.size()) && expected_in(*this).empty();
}

// A tournament's dice follow from the order of its players, so there the order of joining must not matter.
std::vector<std::string> room::names_by_seat(bool is_tournament) const {
  std::vector<std::string> names(invited.seats.size());
  std::vector<std::string> others;
  for (const std::shared_ptr<guest>& each : guests) {
    const auto own = std::ranges::find_if(invited.seats, std::bind_front(config::same_key, each->name));
    if (own != invited.seats.end())
      names[own - invited.seats.begin()] = each->name;
    else
      others.push_back(each->name);
  }
  if (is_tournament) std::ranges::sort(others);
  for (const std::string& name : others) *std::ranges::find(names, "") = name;
  return names;
}

} // namespace dicegame::live
