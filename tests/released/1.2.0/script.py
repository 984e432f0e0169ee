"""A script as a user of 1.2.0 could write it, with every name of the package. It prints JSON."""

import enum
import json
import warnings
from dataclasses import dataclass

import dicegame
from heist import Heist


class Die(enum.Enum):
    plain = 0
    loaded = 1


class Pairs(dicegame.Game):
    """Keep some dice, and throw the others again."""

    seats = dicegame.Seats(1, 2)
    alone = "most_points"
    die = dicegame.option(Die.plain, "what settles the last throw")
    sides = dicegame.option(3, "of each die", 2, 6)

    @dataclass
    class State:
        hand: dicegame.Pool = dicegame.Pool()
        phase: int = 0

    def start(self):
        return self.State()

    def starts_turn(self, at):
        return at.phase % 3 == 0

    def next(self, at):
        seat, phase = divmod(at.phase, 3)
        if at.phase < 0:
            return dicegame.won_by(0) if self.seats == 2 else dicegame.won_by_no_one()
        if seat == self.seats:
            return dicegame.won_on_points()
        return dicegame.choice_of(seat) if phase == 1 else dicegame.throw_of(seat)

    def moves(self, at):
        return at.hand.each_part()

    def play(self, at, kept):
        at.hand, at.phase = kept, at.phase + 1

    def roll(self, at, dice, score):
        at.hand += dice.pool(2 - at.hand.size(), self.sides)
        at.phase += 1
        if at.phase % 3 == 0:
            score(at.phase // 3 - 1, at.hand.sum() + 2 * at.hand.count(1), "dice")
            at.hand -= at.hand.faces()
            if dice.pick({"safe": 9, "spilt": 1 + self.die.value}) == 1:
                dice.say("The cup falls over.")
                at.phase = -1

    def show(self, at):
        return {"hand": at.hand, "is_empty": at.hand.empty()}


def bold(state, moves):
    return "in" if max(state["skills"]) == 3 else "out"


def wins_in(result: dicegame.Result):
    return [[each.wins for each in match.players] for match in result.matches]


def forfeit_and_refusal():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        dicegame.play("hog", lambda state, moves: 99, "fixed", games=2)
    try:
        dicegame.play("no such game")
    except dicegame.Error:
        return [each.category for each in caught].count(dicegame.ForfeitWarning)


def episode():
    table = dicegame.Env("hog", opponents=["fixed"], options={"goal": 20})
    observation, info = table.reset(seed=2026)
    steps, is_over = [], False
    while not is_over:
        steps.append(
            [list(map(int, observation)), info["state"], len(info["moves"]), int(sum(info["action_mask"]))]
        )
        observation, reward, is_over, is_truncated, info = table.step(2)
    table.close()
    return [steps, reward, is_truncated]


def main():
    dicegame.check(Pairs)
    study = dicegame.play(
        Heist, {"function": bold, "name": "Ann", "pure": True}, "random", games=50, seed=2026
    )
    solved = dicegame.odds(Pairs, "optimal", options={"die": "loaded", "sides": 2})
    scenario = {"game": {"kind": "pig"}, "player": [{"strategy": "hold-at"}, {"strategy": "keep-pace"}]}
    contest = dicegame.run(scenario, games=50, seed=2026, tournament=True, sweep={"game.goal": [10, 20]})
    figures = {
        "study": [wins_in(study), study.players[0].name, study.json["format"], "<html" in study.page()],
        "games": {name: list(column[:3]) for name, column in study.table("games").items()},
        "pairs": wins_in(dicegame.play(Pairs, "random", "random", games=50, seed=2026, threads=1)),
        "odds": round(solved.players[0].exact_points, 9),
        "policy": sorted(solved.policy("Player 1")),
        "contest": [wins_in(contest), [each.rank for each in contest.ranking]],
        "review": dicegame.review("hog", "fixed:2", options={"goal": 10}).json["format"],
        "forfeits": forfeit_and_refusal(),
        "episode": episode(),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
