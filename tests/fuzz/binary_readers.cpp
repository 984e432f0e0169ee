#include "actors/guests/line.hpp"
#include "actors/remote/wire.hpp"
#include "config/scenario.hpp"
#include "games/turns/exact/objectives.hpp"
#include "games/turns/exact/solution_bytes.hpp"
#include "games/turns/learned/learned_bytes.hpp"
#include "tests/fuzz/readers.hpp"

namespace dicegame::fuzz {
namespace {

template <class Message>
bool is_message(const actors::wire::frame& bytes) {
  using namespace actors::wire;
  const auto message = unpack<Message>(bytes);
  require(!message || unpack<Message>(pack(*message)), "a message that was read can be sent on");
  return message.has_value();
}

const turns::problem& hog_for_two() {
  static const turns::problem hog = [] {
    catalogue known;
    const match game =
        config::read(config::game_among("hog", {"optimal", "optimal"}), known, {}).plan_with(1).match_at(0);
    return turns::perfect_play(turns::seated(std::get<turns::rules>(game.rules), 2));
  }();
  return hog;
}

} // namespace

bool read_message(const std::string& bytes) {
  using namespace actors;
  const wire::frame frame(bytes.begin(), bytes.end());
  return std::max({is_message<msg::to_player>(frame), is_message<msg::from_player>(frame),
                   is_message<msg::to_node>(frame), is_message<msg::from_tables>(frame),
                   is_message<msg::order>(frame), is_message<msg::open_seat>(frame),
                   is_message<std::vector<letter>>(frame),
                   is_message<std::shared_ptr<const pig::policy>>(frame)});
}

bool read_solution(const std::string& bytes) {
  const auto is_solution = [](const std::string& stored) {
    const turns::problem& hog = hog_for_two();
    const auto solved = turns::from_bytes(stored, "key", hog);
    require(!solved ||
                solved->values.size() == solved->kept.size() * ranked_objectives(hog, solved->used).size(),
            "each position has one value for each objective");
    return solved.has_value();
  };
  return is_solution(bytes) || is_solution(bytes + to_hex(fingerprint_of(bytes)));
}

bool read_network(const std::string& bytes) {
  const auto is_network = [](const std::string& stored) {
    const auto known = turns::learned_from_bytes(stored, "key", hog_for_two());
    if (!known) return false;
    detail::rules_progress progress;
    turns::lookahead ahead{hog_for_two().rules};
    ahead.start_afresh(*known, progress);
    require(ahead.look_from(ahead.model().opening().data()).best < 10, "any network makes a legal move");
    return true;
  };
  return is_network(bytes) || is_network(bytes + to_hex(fingerprint_of(bytes)));
}

} // namespace dicegame::fuzz
