// A program as a user of 1.2.0 could link it, with what the release added to the library.
#include <dicegame/dicegame.hpp>
#include <dicegame/games/cant_stop.hpp>
#include <dicegame/games/hog.hpp>
#include <dicegame/games/liars_dice.hpp>
#include <dicegame/testing.hpp>

#include <iostream>

int main() {
}
