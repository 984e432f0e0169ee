"""One tiny game in Python: plain, with each of secrets, teams, payoffs and notes, and with all four."""

from dataclasses import dataclass

import dicegame


class Dare(dicegame.Game):
    """Each seat throws once: a bold 1, 2 or 6, or a safe 3 or 4. The highest wins."""

    seats = dicegame.Seats(2, 4)

    @dataclass
    class State:
        faces: list
        seat: int = 0
        chosen: str = ""

    def start(self):
        return self.State([0] * self.seats)

    def next(self, at):
        if at.seat == self.seats:
            return dicegame.won_by_highest(self.seats, at.faces.__getitem__)
        return self.throw_of(at.seat) if at.chosen else dicegame.choice_of(at.seat)

    def throw_of(self, seat):
        return dicegame.throw_of(seat)

    def moves(self, at):
        return ["bold", "safe"]

    def play(self, at, chosen):
        at.chosen = chosen

    def roll(self, at, dice):
        at.faces[at.seat] = [1, 2, 6][dice.roll(3) - 1] if at.chosen == "bold" else 2 + dice.roll(2)
        at.seat, at.chosen = at.seat + 1, ""


class HiddenDare(Dare):
    def throw_of(self, seat):
        return dicegame.secret_throw_of(seat)

    def hide(self, at, seat):
        at.faces = [face if other == seat else 0 for other, face in enumerate(at.faces)]

    def guess(self, at, seat, dice):
        for other in range(at.seat):
            if other != seat:
                at.faces[other] = dice.roll(6)


class TeamDare(Dare):
    def teams(self, team):
        for seat in range(self.seats):
            team(seat, seat % 2)


class PaidDare(Dare):
    """The even seats get their lead over the odd seats, who pay it."""

    def payoffs(self, at, pay):
        lead = sum(at.faces[0::2]) - sum(at.faces[1::2])
        for seat in range(self.seats):
            pay(seat, -lead if seat % 2 else lead)


class NotedDare(Dare):
    def observe(self, before, after, note):
        if before.chosen == "bold":
            note("dares", before.seat)
        note("pips", dicegame.no_seat, sum(after.faces) - sum(before.faces))


class WholeDare(HiddenDare, TeamDare, PaidDare, NotedDare):
    pass
