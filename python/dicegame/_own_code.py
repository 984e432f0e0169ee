"""Tells a user's own code from Python's, from installed packages and from ours."""

from __future__ import annotations

import os
import sys

_NOT_OWN = (os.path.dirname(os.__file__) + os.sep, os.path.dirname(__file__) + os.sep, "<frozen ")


def is_own(file: str) -> bool:
    return not (file.startswith(_NOT_OWN) or "-packages" + os.sep in file)


def own_modules() -> dict[str, str]:
    """The file of each that has been imported, in order of name."""
    modules = sorted(sys.modules.copy().items())
    files = {name: getattr(module, "__dict__", {}).get("__file__") for name, module in modules}
    return {
        name: file
        for name, file in files.items()
        if name not in ("__main__", "__mp_main__") and file and is_own(file) and os.path.isfile(file)
    }
