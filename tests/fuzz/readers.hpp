// Every reader of what others write, behind one signature, for the fuzzer and for the test of its cases.
//
// Each reads its input, uses what it got as the program would, and tells whether the input was accepted.
#pragma once

#include "base/text.hpp"

#include <dicegame/error.hpp>

#include <stdexcept>
#include <string>

namespace dicegame::fuzz {

bool read_scenario(const std::string& text);

/// The first line is a starter's kind, or else the arguments of `dicegame play`. Each later one is a
/// `--set PATH=VALUE`, or without an = a `--match`.
bool read_settings(const std::string& lines);

/// As a match, as a seat, and as a node's offers.
bool read_from_peer(const std::string& text);

/// As each kind of message between nodes.
bool read_message(const std::string& bytes);

/// As a program's output in each kind of game, and as what a human types.
bool read_answers(const std::string& output);

/// As a page, as text and as each CSV.
bool read_result(const std::string& stored);

/// With its game's code, and without.
bool read_record(const std::string& stored);

/// Each line is a request to a live table, or a change that its host's thread makes.
bool read_requests(const std::string& lines);

// These three as they are, and with a checksum added, which no fuzzer would guess.
bool read_checkpoint(const std::string& stored);
bool read_solution(const std::string& bytes);
bool read_network(const std::string& bytes);

struct reader {
  const char* name; // of its folder in cases/
  bool (*read)(const std::string& input);
};

inline constexpr reader readers[] = {
    {"scenario", read_scenario},     {"settings", read_settings}, {"peer", read_from_peer},
    {"answers", read_answers},       {"result", read_result},     {"record", read_record},
    {"checkpoint", read_checkpoint}, {"message", read_message},   {"solution", read_solution},
    {"network", read_network},       {"requests", read_requests}};

/// Nothing catches this, so the fuzzer stops at a broken promise as it does at a crash.
inline void require(bool holds, const std::string& promise) {
  if (!holds) throw std::logic_error{"broken promise: " + promise};
}

inline void require_printable(const std::string& text) {
  require(printable_lines(text) == text, "no control character reaches the terminal: " + printable(text));
}

/// False if `read` throws bad_input, whose message must be fit for a terminal.
template <class Read>
bool accepts(Read read) {
  try {
    read();
    return true;
  } catch (const bad_input& refusal) {
    require_printable(refusal.what());
    return false;
  }
}

} // namespace dicegame::fuzz
