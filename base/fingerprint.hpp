// 64-bit FNV-1a. It tells versions of a text apart, and guards against accidents, not against forgery.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dicegame {

using fingerprint = std::uint64_t;

inline constexpr fingerprint fingerprint_of_nothing = 0xcbf2'9ce4'8422'2325;

/// Of `text`, following on from the text that gave `before`.
fingerprint fingerprint_of(std::string_view text, fingerprint before = fingerprint_of_nothing);
inline fingerprint fingerprint_of(std::span<const std::byte> bytes,
                                  fingerprint before = fingerprint_of_nothing) {
  return fingerprint_of(std::string_view{reinterpret_cast<const char*>(bytes.data()), bytes.size()}, before);
}
/// Of its contents. Nothing unless it is an ordinary file that can be read.
std::optional<fingerprint> fingerprint_of_file(const std::filesystem::path& file);
/// Of their contents, in order. One that cannot be read counts as 0.
fingerprint fingerprint_of_files(const std::vector<std::filesystem::path>& files,
                                 fingerprint before = fingerprint_of_nothing);

std::string to_hex(fingerprint print);
std::optional<fingerprint> from_hex(std::string_view digits);

/// Code that cannot change during a run: a plug-in that has been loaded, or what a node offers.
struct code_version {
  std::filesystem::path file = {}; // if it is on this machine
  std::optional<fingerprint> contents = {};
  std::optional<fingerprint> contents_for_1_1 = {}; // as that release reckoned them, and stored them
};

} // namespace dicegame
