// `dicegame init` and `dicegame list`.
#include "tools/dicegame/commands.hpp"
#include "tools/dicegame/request.hpp"

namespace dicegame::cli {

exit_status init(const flags& given) {
  print(config::starter(given.arguments.empty() ? "pig" : given.arguments.front()));
  return exit_status::done;
}

exit_status list(const flags& given) {
  formats::write_catalogue(catalogue_in(given), standard_terminal(), print);
  return exit_status::done;
}

} // namespace dicegame::cli
