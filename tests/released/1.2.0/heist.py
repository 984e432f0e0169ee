"""The game of heist.cpp, as a user of 1.2.0 could write it in Python."""

from dataclasses import dataclass
from pathlib import Path

import dicegame


class Heist(dicegame.Game):
    """Go in, or stay out."""

    kind = "heist"
    seats = dicegame.Seats(2, 4)

    def options(self):
        self.reads("loot.txt")
        self.safe, self.stake = map(int, Path("loot.txt").read_text().split())

    @dataclass
    class State:
        skills: list
        goes_in: list
        steps: int = 0
        guards: int = 0

    def start(self):
        return self.State([0] * self.seats, [0] * self.seats)

    def gain_of(self, at, seat):
        if not at.goes_in[seat]:
            return self.safe
        return 2 * self.stake if at.skills[seat] >= at.guards else -self.stake

    def next(self, at) -> dicegame.Step:
        if at.guards:
            return dicegame.won_by_highest(self.seats, lambda seat: self.gain_of(at, seat))
        if at.steps < self.seats:
            return dicegame.secret_throw_of(at.steps)
        if at.steps < 2 * self.seats:
            return dicegame.secret_choice_of(at.steps - self.seats)
        return dicegame.throw_of(0)

    def roll(self, at, dice: dicegame.Dice):
        if at.steps < self.seats:
            at.skills[at.steps] = dice.highest(2, 3)
            at.steps += 1
        else:
            at.guards = dice.total(2, 2) + 1 - dice.lowest(2, 2)

    def moves(self, at):
        return [0, 1]

    def name(self, goes_in):
        return "in" if goes_in else "out"

    def play(self, at, goes_in):
        at.goes_in[at.steps - self.seats] = goes_in
        at.steps += 1

    def narrate_move(self, at, goes_in, out: dicegame.Narrator):
        if goes_in:
            out.say("In with a skill of ", at.skills[at.steps - self.seats], ".")

    def hide(self, at, seat):
        for other in range(self.seats):
            if other != seat and not at.guards:
                at.skills[other] = at.goes_in[other] = 0

    def guess(self, at, seat, dice):
        for other in range(self.seats):
            if other != seat:
                at.skills[other] = dice.roll(3)

    def teams(self, team):
        for seat in range(self.seats):
            team(seat, seat % 2)

    def payoffs(self, at, pay):
        for seat in range(self.seats):
            for other in range(self.seats):
                pay(other, self.gain_of(at, seat) * (1 if other % 2 == seat % 2 else -1))

    def observe(self, before, after, note):
        if before.guards != after.guards:
            note("guards", dicegame.no_seat, after.guards)
            for seat in range(self.seats):
                if self.gain_of(after, seat) < 0:
                    note("caught", seat)

    def draw(self, at, out: dicegame.Drawing):
        for seat in range(self.seats):
            out.write(out.piece(seat), "\t", out.name(seat), "\t")
            out.die(at.skills[seat] or "?", bool(at.goes_in[seat]))
            out.write("\n")
