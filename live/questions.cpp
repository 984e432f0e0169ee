// What the actors ask of guests, and the clocks on their answers.
#include "live/room.hpp"

#include <fmt/format.h>

namespace dicegame::live {
namespace {

using actors::guest_reply;

/// A choice is news for the whole table, which sees whom it waits for. A letter is news only for its bot.
void touch_asked(room& here, guest& asked) {
  here.touch(asked.question->choice ? asked.at->changed : asked.changed);
}

void close_question(room& here, guest& asked, guest_reply given) {
  touch_asked(here, asked);
  std::erase_if(asked.letters,
                [&](const actors::letter& each) { return each.number <= asked.question->number; });
  std::exchange(asked.question, std::nullopt)->then(std::move(given));
}

void announce_stand_in(room& here, const guest& absent, bool is_late) {
  const char* const why = is_late ? "has run out of time" : absent.is_gone() ? "has left" : "is away";
  const std::string line = fmt::format("{} {}, so a stand-in moves for them.", absent.name, why);
  absent.at->log.add(here.touch(absent.at->changed), line);
  for (const auto& [player, seated] : absent.at->guests)
    if (const std::shared_ptr<guest> reader = seated.lock(); reader && is_human(reader->kind))
      here.tell(*reader, line);
}

void close_if_over(room& here, guest& asked) {
  const bool is_waited_for = !asked.is_given_up();
  if (!asked.question || (is_waited_for && clock::now() < asked.question->due)) return;
  if (is_waited_for) ++asked.missed_moves;
  if (is_human(asked.kind)) {
    const bool is_first_in_game = asked.at->stand_in_moves[asked.player]++ == 0;
    if (is_waited_for || is_first_in_game) announce_stand_in(here, asked, is_waited_for);
  }
  close_question(here, asked, {is_waited_for ? guest_reply::kind::late : guest_reply::kind::gone});
}

class seated_line final : public actors::guest_line {
public:
  seated_line(std::shared_ptr<room> here, const std::shared_ptr<table>& at, int player)
      : room_(std::move(here)), table_(at), guest_(at->guests.at(player).lock()) {}

  void ask(question asked, std::chrono::microseconds time, std::function<void(guest_reply)> then) override {
    const std::lock_guard lock{room_->mutex};
    if (has_moved_on()) return then({guest_reply::kind::gone});
    open_question& open =
        guest_->question.emplace(open_question{0, {}, clock::now() + time, std::move(then)});
    if (auto* const offered = std::get_if<formats::choice>(&asked)) open.choice = std::move(*offered);
    touch_asked(*room_, *guest_);
    open.number = open.choice ? room_->latest : post(std::get<actors::letter>(std::move(asked)));
    close_if_over(*room_, *guest_);
  }

  void withdraw() override {
    const std::lock_guard lock{room_->mutex};
    if (has_moved_on() || !guest_->question) return;
    touch_asked(*room_, *guest_);
    guest_->question.reset();
  }

  void tell(actors::letter news) override {
    const std::lock_guard lock{room_->mutex};
    if (!has_moved_on() && guest_->letters.size() < limits::unread_letters) post(std::move(news));
  }

private:
  /// After a forfeit, an actor may outlive its match.
  bool has_moved_on() const { return guest_->at != table_; }

  stamp post(actors::letter sent) {
    sent.number = room_->touch(guest_->changed);
    return guest_->letters.emplace_back(std::move(sent)).number;
  }

  std::shared_ptr<room> room_;
  std::shared_ptr<table> table_;
  std::shared_ptr<guest> guest_;
};

} // namespace

std::shared_ptr<actors::guest_line> room::line_to(const std::shared_ptr<room>& shared,
                                                  const std::shared_ptr<table>& at, int player) {
  return std::make_shared<seated_line>(shared, at, player);
}

bool room::take_answer(guest& from, stamp number, guest_reply given) {
  close_if_over(*this, from);
  if (!from.question || from.question->number != number) return false;
  if (from.question->choice && given.option >= from.question->choice->options.size()) return false;
  from.missed_moves = 0;
  close_question(*this, from, std::move(given));
  return true;
}

void room::clear_tables() {
  for (const std::shared_ptr<guest>& each : guests) {
    if (each->question) close_question(*this, *each, {guest_reply::kind::gone}); // of a forfeited match
    each->at = nullptr;
  }
  tables.clear();
  touch(changed);
}

void room::keep_clocks() {
  for (const std::shared_ptr<guest>& each : std::vector{guests}) { // a copy, since one may leave
    close_if_over(*this, *each);
    const bool is_silent = each->is_silent();
    if (std::exchange(each->is_shown_away, is_silent) != is_silent) touch(each->changed);
    // A program that was killed frees its name. A phone may only be asleep.
    if (takes_newcomers() && each->kind != guest_kind::browser && each->is == presence::seated && is_silent)
      set_presence(*each, presence::left);
  }
}

} // namespace dicegame::live
