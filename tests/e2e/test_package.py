"""The Debian package, unpacked away from the checkout."""

import subprocess

import pytest

from manual import BUILD_PATIENCE
from support import BUILD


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
