// The end of a run.
#pragma once

#include "formats/page/page.hpp"
#include "tools/dicegame/output.hpp"
#include "tools/dicegame/request.hpp"

namespace dicegame::cli {

void print_result(const flags& given, const result& played);
void print_result(const flags& given, const result& played, const formats::sink& out);

/// For the page of a recorded game. It warns if `--estimate` comes to nothing. `current` may be null.
formats::forecaster forecaster_in(const flags& given, runs::active_run* current);

/// Writes the page of `--report`, if that was asked for, from a record or else from the run's result.
void write_report(const flags& given, runs::active_run& current, const std::string& record = {});

/// Throws the run's failure, if it had one.
exit_status status_of(const runs::active_run& current);

} // namespace dicegame::cli
