"""Standings that are safe to post."""

import json
import re

import pytest

from submissions import AT_TWENTY, write
from support import dicegame, refusal, rows, scenario

SEED = 918273645
NAMES = ["adams_55501", "brown_55502", "clark_55503", "davis_55504"]
ALIASES = dict(zip(NAMES, ["Zebra", "Mole", "Été, le chat", "Ant"]))
PRIVATE = [str(SEED), "hand-in", "my_secret_line", "my_log", "weights.bin", "pytest-", "scenario.toml\\n"]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("contest")
    sources = [AT_TWENTY.replace("20", limit) for limit in ("10", "20", "35")]
    sources.append("print('my_log')\nmy_secret_line = 1 / 0\n")
    write(folder, {f"hand-in/{name}/bot.py": source for name, source in zip(NAMES, sources)})
    entry = {"each": "hand-in/*/bot.py", "function": "strategy", "pure": True}
    teacher = {"name": "Teacher", "strategy": "hold-at", "threshold": 25}
    file = scenario(
        folder, "pig", entry, teacher, seed=SEED, games=500, game={"goal": 40}, tail="[tournament]"
    )
    whole = json.loads(dicegame("run", file, "--exact", "--format", "json", status=3).stdout)
    for match in whole["matches"]:
        match["players"][0]["options"] = {"file": "weights.bin"}
    whole["timing"]["nodes"] = [{"node": "hand-in:1", "games": 1, "ranges": 1, "threads": 1, "times_lost": 0}]
    (folder / "result.json").write_text(json.dumps(whole))
    return folder / "result.json"


def aliases(folder, pairs=ALIASES, separator=",", encoding="utf-8", end="\n", start=""):
    lines = [
        separator.join(["id", "Name", " ALIAS"]),
        *(separator.join(["1", a, f'"{b}"']) for a, b in pairs.items()),
    ]
    (folder / "aliases.csv").write_bytes((start + end.join(lines) + end + separator + end).encode(encoding))
    return ["--public", "--aliases", folder / "aliases.csv"]


@pytest.mark.sanitized
@pytest.mark.parametrize("form", ["text", "page", "matches", "ranking", "grades", "seats", "lengths"])
def test_no_form_holds_anything_private(tmp_path, saved, form):
    flags = {"text": ["--format", "text"], "page": ["-o", tmp_path / "page.html"]}
    flags = flags.get(form, ["--format", "csv", "--table", form])

    def shown(*more):
        return dicegame("report", saved, *flags, *more).stdout or (tmp_path / "page.html").read_text()

    if form in ("text", "page", "grades"):
        assert "my_secret_line" in shown()
    text = shown(*aliases(tmp_path))
    assert [each for each in PRIVATE + NAMES + ["55501"] if each in text] == []
    assert "Zebra" in text or form in ("seats", "lengths")


def test_the_figures_are_those_of_the_real_names(tmp_path, saved):
    def by_name(table, *flags, rename={}):
        figures = [
            {**row, "name": rename.get(row["name"], row["name"])}
            for row in rows("report", saved, *flags, table=table)
        ]
        return sorted(
            [each for key, each in row.items() if key not in ("match", "strategy", "cause")]
            for row in figures
        )

    for table in "matches", "grades":
        assert by_name(table, *aliases(tmp_path)) == by_name(table, rename=ALIASES)


def test_notes_and_points_follow_their_players(tmp_path):
    players = [{"name": name, "strategy": "random"} for name in "abc"]
    file = scenario(tmp_path, "yahtzee", *players, games=20, seating="mirror", tail="[tournament]")
    (tmp_path / "result.json").write_text(dicegame("run", file, "--format", "json").stdout)
    renamed = dict(zip("abc", "zyx"))
    before = rows("report", tmp_path / "result.json")
    after = rows("report", tmp_path / "result.json", *aliases(tmp_path, renamed))
    assert sorted((renamed[each["name"]], each["mean_points"], each["low"]) for each in before) == sorted(
        (each["name"], each["mean_points"], each["low"]) for each in after
    )


def test_the_order_of_matches_tells_no_real_name(tmp_path, saved):
    names = [row["name"] for row in rows("report", saved, *aliases(tmp_path))]
    tables = list(zip(names[::2], names[1::2]))
    assert tables == sorted(tuple(sorted(each)) for each in tables)


def test_the_page_is_drawn_without_a_way_to_reproduce_it(tmp_path, saved, report):
    dicegame(
        "report", saved, *aliases(tmp_path, {**ALIASES, NAMES[0]: "<b>x</b>"}), "-o", tmp_path / "page.html"
    )
    page = report.opens(tmp_path / "page.html")
    assert set(page.column("ranking", "Player")) == {"Teacher", "<b>x</b>", "Mole", "Été, le chat", "Ant"}
    unwanted = "seed|reproduce|cannot be drawn|the causes are|offender"
    assert not re.search(unwanted, page.one("body").text, re.IGNORECASE)


@pytest.mark.parametrize(
    "how",
    [
        {"separator": ";", "start": "sep=;\n"},
        {"separator": ";", "encoding": "utf-8-sig", "end": "\r\n"},
        {"separator": "\t", "encoding": "utf-16"},
    ],
)
def test_aliases_are_read_as_a_spreadsheet_saves_them(tmp_path, saved, how):
    assert rows("report", saved, *aliases(tmp_path, **how)) == rows("report", saved, *aliases(tmp_path))


def test_a_name_that_may_tell_too_much_is_warned_of(tmp_path, saved):
    done = dicegame("report", saved, "--public")
    assert "adams_55501" in done.stdout and "may hold an id" in done.stderr
    done = dicegame("report", saved, *aliases(tmp_path, {NAMES[0]: "Entrant 1", NAMES[1]: ""}))
    assert not any(each in done.stdout for each in NAMES) and "Entrant 4" in done.stdout
    assert done.stderr.count("has no alias") == 3


@pytest.mark.parametrize(
    "text, said",
    [
        ("name,nick\n", "no column `alias`"),
        ("", "no column `name`"),
        ("name,alias\nadams_55501,teacher\n", 'two players would be called "teacher"'),
        ("name,alias\nadams_55501,a\nADAMS_55501,b\n", "has two aliases"),
        ('name,alias\nadams_55501,"a\nbrown_55502,b\n', "a quotation mark"),
    ],
)
def test_wrong_aliases_are_refused(tmp_path, saved, text, said):
    (tmp_path / "aliases.csv").write_text(text)
    assert said in refusal("report", saved, "--public", "--aliases", tmp_path / "aliases.csv")


def test_what_cannot_be_made_public_is_refused(tmp_path, saved):
    assert "add --public" in refusal("report", saved, "--format", "text", "--aliases", "a.csv")
    dicegame("pig", "hold-at", "hold-at", "--record", tmp_path / "game")
    assert "gives its seed away" in refusal("report", tmp_path / "game", "--public")
    file = scenario(tmp_path, "pig", "hold-at", "hold-at", games=2, tail="[sweep]\ngame.goal = [5, 6]")
    (tmp_path / "sweep").write_text(dicegame("run", file, "--format", "json").stdout)
    assert "not for a sweep" in refusal("report", tmp_path / "sweep", "--public")
