// What passes between the engine and a process of python/dicegame/_rules. The two are always of one version.
//
// A message is four 32-bit words: its kind, and the lengths of its three parts. Those follow: JSON, 64-bit
// numbers and 16-bit tokens. A state or a move is a run of tokens, of which the first counts the others.
//
// A question has the JSON [NAME, ARGUMENT...], and tokens for any states and moves. Its answer is JSON.
//
// A request for steps has no JSON. For each step it has a `step_kind`, the dice's stream or the number of a
// move among those of all the facts, and the tokens of a state. For each outcome the reply has the number of
// its facts, the number of its effects and the result of each call of the dice, and tokens for the new state,
// and then for the view of a seat that must choose in a game that hides. Its JSON lists the facts and the
// effects that get the next free numbers, from 1 on.
#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace dicegame::scripting {

using token = std::int16_t;
using document = nlohmann::json;

enum class step_kind : std::uint8_t { examine, move, one_throw, every_throw };

struct message {
  /// A fault or a hang has its cause as JSON, and the index of the step as a number. A hang ends the process.
  enum class kind : std::uint32_t { usual, still_working, fault, hang, unsolvable };

  void add_tokens(std::span<const std::byte> packed) {
    const std::span added{reinterpret_cast<const token*>(packed.data()), packed.size() / sizeof(token)};
    tokens.insert(tokens.end(), added.begin(), added.end());
  }

  kind what = kind::usual;
  std::string text = {};
  std::vector<std::uint64_t> numbers = {};
  std::vector<token> tokens = {};
};

/// Whatever bytes its strings have.
inline std::string text_of(const document& content) {
  return content.dump(-1, ' ', false, document::error_handler_t::replace);
}

} // namespace dicegame::scripting
