// Pig's referee in a study: it asks every player about a batch of games, and rolls for those who say roll.
#include "actors/pig/referee.hpp"

#include "actors/games.hpp"
#include "actors/pig/policies.hpp"

namespace dicegame::actors {

void pig_referee::prepare() {
  if (!game().has(is_solved)) return seat_players();
  in_background([this, table = table()] {
    std::vector<std::shared_ptr<const pig::move_table>> solved(table->game->players.size());
    for (int number = 0; number < std::ssize(solved); ++number)
      if (const seat_setup seat = seat_at(table, number); is_solved(seat.plays()))
        solved[number] = move_table_of(seat);
    return [this, solved] { seat_players([&](seat_setup& seat) { seat.solved = solved[seat.player]; }); };
  });
}

void pig_referee::start(game_range range) {
  if (!games_) {
    pig::batch::setup setup{seats(), game().order, game().seed, table()->lanes, 0, anyone_hears_endings()};
    for (std::size_t i = 0; i < seats(); ++i)
      setup.humans |= game().players[i].plays->is_human() ? 1U << i : 0;
    games_.emplace(rules_, setup);
  }
  games_->start(range);
}

namespace {

class pig_by_batch final : public pig_referee {
public:
  using pig_referee::pig_referee;

private:
  struct answer_sheet {
    bool is_owed = false;
    lane_list lanes; // of a player that is shown only its own moves
    column<pig::move> moves;
  };

  caf::message_handler answers() override {
    return {[this](msg::pig_moves& answer) { on_moves(answer); }};
  }

  void play(game_range range) override {
    start(range);
    go_on();
  }

  void go_on() {
    for (; !games().done(); step()) {
      for (std::size_t number = 0; number < seats(); ++number) ask(number);
      if (owed_ > 0) return;
    }
    report({games().take_tally()});
  }

  void ask(std::size_t number) {
    answer_sheet& sheet = sheets_[number];
    std::shared_ptr<const pig::positions> shown = games().games();
    if (!wishes(number).all_lanes) {
      sheet.moves.resize(padded(shown->size), pig::move::roll);
      sheet.lanes = shown->asking(number);
      if (sheet.lanes.empty()) return;
      shown = std::make_shared<pig::positions>(shown->only(sheet.lanes));
    }
    sheet.is_owed = true;
    ++owed_;
    tell(number, msg::pig_ask{std::move(shown)});
  }

  void on_moves(msg::pig_moves& answer) {
    answer_sheet& sheet = sheets_[answer.player];
    const bool all_lanes = wishes(answer.player).all_lanes;
    const std::size_t asked = all_lanes ? games().games()->size : sheet.lanes.size();
    require(std::exchange(sheet.is_owed, false) && answer.moves.size() == padded(asked), answer.player,
            "answered for the wrong number of games");
    if (all_lanes)
      sheet.moves = std::move(answer.moves);
    else
      for (std::size_t i = 0; i < asked; ++i) sheet.moves[sheet.lanes[i]] = answer.moves[i];
    if (--owed_ > 0) return;
    step();
    go_on();
  }

  void step() {
    std::array<const pig::move*, limits::pig_players> moves{};
    for (std::size_t number = 0; number < seats(); ++number) moves[number] = sheets_[number].moves.data();
    games().step(std::span{moves}.first(seats()));
    announce(games().take_endings());
  }

  std::vector<answer_sheet> sheets_{seats()};
  std::size_t owed_ = 0;
};

} // namespace

caf::actor spawn_referee(const pig::rules& rules, std::shared_ptr<const table_setup> table,
                         const caf::actor& owner) {
  engine& host = table->host;
  if (table->watching != nullptr) return spawn_pig_narrator(rules, std::move(table), owner);
  return spawn_on<pig_by_batch>(host, rules, std::move(table), owner);
}

std::size_t usual_lanes(const pig::rules& rules, const match& game, std::optional<std::size_t> wanted) {
  constexpr std::size_t fastest = 65'536;
  const std::size_t seats = game.players.size();
  const std::size_t by_memory = limits::table_bytes / pig::batch::bytes_per_lane(seats);
  const std::size_t by_time = limits::steps_in_batch / (seats * rules.goal);
  return std::min({wanted.value_or(fastest), by_memory, by_time});
}

} // namespace dicegame::actors
