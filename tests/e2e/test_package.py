"""The Debian package and the wheel, unpacked away from the checkout."""

import subprocess
import sys

import pytest

from manual import BUILD_PATIENCE
from support import BUILD, ROOT

SOLVING = """
import os
os.environ.pop("DICEGAME", None)
import dicegame._program
print(dicegame._program.program(), round(dicegame.odds("pig").players[0].exact, 2))
"""


def output_of(*command, cwd=None):
    return subprocess.run(
        command, cwd=cwd, check=True, capture_output=True, text=True, timeout=BUILD_PATIENCE
    ).stdout


@pytest.mark.release
def test_the_deb_has_what_a_user_needs(tmp_path):
    output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path)
    [package] = tmp_path.glob("dicegame_*.deb")
    depends = output_of("dpkg-deb", "--field", package, "Depends")
    assert all(
        library in depends
        for library in ["libcaf-core", "libcaf-openssl", "libhwy", "libtomlplusplus", "libfmt"]
    )

    output_of("dpkg-deb", "--extract", package, tmp_path / "root")
    usr = tmp_path / "root/usr"
    assert "Grace" in output_of(
        usr / "bin/dicegame", "run", usr / "share/dicegame/scenarios/pig-hold-20-vs-25.toml", cwd="/"
    )
    (tmp_path / "mine.cpp").write_text(output_of(usr / "bin/dicegame", "init", "game"))
    assert "held in 300 random games" in output_of(
        usr / "bin/dicegame", "check", tmp_path / "mine.cpp", cwd="/"
    )
    for linked in ["examples/program/bot.py", "scenarios/pig-class.toml", "include/dicegame/game.hpp"]:
        assert (usr / "share/doc/dicegame" / linked).is_file()
    assert "EXIT STATUS" in output_of("man", "-M", usr / "share/man", "dicegame")
    solved = output_of(
        sys.executable, "-c", f"import sys; sys.path[0] = '{usr}/lib/python3/dist-packages'\n{SOLVING}"
    )
    assert solved == f"{usr}/bin/dicegame 0.53\n"


@pytest.mark.release
def test_the_wheel_needs_nothing_of_the_checkout(tmp_path):
    output_of("env", f"DICEGAME_BUILD={BUILD}", ROOT / "tools/wheel", tmp_path)
    [wheel] = tmp_path.glob("dicegame-*-py3-none-manylinux_*.whl")
    output_of(sys.executable, "-m", "venv", "--system-site-packages", tmp_path / "venv")  # for cloudpickle
    scripts = tmp_path / "venv/bin"
    output_of(scripts / "pip", "install", "--no-index", wheel)
    program, chance = output_of(scripts / "python", "-c", SOLVING, cwd="/").split()
    assert program.startswith(str(tmp_path)) and chance == "0.53"
    assert all(str(tmp_path) in line for line in output_of("ldd", program).splitlines() if "libcaf" in line)
    (tmp_path / "mine.py").write_text(output_of(scripts / "dicegame", "init", "game.py"))
    assert "wins!" in output_of(
        scripts / "dicegame", "play", "mine", "random", "random", "--plugin", tmp_path / "mine.py"
    )
