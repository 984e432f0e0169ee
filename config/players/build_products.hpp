#pragma once

#include "config/toml/error_list.hpp"
#include "games/match.hpp"

#include <map>

namespace dicegame::config {

/// Finds players whose builds differ but who run the same thing, so that each would play with whichever
/// program was built last. It reads only the scenario; `built_files` watches what the builds really write.
class build_products {
public:
  void claim(const std::string& name, const player_settings& plays, const value& entry, error_list& errors);

private:
  struct builder {
    std::string name;
    std::string build;
  };

  std::map<std::string, builder> builders_; // by product
  bool has_reported_ = false;               // once is enough for a whole class
};

} // namespace dicegame::config
