#include "actors/remote/wire.hpp"
#include "config/scenario.hpp"
#include "games/turns/exact/objectives.hpp"
#include "games/turns/exact/solution_bytes.hpp"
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

} // namespace

bool read_message(const std::string& bytes) {
  using namespace actors;
  const wire::frame frame(bytes.begin(), bytes.end());
  return std::max({is_message<msg::to_player>(frame), is_message<msg::from_player>(frame),
                   is_message<msg::to_node>(frame), is_message<msg::from_tables>(frame),
                   is_message<msg::order>(frame), is_message<std::shared_ptr<const pig::policy>>(frame)});
}

bool read_solution(const std::string& bytes) {
  static const turns::problem hog = [] {
    catalogue known;
    const match game =
        config::read(config::game_among("hog", {"optimal", "optimal"}), known, {}).plan_with(1).match_at(0);
    return turns::perfect_play(turns::seated(std::get<turns::rules>(game.rules), 2));
  }();
  const auto is_solution = [](const std::string& stored) {
    const auto solved = turns::from_bytes(stored, "key", hog);
    require(!solved ||
                solved->values.size() == solved->kept.size() * ranked_objectives(hog, solved->used).size(),
            "each position has one value for each objective");
    return solved.has_value();
  };
  return is_solution(bytes) || is_solution(bytes + to_hex(fingerprint_of(bytes)));
}

} // namespace dicegame::fuzz
