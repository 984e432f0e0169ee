#include "config/nodes/peer.hpp"
#include "config/overrides/sweep.hpp"
#include "config/toml/parser.hpp"
#include "tests/fuzz/readers.hpp"

namespace dicegame::fuzz {
namespace {

using namespace config;

const peer_reader& node() {
  static const peer_reader with_built_ins{{}, std::nullopt};
  return with_built_ins;
}

// No input may load a plug-in or look at the disk. A command is harmless, since reading never runs it.
checked_scenario checked(source written, const std::vector<setting>& settings = {}) {
  std::string all = to_toml(written.tree);
  for (const setting& each : settings) all += each.path + to_toml(parse_flag_value(each.text, {}));
  const auto mentions = [words = keyword(all)](const char* key) {
    return words.find(key) != std::string::npos;
  };
  static catalogue strategies; // which only a plug-in would change
  return read(std::move(written), strategies, {settings, !mentions("plugins") && !mentions("each")});
}

double points_of_ranges_in(const value& item) {
  error_list ignored;
  if (const auto range = swept_values::is_range(item) ? swept_values::read(item, ignored) : std::nullopt)
    return range->size();
  double points = 1;
  if (const auto* members = item.as<value::table>())
    for (const member& each : *members) points *= points_of_ranges_in(each.content);
  return points;
}

// A few bytes can ask for a million points to be checked, which is slow and finds nothing new.
bool is_tedious(double points) {
  return points > 100 && points <= limits::matches;
}

template <class Read>
void require_accepted(const std::string& what, Read read) {
  try {
    read();
  } catch (const bad_input& refusal) {
    require(false, what + " is accepted: " + refusal.what());
  }
}

void use(const match& game) {
  bool can_be_shared = true;
  for (const player& each : game.players) {
    require_printable(each.name);
    can_be_shared &=
        !each.plays->command && !each.plays->is_elsewhere() && !each.plays->is(detail::form::human);
  }
  accepts([&] { require_narratable(game); });
  if (!can_be_shared) return;
  const std::string sent = write_match(game);
  require_accepted("a match that we send", [&] {
    require(write_match(node().read_match(sent)) == sent, "a node plays the match that it was sent");
    node().read_seat(write_seat(game, 0), game.players.size());
  });
}

void use(const checked_scenario& first) {
  const plan planned = first.plan_with(1);
  require_printable(planned.title);
  require_accepted("a checked scenario", [&] {
    use(planned.match_at(0));
    if (planned.matches > 1) use(planned.match_at(planned.matches - 1));
    source carried = load_text(planned.scenario_text, "again.toml", "/");
    if (!first.nodes.empty()) return; // it leaves out the nodes, which alone may know a strategy
    const checked_scenario again = checked(std::move(carried));
    require(again.plan_with(1).matches == planned.matches && again.identity == first.identity,
            "a result's scenario gives the same plan again");
  });
}

source starting_point(const std::string& line) {
  try {
    return load_text(starter(line), "starter.toml", "/");
  } catch (const bad_input&) {
    const std::vector<std::string> words = split(line, ' ');
    return game_among(words.front(), {words.begin() + 1, words.end()});
  }
}

} // namespace

bool read_scenario(const std::string& text) {
  return accepts([&] {
    source written = load_text(text, "fuzz.toml", "/");
    if (!is_tedious(points_of_ranges_in(written.tree))) use(checked(std::move(written)));
  });
}

bool read_settings(const std::string& lines) {
  return accepts([&] {
    const std::vector<std::string> words = split(lines, '\n');
    std::vector<setting> settings;
    std::vector<std::string> matches;
    double points = 1;
    for (const std::string& word : std::span{words}.subspan(1)) {
      if (const std::size_t equals = word.find('='); equals != std::string::npos) {
        settings.push_back({word.substr(0, equals), word.substr(equals + 1), "--set"});
        points *= points_of_ranges_in(parse_flag_value(settings.back().text, {}));
      } else if (!word.empty()) {
        matches.push_back(word);
      }
    }
    if (is_tedious(points)) return;
    const checked_scenario result = checked(starting_point(words.front()), settings);
    use(result);
    for (const std::string& wanted : matches)
      require(result.find_match(wanted) < result.plan_with(1).matches, "--match finds a match of the plan");
  });
}

bool read_from_peer(const std::string& text) {
  static const plan with_remote_seat =
      checked(game_among("pig", {"best-response", "own:node=n:1"})).plan_with(1);
  const auto require_harmless = [](const player_settings& plays) {
    require(plays.code && !plays.command && !plays.is_elsewhere(), "a peer seats only what the node has");
  };
  const bool is_match = accepts([&] {
    const match game = node().read_match(text);
    for (const player& each : game.players) require_harmless(*each.plays);
    use(game);
  });
  const bool is_seat = accepts([&] { require_harmless(*node().read_seat(text, 2).plays); });
  const bool are_offers = accepts([&] { with_offers(with_remote_seat, "n:1", text); });
  return is_match || is_seat || are_offers;
}

} // namespace dicegame::fuzz
