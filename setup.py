"""Lets pip build the program with CMake, and put it inside the package. pyproject.toml has the rest."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

ROOT = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("DICEGAME_BUILD", ROOT / "build"))
ADVICE = "dicegame needs the `build` packages of tools/packages.txt; `tools/run` installs them"


def cmake(*arguments: object) -> None:
    try:
        subprocess.run(["cmake", *map(str, arguments)], check=True)
    except (OSError, subprocess.CalledProcessError):
        raise SystemExit(ADVICE) from None


class BuildWithProgram(build_py):
    def run(self) -> None:
        super().run()
        cmake("-S", ROOT, "-B", BUILD)
        cmake("--build", BUILD, "--target", "dicegame_program", "--parallel", len(os.sched_getaffinity(0)))
        package = Path(self.build_lib, "dicegame").resolve()
        for component in "program", "headers":
            cmake("--install", BUILD, "--prefix", package, "--component", component, "--strip")


class ForOnePlatform(Distribution):
    def has_ext_modules(self) -> bool:
        return True


setup(cmdclass={"build_py": BuildWithProgram}, distclass=ForOnePlatform)
