// What differs between games. Each header declares the same overloads, for its own rules and events.
#pragma once

#include "formats/pig/formats.hpp"
#include "formats/race/formats.hpp"
#include "formats/turns/formats.hpp"
