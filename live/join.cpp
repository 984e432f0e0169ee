#include "live/join.hpp"

#include "actors/guests/relay.hpp"
#include "actors/range_owner.hpp"
#include "base/text.hpp"
#include "formats/results.hpp"
#include "live/terminal_seat.hpp"
#include "runs/trials.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

#include <thread>

namespace dicegame::live {
namespace {

formats::field invitation_at(const host_address& where) {
  formats::field offered = formats::field::parse(host_link{where, where.code}.get("table"));
  if (const std::string version = offered["version"].text(); version != DICEGAME_VERSION)
    throw bad_input{
        fmt::format("the host runs dicegame {}, and this is {}; install the same, or use a browser",
                    printable(version), DICEGAME_VERSION)};
  return offered;
}

joined ending_of(const visit::situation& last) {
  if (last.failure) std::rethrow_exception(last.failure);
  return last.forfeits > 0 ? joined::with_forfeits : joined::to_the_end;
}

guest_kind kind_of(const config::seat& own) {
  const player_settings& plays = *own.plays;
  if (std::holds_alternative<race::rules>(own.rules) &&
      plays.strategy != facts_of(own.rules).default_strategy)
    throw bad_input{"in the race a guest only says when to throw, and the host's die shows the face; "
                    "join as a human, or as `fair`"};
  if (plays.takes_one_game_at_a_time) return guest_kind::serial_bot;
  return plays.may_keep_state() ? guest_kind::bot : guest_kind::pure_bot;
}

/// So that the bot builds and solves while no one waits. Throws bad_input if it fails. False if interrupted.
bool rehearse(const actors::node_context& seats, const config::seat& own, std::size_t table_size,
              const catalogue& strategies) {
  match game{.rules = own.rules, .players = std::vector(table_size, player{"An opponent"})};
  game.players.front() = {"", own.plays};
  const auto failure = std::make_shared<std::optional<forfeit>>();
  const actors::shared_table table =
      actors::share({.host = seats.host,
                     .cached = seats.cached,
                     .game = runs::among_random_players(std::move(game), 0, strategies),
                     .alarm = {[failure](std::uint64_t /*match*/, const forfeit& why) { *failure = why; }}});
  try {
    const actors::engine::ending end = seats.host.supervise_work([table] {
      actors::blocking_owner referee{table};
      referee.play({0, 1});
      referee.close();
    });
    if (!*failure) return end == actors::engine::ending::done;
  } catch (const forfeit& why) {
    *failure = why;
  }
  throw bad_input{formats::describe_own_forfeit(own.rules, **failure) +
                  "That was a practice game, and it has taken no seat; mend it, and join again"};
}

} // namespace

joined join_as_human(const join_options& options) {
  invitation_at(options.where); // which checks the version
  const auto seat = std::make_shared<terminal_seat>(options.out.show);
  const visit::screen out{std::bind_front(&terminal_seat::tell, seat), options.out.warn};
  const auto stay = std::make_shared<visit>(options.where, options.name, guest_kind::terminal, out);
  stay->follow({}, [] {});
  while (!stay->now().is_over) {
    const bool is_interrupted = options.engine.interrupted();
    if (!is_interrupted && seat->attend(*stay)) continue;
    options.out.show("\n");
    stay->leave();
    return is_interrupted ? joined::interrupted : joined::to_the_end;
  }
  return ending_of(stay->now());
}

joined join_as_bot(const join_options& options, const std::string& player, const catalogue& strategies) {
  const formats::field offered = invitation_at(options.where);
  const config::peer_reader reader = config::peer_reader::of_guest(strategies, player);
  const auto table_size = offered["seats_at_table"].whole<std::size_t>();
  const config::seat own = reader.read_seat(offered["sample_seat"].text(), table_size);
  const guest_kind kind = kind_of(own);

  // The threads of a visit may outlive this call, so they share in the engine.
  const std::shared_ptr<actors::engine> engine = actors::engine::start(options.engine);
  const actors::node_context seats{*engine, std::make_shared<actors::caches>(), reader};
  const bool has_moves = !std::holds_alternative<race::rules>(own.rules);
  if (has_moves && !rehearse(seats, own, table_size, strategies)) return joined::interrupted;

  const auto stay = std::make_shared<visit>(options.where, options.name, kind, options.out);
  const auto show_evidence = [show = options.out.show, rules = own.rules](const forfeit& why) {
    show(formats::describe_own_forfeit(rules, why));
  };
  const auto is_closed = std::make_shared<std::atomic<bool>>();
  const auto note_closed = [is_closed, &waiting = *engine] {
    *is_closed = true;
    waiting.wake();
  };
  const auto relay = std::make_shared<actors::relay>(
      seats, actors::relay::listener{std::bind_front(&visit::answer, stay), show_evidence, note_closed});
  stay->follow([relay](actors::letter sent) { relay->deliver(std::move(sent)); },
               [engine] { engine->wake(); });

  std::uint64_t thrown = 0;
  const actors::engine::ending end = engine->supervise([&] {
    const visit::situation now = stay->now();
    if (now.choice && std::exchange(thrown, now.choice->number) != now.choice->number)
      stay->choose(thrown, 0);
    return now.is_over;
  });
  if (end == actors::engine::ending::done) {
    relay->close();
    engine->supervise([&, due = std::chrono::steady_clock::now() + limits::shutdown] {
      return *is_closed || std::chrono::steady_clock::now() > due;
    });
    return ending_of(stay->now());
  }
  if (end == actors::engine::ending::hung)
    std::this_thread::sleep_for(limits::program_exit); // so that the relay can tell the host why
  stay->leave();
  return end == actors::engine::ending::hung ? joined::with_forfeits : joined::interrupted;
}

} // namespace dicegame::live
