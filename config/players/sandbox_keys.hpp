// The keys that put a program or a function in a sandbox.
#pragma once

#include "base/program.hpp"
#include "config/toml/key_reader.hpp"

namespace dicegame::config {

/// `bot` has its other keys, and no mark in them has been filled in.
std::optional<sandbox_settings> read_sandbox(key_reader& entry, const program& bot);

/// `folder` is where the wildcards of the entry's `each` begin.
void set_class_folder(key_reader& entry, sandbox_settings& settings, const std::filesystem::path& folder);

} // namespace dicegame::config
