// Stored checkpoints depend on every byte that is hashed here.
#include "games/turns/identity.hpp"

#include "base/limits.hpp"
#include "games/turns/rules_watch.hpp"

namespace dicegame {
namespace {

/// Plays random games, and hashes every position and every list of moves.
struct game_sample {
  void play_all() {
    for (const std::vector<int>& team : rules.teams.lists()) add_numbers(team);
    for (std::uint64_t game = 0; game < limits::sampled_games && steps < limits::sampled_steps; ++game) {
      try {
        play(detail::random_stream{}.branch(game));
      } catch (const turns::rules_lost&) {
        throw;
      } catch (...) {
        print = fingerprint_of("threw", print); // which is reported if a game that counts gets there
      }
    }
  }

  void play(detail::random_stream chance) {
    constexpr std::uint64_t fewest_games = 10;
    const std::span state{watch.progress.imagined, rules.code->state_bytes};
    std::vector<int> points(rules.scored_seats());
    detail::score_keeper score{points};
    watch.progress.at(detail::rules_progress::no_game, nullptr);
    rules.game->start(state.data());
    watch.progress.at(detail::rules_progress::no_game, state.data());
    for (const std::uint64_t last = steps + limits::sampled_steps / fewest_games; steps < last; ++steps) {
      watch.progress.beat();
      const step next = rules.game->next(state.data());
      add(state);
      add(std::as_bytes(std::span{&next, 1}));
      add_numbers(points);
      for (int seat = 0; rules.code->has_secrets && seat < static_cast<int>(rules.seats); ++seat)
        add(rules.view(state.data(), seat));
      const std::vector<std::byte> before(state.begin(), state.end());
      if (next.what == step::kind::dice) {
        detail::seeded_dice dice{chance};
        rules.game->roll(state.data(), dice, score);
      } else if (next.what == step::kind::choice) {
        const std::vector<std::byte> moves = rules.moves(state.data());
        add(moves);
        const std::size_t chosen = chance.word() % (moves.size() / rules.code->move_bytes);
        rules.game->play(state.data(), &moves[chosen * rules.code->move_bytes], score);
      } else {
        if (rules.code->has_payoffs) add_numbers(rules.payoffs(state.data()));
        return;
      }
      for (const auto& [note, amount] : rules.notes(before.data(), state.data()))
        print = fingerprint_of(note.name + std::to_string(amount), print);
    }
  }

  void add_numbers(std::span<const int> numbers) { add(std::as_bytes(numbers)); }

  void add(std::span<const std::byte> bytes) { print = fingerprint_of(bytes, print); }

  turns::table_rules rules;
  fingerprint print;
  turns::rules_watch watch = {};
  std::uint64_t steps = 0;
};

rules_identity find_identity(const turns::rules& game, std::size_t seats) try {
  const turns::table_rules seated = turns::seated(game, seats);
  const std::vector<std::filesystem::path> files{seated.game->files_read.begin(),
                                                 seated.game->files_read.end()};
  const std::shared_ptr<game_sample> sample{
      new game_sample{seated, fingerprint_of_files(files, game.facts->origin.contents.value_or(0))}};
  turns::run_watched(seated, sample->watch, [sample] { sample->play_all(); });
  return {sample->print, files};
} catch (rules_stopped& problem) {
  problem.fault.cause += " in one of the games of random moves that identify them";
  throw rules_stopped{problem.fault};
}

} // namespace

rules_identity identity_of(const game_rules& rules, std::size_t seats) {
  const auto* const game = std::get_if<turns::rules>(&rules);
  if (game == nullptr || game->code == nullptr || !game->facts->is_custom) return {};
  if (game->identities == nullptr) return find_identity(*game, seats);
  auto& [mutex, known] = *game->identities;
  const std::lock_guard lock{mutex};
  if (!known.contains(seats)) known[seats] = find_identity(*game, seats);
  return known[seats];
}

} // namespace dicegame
