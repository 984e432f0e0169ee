"""The manual says what the program does. Its commands are run against an installed package."""

import re

import pytest

from manual import PAGES, Reader, blocks, broken_links, commands, install, prose, shows
from support import ROOT, dicegame, listening, result, running, scenario, wins


def name_of(page):
    return page.name


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=name_of)
def test_every_command_gives_the_output_that_is_shown(tmp_path, page):
    with Reader(tmp_path) as reader:
        for command, shown in commands(page):
            output = reader.run(command)
            assert shows(shown, output), f"{command}\n{output}"
            assert shown.strip() != "...", f"{command} must show some of its output"
            for written in re.findall(r"(?: >| -o| --report| --record| --checkpoint| --logs) (\S+)", command):
                assert_is_what_its_name_says(tmp_path / written.removeprefix("/tmp/"))


def assert_is_what_its_name_says(path):
    marks = {".html": '<script type="application/json" id="data">{"', ".cpp": "DICEGAME_PLUGIN", ".log": ""}
    files = list(path.iterdir()) if path.is_dir() else [path]
    assert files and all(marks.get(file.suffix, '"format": "dicegame-') in file.read_text() for file in files)


def test_a_program_with_linked_players_serves_as_a_node(tmp_path):
    with Reader(tmp_path) as reader:
        reader.run("cmake -S examples/linked -B linked && cmake --build linked")
    with running("127.0.0.1:0", program=tmp_path / "linked/duel") as server:
        file = scenario(
            tmp_path, "pig", {"strategy": "bold", "node": listening(server).address}, "hold-at", games=999
        )
        assert wins(result("run", file)) == wins(
            result("pig", "hold-at:30", "hold-at", "--games", 999, "--seed", 2026)
        )


def test_the_manuals_code_is_that_of_the_examples():
    examples = [file.read_text() for file in (ROOT / "examples").rglob("*.*")]
    code = [
        block for page in PAGES for language in ["cpp", "python", "cmake"] for block in blocks(page, language)
    ]
    assert code and [block for block in code if not any(block in each for each in examples)] == []


def test_every_link_and_named_file_exists():
    for page in PAGES:
        assert broken_links(page) == [], page.name
        for file in re.findall(
            r"`((?:actors|base|config|formats|games|live|python|scripting|system|tests|tools)/[a-z_/.]*)`",
            prose(page),
        ):
            assert (ROOT / file).exists(), f"{page.name}: {file}"


def test_the_installed_manual_is_whole(tmp_path):
    install(tmp_path)
    for page in PAGES:
        assert broken_links(tmp_path / "share/doc/dicegame" / page.relative_to(ROOT)) == [], page.name


def test_the_architecture_names_only_functions_that_its_files_have():
    steps = re.findall(
        r"^\d\. \*\*`(.+?)`\*\*(.+?)\n(?=\d\.|\n)", (ROOT / "docs/architecture.md").read_text(), re.S | re.M
    )
    assert len(steps) == 14
    for file, text in steps:
        assert [
            name for name in re.findall(r"`(\w+)`", text) if name not in (ROOT / file).read_text()
        ] == [], file


def test_shared_code_names_no_game():
    shared = [
        "actors/setup.hpp",
        "actors/remote/wire.hpp",
        "actors/remote/seat_host.cpp",
        "actors/remote/remote_seat.cpp",
        "actors/referee.cpp",
        "formats/narration.hpp",
        "formats/results.hpp",
        "formats/page/page.hpp",
        "tools/dicegame/play.cpp",
    ]
    assert [
        file
        for file in shared
        if re.search(r"(pig|race)(::|_|/)", (ROOT / file).read_text().replace("trace_", ""))
    ] == []


def limits_that_users_meet():
    """Each one's value, by its name. A version such as {3, 8} is 3.8."""
    first_part, _ = (ROOT / "base/limits.hpp").read_text().split("// ---- Defaults and tuning")
    code = first_part + (ROOT / "include/dicegame/detail/limits.hpp").read_text()
    values = {}
    for name, value in re.findall(r"constexpr [\w:]+(?:<.*?>)? (\w+)(?: =|\{)([^;}]+)", code):
        values[name] = eval(value.strip().replace("'", "").replace(", ", "."), {}, values)
    del values["mebibyte"]
    return values


def numbers_in(text):
    """Such as 1,024, 10⁹ and 8 MiB."""
    units = {"MiB": 2**20, "GiB": 2**30, "GB": 10**9, "": 1}
    plain_digits = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
    return [
        float(f"1e{power.translate(plain_digits)}" if power else digits.replace(",", "")) * units[unit]
        for digits, power, unit in re.findall(r"(\d[\d,]*(?:\.\d+)?)([⁰¹²³⁴-⁹]*) ?(MiB|GiB|GB|)", text)
    ]


def test_every_limit_that_users_meet_is_documented_with_its_value():
    rows = re.findall(r"^\|(.+)\| (`[\w`, ]+`) \|$", (ROOT / "docs/limits.md").read_text(), re.M)
    documented = {name: numbers_in(text) for text, names in rows for name in re.findall(r"\w+", names)}
    limits = limits_that_users_meet()
    assert set(documented) == set(limits)
    assert [name for name, value in limits.items() if value not in documented[name]] == []


def test_the_man_page_names_only_real_flags():
    named = ["race", "play", "node", "join", "report", "cache"]
    known = "".join(dicegame(command, "--help").stdout for command in named) + "--help"
    flags = re.findall(r"--[a-z-]+", (ROOT / "docs/dicegame.1").read_text().replace("\\-", "-"))
    assert flags and [flag for flag in flags if flag not in known] == []
