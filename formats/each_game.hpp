// What differs between games. Each of these headers declares the same overloads, for its own rules and
// events.
#pragma once

#include "formats/pig.hpp"
#include "formats/race.hpp"
