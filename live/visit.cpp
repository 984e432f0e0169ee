#include "live/visit.hpp"

#include "base/fingerprint.hpp"
#include "base/text.hpp"
#include "system/user_cache.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

#include <thread>

namespace dicegame::live {
namespace {

using formats::field;

constexpr std::size_t any_number = limits::response_bytes;

open_choice read_choice(const field& offered) {
  open_choice asked{.number = offered["number"].whole<std::uint64_t>(),
                    .time_left = std::chrono::milliseconds{offered["ms"].whole<std::int64_t>()}};
  for (const field& each : offered["options"].items(1, any_number))
    asked.moves.push_back(each["name"].text());
  if (const auto prompts = offered.find("prompts")) {
    const std::vector<field> texts = prompts->items(3, 3);
    asked.prompt = {printable_lines(texts[0].text()), printable_lines(texts[1].text()),
                    printable_lines(texts[2].text())};
  }
  return asked;
}

std::string standings_text(const field& scores) {
  std::string text = "\n";
  for (const field& row : scores["rows"].items(0, any_number)) {
    const int rank = row["rank"].whole<int>();
    text += fmt::format("{:>4}  {:>8}  {}{}\n", rank > 0 ? std::to_string(rank) : "", row["figure"].text(),
                        row["name"].text(), row["forfeits"].whole<int>() > 0 ? " (forfeited)" : "");
  }
  for (const char* key : {"verdict", "remark"})
    if (!scores[key].text().empty()) text += scores[key].text() + '\n';
  return text;
}

/// Empty unless it is a tournament.
std::string own_standing(const field& scores, const std::string& name) {
  const std::vector<field> rows = scores["rows"].items(0, any_number);
  for (const field& row : rows)
    if (row["name"].text() == name && row["rank"].whole<int>() > 0)
      return fmt::format("So far you are number {} of {}.\n", row["rank"].whole<int>(), rows.size());
  return "";
}

} // namespace

visit::visit(const host_address& where, const std::string& name, guest_kind kind, screen out)
    : where_(where), out_(std::move(out)) {
  const std::string memory =
      "seat-" + to_hex(fingerprint_of(where.origin + '/' + keyword(where.code) + '/' + keyword(name)));
  const host_link::query who{{"name", name}, {"kind", name_of(kind)}};
  const field seat = field::parse(host_link{where, where.code}.post("join", who, read_from_cache(memory)));
  name_ = seat["name"].text();
  token_ = printable(seat["token"].text());
  write_to_cache(memory, token_);
  answering_ = std::make_unique<host_link>(where_, token_, [] {});
}

void visit::follow(std::function<void(actors::letter)> on_letter, std::function<void()> on_news) {
  std::thread{[this, alive = shared_from_this(), on_letter = std::move(on_letter),
               on_news = std::move(on_news)] {
    try {
      host_link link{where_, token_, [this] { out_.warn("the host does not answer; trying again"); }};
      for (; !now().is_over; on_news())
        read_view(link.get("view", {{"after", std::to_string(seen_)}}), on_letter);
    } catch (const std::exception& problem) {
      {
        const std::lock_guard lock{mutex_};
        now_ = {.is_over = true, .failure = std::make_exception_ptr(run_failure{problem.what()})};
      }
      on_news();
    }
  }}.detach();
}

void visit::read_view(std::string_view view, const std::function<void(actors::letter)>& on_letter) {
  const field news = field::parse(formats::take_line(view));
  seen_ = news["stamp"].whole<std::uint64_t>();
  for (const field& line : news["lines"].items(0, any_number)) out_.show(printable_lines(line.text()) + '\n');
  if (const auto room = news.find("room")) show_room(*room);
  if (on_letter) {
    auto letters = actors::wire::unpack<std::vector<actors::letter>>({view.begin(), view.end()});
    if (!letters) throw run_failure{"the host sent something that the protocol does not allow"};
    for (actors::letter& each : *letters) on_letter(std::move(each));
  }
  if (is_cut_short_) throw run_failure{"the host stopped before the end; if it starts again, join again"};
  const auto offered = news.find("choice");
  const std::lock_guard lock{mutex_};
  now_ = {.choice = offered ? std::optional{read_choice(*offered)} : std::nullopt,
          .is_idle = phase_ == "playing" && news["is_idle"].flag(),
          .may_play_again = phase_ == "ended" && offers_rematch_ && !news["wants_rematch"].flag(),
          .is_over = phase_ == "closed",
          .forfeits = news["forfeits"].whole<std::uint64_t>()};
}

void visit::show_room(const field& room) {
  const std::string before = std::exchange(phase_, room["phase"].text());
  offers_rematch_ = room["offers_rematch"].flag();
  std::string text;
  if (before.empty()) text = fmt::format("{}: you have joined as {}.\n", room["rules"].text(), name_);
  if (phase_ == "lobby" && before != phase_) text += "Waiting for the start.\n";
  if (const int round = room["round"].whole<int>();
      std::exchange(round_, round) != round && phase_ == "playing")
    text += own_standing(room["standings"], name_);
  is_cut_short_ = room["standings"]["is_cut_short"].flag();
  // A table may close before its guest has heard that it ended.
  if ((phase_ == "ended" || phase_ == "closed") && before != "ended" && !is_cut_short_)
    text += standings_text(room["standings"]);
  out_.show(printable_lines(text));
}

visit::situation visit::now() const {
  const std::lock_guard lock{mutex_};
  return now_;
}

bool visit::choose(std::uint64_t number, std::size_t option) {
  const host_link::query move{{"number", std::to_string(number)}, {"option", std::to_string(option)}};
  return field::parse(answering_->post("answer", move))["counts"].flag();
}

void visit::answer(std::uint64_t number, const actors::wire::frame& bytes) {
  answering_->post("answer", {{"number", std::to_string(number)}}, {bytes.begin(), bytes.end()});
}

void visit::come_back() {
  answering_->post("back");
  const std::lock_guard lock{mutex_};
  now_.is_idle = false;
}

void visit::ask_to_play_again() {
  answering_->post("again");
  const std::lock_guard lock{mutex_};
  now_.may_play_again = false;
}

void visit::leave() const try {
  host_link{where_, token_}.post("leave");
} catch (const std::exception& problem) {
  out_.warn(std::string{"the host was not told that you left: "} + problem.what());
}

} // namespace dicegame::live
