// `dicegame init` and `dicegame list`.
#include "tools/dicegame/commands.hpp"
#include "tools/dicegame/request.hpp"

namespace dicegame::cli {

exit_status init(const flags& given) {
  print(config::starter(given.arguments.empty() ? "pig" : given.arguments.front()));
  return exit_status::done;
}

exit_status list(const flags& given) {
  const output_format format = format_in(given, {});
  if (format == output_format::matches_csv) refuse_value("--format", *given.format, "use text or json");
  const catalogue known = catalogue_in(given);
  format == output_format::json ? print(formats::games_json(known))
                                : formats::write_catalogue(known, standard_terminal(), print);
  return exit_status::done;
}

} // namespace dicegame::cli
