#pragma once

/// The build reads the project's version from this line.
#define DICEGAME_VERSION "1.2.0"
