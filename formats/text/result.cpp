#include "formats/text/result.hpp"

#include "base/text.hpp"
#include "formats/headline.hpp"

#include <fmt/format.h>

namespace dicegame::formats {
namespace {

struct totals {
  double games = 0; // a million long matches could pass 64 bits
  std::uint64_t unfinished = 0;
  std::uint64_t partial_matches = 0;
  bool has_exact = false;
};

totals totals_of(const result& played) {
  totals sum;
  for (const auto& [id, played_match] : played.matches) {
    sum.games += static_cast<double>(played_match.counts.games);
    sum.unfinished += played_match.counts.unfinished;
    sum.partial_matches += played_match.status == match_status::partial ? 1 : 0;
    sum.has_exact |= played_match.exact.has_value();
  }
  return sum;
}

bool shows_one_match(const result& played) {
  return !played.ranked && played.matches.size() == 1;
}

std::string subject(const result& played, const match& first) {
  const auto sweeps_rules = [](const std::string& path) { return path.starts_with("game."); };
  if (!shows_one_match(played) && std::ranges::any_of(played.played.swept, sweeps_rules))
    return fmt::format("A sweep of the rules ({})", facts_of(first.rules).kind);
  return printable(headline(first.rules));
}

std::string extent(const result& played, const match& first, const match_result& played_match) {
  if (!played.simulated) return "exact odds";
  if (played.game_number) return fmt::format("game {}", *played.game_number);
  if (!shows_one_match(played)) return counted(first.games, "game") + " a match";
  const bool is_cut_short = played_match.status != match_status::forfeit &&
                            played_match.counts.games < first.games &&
                            played_match.status != match_status::quit;
  return (is_cut_short ? grouped(played_match.counts.games) + " of " : "") + counted(first.games, "game");
}

void show_heading(screen& page, const result& played) {
  const plan& planned = played.played;
  const auto& [id, played_match] = *played.matches.begin();
  const match first = planned.match_at(id);
  page.paragraph(planned.title.empty() ? subject(played, first) : printable(planned.title), ink::strong);

  std::vector<std::string> facts;
  if (!planned.title.empty()) facts.push_back(subject(played, first));
  if (!shows_one_match(played))
    facts.push_back(counted(planned.matches, "match", "matches"));
  else if (planned.matches > 1)
    facts.push_back(fmt::format("match {}", first.id));
  if (shows_one_match(played) && !planned.swept.empty()) facts.push_back(parameters_text(first.parameters));
  facts.push_back(extent(played, first, played_match));
  if (first.players.size() > 1)
    facts.emplace_back(first.order == seating::fixed    ? "fixed seats"
                       : first.order == seating::rotate ? "seats rotate"
                                                        : "seats mirrored");
  if (played.simulated && !played.is_public) facts.push_back(fmt::format("seed {}", planned.seed));
  page.phrases(facts, ink::faint);
}

void show_partial(screen& page, const result& played, const totals& sum) {
  if (!is_partial(played)) return;
  const std::string covered =
      shows_one_match(played)
          ? "The figures cover only the games that were played."
          : fmt::format("Of {}, {} reached their end.", counted(played.played.matches, "match", "matches"),
                        grouped(played.matches.size() - sum.partial_matches));
  page.gap();
  page.paragraph("PARTIAL RESULT: the run stopped early. " + covered, ink::warning);
}

void show_figures(screen& page, const result& played) {
  page.gap();
  if (shows_one_match(played)) {
    const auto& [id, played_match] = *played.matches.begin();
    show_match(page, played, played.played.match_at(id), played_match);
  } else if (played.ranked && played.played.swept.empty()) {
    show_tournament(page, played, ranking(played));
  } else {
    show_sweep(page, played);
  }
}

void show_unfinished(screen& page, const totals& sum) {
  if (sum.unfinished == 0) return;
  page.gap();
  page.paragraph(
      fmt::format("{} ({}) reached game.max_decisions unfinished. Such a game is a win for no one.{}",
                  counted(sum.unfinished, "game"), percent(static_cast<double>(sum.unfinished) / sum.games),
                  sum.has_exact ? " The exact figures are of games without that limit." : ""),
      ink::warning);
}

void show_stand_ins(screen& page, const result& played) {
  const std::string remark = stand_in_remark(played);
  if (remark.empty()) return;
  page.gap();
  page.paragraph(remark, ink::warning);
}

std::string rough_count(double count) {
  if (count >= 999.5e6) return fmt::format("{:.3g} billion", count / 1e9);
  if (count >= 999.5e3) return fmt::format("{:.3g} million", count / 1e6);
  return count >= 100 ? grouped(static_cast<std::uint64_t>(count)) : fmt::format("{:.3g}", count);
}

void show_nodes(screen& page, const std::vector<node_work>& nodes) {
  text_table table;
  table.add({"Node", false, squeeze::shorten}, nodes,
            [](const node_work& each) { return printable(each.node); });
  table.add({"Threads", true, squeeze::drop}, nodes,
            [](const node_work& each) { return grouped(each.threads); });
  table.add({"Games", true}, nodes, [](const node_work& each) { return grouped(each.games); });
  table.add({"Ranges", true, squeeze::drop_first}, nodes,
            [](const node_work& each) { return grouped(each.ranges); });
  table.add({"Times lost", true, squeeze::drop_last}, nodes,
            [](const node_work& each) { return each.times_lost > 0 ? grouped(each.times_lost) : ""; });
  for (const node_work& each : nodes) table.bars.push_back(static_cast<double>(each.games));
  page.gap();
  page.table(std::move(table));
}

void show_timing(screen& page, const result& played) {
  const timing& took = played.took;
  show_nodes(page, took.nodes);
  const std::string time = spoken_duration(std::chrono::duration<double>{took.seconds});
  const std::string solving = played.complete ? "Solved in " : "Stopped after ";
  std::vector facts{(played.simulated ? counted(took.games, "game") + " in " : solving) + time};
  if (played.simulated && took.games > 1 && took.seconds > 0) {
    facts.push_back(rough_count(static_cast<double>(took.games) / took.seconds) + " a second");
    if (took.threads > 0) facts.push_back(counted(took.threads, "thread"));
    if (!took.instruction_set.empty()) facts.push_back(took.instruction_set);
  }
  if (played.simulated && took.seconds > 0 && totals_of(played).games > static_cast<double>(took.games))
    facts.emplace_back("the other games came from a checkpoint");
  page.gap();
  page.phrases(facts, ink::faint);
}

} // namespace

void write_text(const result& played, const terminal& shown_on, const sink& out) {
  screen page{shown_on, out};
  if (played.matches.empty()) {
    page.paragraph("PARTIAL RESULT: the run stopped before any match had begun.", ink::warning);
  } else {
    const totals sum = totals_of(played);
    show_heading(page, played);
    show_partial(page, played, sum);
    show_figures(page, played);
    show_unfinished(page, sum);
    show_stand_ins(page, played);
    show_forfeits(page, played);
  }
  show_timing(page, played);
}

} // namespace dicegame::formats
