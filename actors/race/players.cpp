// The race's players: each receives the target, throws its own die, and sends its throws to the referee.
#include "actors/games.hpp"
#include "actors/programs/speaking.hpp"
#include "actors/race/racer.hpp"
#include "actors/runtime/custom_code.hpp"

#include <deque>

namespace dicegame::actors {
namespace {

class racer : public throwing<player_actor> {
public:
  racer(caf::actor_config& config, const race::rules& rules, seat_setup seat)
      : throwing(config, std::move(seat)), sides_(rules.sides) {}

protected:
  virtual void pick_up_die() = 0;
  virtual int throw_die() = 0;
  virtual column<std::uint32_t> count_throws(const race::targets& games) = 0;

  int sides() const { return sides_; }

private:
  caf::message_handler questions() final {
    return {[this](const msg::race_target& next) {
              aim_at(next);
              pick_up_die();
              throw_once();
            },
            [this](msg::race_throw_again) { throw_once(); },
            [this](const msg::race_targets& batch) {
              answer(msg::race_scores{number(), count_throws(*batch.games)});
            }};
  }

  void throw_once() {
    const int face = throw_die();
    send_throw(face, [this, missed = face != target().face] {
      if (missed) send(handle(), msg::race_throw_again{});
    });
  }

  int sides_;
};

/// A fair or loaded die.
class die_racer final : public racer {
public:
  die_racer(caf::actor_config& config, const race::rules& rules, const seat_setup& seat)
      : racer(config, rules, seat), die_(rules.sides, seat.plays().weights) {}

private:
  void pick_up_die() override { dice_ = {seat().key, target().game}; }
  int throw_die() override { return die_.roll(dice_); }
  column<std::uint32_t> count_throws(const race::targets& games) override {
    return die_.count_throws(seat().key, games);
  }

  race::die die_;
  dice dice_{0, 0};
};

/// A C++ strategy's own way to throw.
class strategy_racer final : public racer {
public:
  using racer::racer;

private:
  void on_begin() override {
    strategy_ = code_.make<detail::race_throw_loop>();
    ready({});
  }

  void pick_up_die() override { start(target().game, target().face); }

  int throw_die() override {
    int face = 0;
    run(1, [&](std::size_t, std::size_t) { face = throw_up_to(attempt_.throws + 1); });
    return face;
  }

  column<std::uint32_t> count_throws(const race::targets& games) override {
    column<std::uint32_t> throws(games.faces.size(), 1);
    run(games.size, [&](std::size_t first, std::size_t count) {
      for (std::size_t lane = first; lane < first + count; ++lane) {
        start(games.first_game + lane, games.faces[lane]);
        throw_up_to(checked_.most());
        throws[lane] = checked_.count;
      }
    });
    return throws;
  }

  void start(std::uint64_t game, int target) {
    attempt_ = {target, sides(), 0, {seat().key, game}};
    checked_ = {game, target, sides()};
  }

  int throw_up_to(std::int64_t most) {
    const int face = strategy_(attempt_, most);
    checked_.note(face, attempt_.throws);
    return face;
  }

  void run(std::size_t games, auto work) {
    code_.in_pieces(games, work, [this] { return checked_.question(); });
  }

  custom_code code_{seat()};
  detail::race_throw_loop strategy_;
  race::attempt attempt_{0, 0, 0, {0, 0}};
  checked_throws checked_{};
};

/// A program behind the line protocol.
class program_racer final : public speaking<racer> {
public:
  using speaking::speaking;

private:
  void pick_up_die() override { ask({{target().game, target().face, sides()}}, &faces_); }

  int throw_die() override {
    const int face = faces_.front();
    faces_.pop_front();
    return face;
  }

  column<std::uint32_t> count_throws(const race::targets& games) override {
    std::vector<checked_throws> open;
    for (std::size_t i = 0; i < games.size; ++i)
      open.push_back({games.first_game + i, games.faces[i], sides()});
    column<std::uint32_t> throws(games.faces.size(), 1);
    std::ranges::transform(ask(std::move(open), nullptr), throws.begin(), &checked_throws::count);
    return throws;
  }

  std::vector<checked_throws> ask(std::vector<checked_throws> games, std::deque<int>* faces) {
    formats::face_reader reader;
    program().ask({games.size(), [&](std::size_t index, std::string& out) { out += games[index].question(); },
                   [&](std::size_t index, std::string_view part, bool ends_line) {
                     reader.take(part, ends_line, [&](int face) {
                       games[index].note(face);
                       if (faces != nullptr) faces->push_back(face);
                     });
                     if (ends_line) games[index].require_hit();
                   }});
    return games;
  }

  std::deque<int> faces_;
};

} // namespace

caf::actor spawn_player(const race::rules& rules, const seat_setup& seat) {
  engine& host = seat.table->host;
  const contender& plays = seat.plays();
  if (plays.command) return spawn_with_own_thread<program_racer>(host, rules, seat);
  if (plays.is(detail::form::actor)) return spawn_custom_racer(rules, seat);
  if (plays.is(detail::form::race_throws)) return spawn_on<strategy_racer>(host, rules, seat);
  return spawn_on<die_racer>(host, rules, seat);
}

} // namespace dicegame::actors
