"""Puts a class or a function into a file that another process can load, wherever it was defined."""

from __future__ import annotations

import atexit
import dataclasses
import hashlib
import io
import linecache
import os
import pickle
import re
import shutil
import sys
import tempfile
import types
from functools import lru_cache
from pathlib import Path
from typing import Any

from ._own_code import is_own, own_modules

LOADER = """# With the user's modules {modules}
from dicegame._shipping import unpickle

{name} = unpickle(*{parcel!r})
"""

# A field is known by which of these it holds. Debian 12's cloudpickle copies them, and so loses every field.
DATACLASS_MARKS = {
    id(each): name for name, each in vars(dataclasses).items() if type(each).__module__ == "dataclasses"
}


@lru_cache(maxsize=None)
def folder() -> Path:
    """It lasts as long as this process, since a result may have to be played again."""
    made, owner = tempfile.mkdtemp(prefix="dicegame-"), os.getpid()

    @atexit.register
    def remove() -> None:
        if os.getpid() == owner:  # and not a fork
            shutil.rmtree(made, ignore_errors=True)

    return Path(made)


def file_with(name: str, content: object, stem: str) -> str:
    """A Python file that has `content` under that name. Equal code gives equal files, unless it has sets."""
    modules = hashlib.sha256(b"".join(Path(each).read_bytes() for each in own_modules().values()))
    text = LOADER.format(modules=modules.hexdigest(), name=name, parcel=parcel_of(content))
    file = folder() / hashlib.sha256(text.encode()).hexdigest()[:16] / (re.sub(r"\W", "", stem) + ".py")
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    return str(file)


def parcel_of(content: object) -> tuple[list[str], dict[str, list[str]], bytes]:
    """The arguments of `unpickle`."""
    from ._program import Error  # only here, since each process that unpickles imports this file

    try:
        import cloudpickle
    except ImportError:
        raise Error("a class or a function needs cloudpickle to reach the engine; install that") from None
    sources: dict[str, list[str]] = {}

    class Pickler(cloudpickle.CloudPickler):  # type: ignore[misc]
        def reducer_override(self, item: object) -> Any:
            if isinstance(item, types.CodeType) and is_own(item.co_filename):
                keep_source(item, sources)
            if id(item) in DATACLASS_MARKS:
                return getattr, (dataclasses, DATACLASS_MARKS[id(item)])
            recipe = super().reducer_override(item)
            is_copied_class = isinstance(item, type) and isinstance(recipe, tuple)
            return without_tracking(recipe) if is_copied_class else recipe

    # Its own module is copied as a script would be, with its variables as they now are.
    home = getattr(content, "__module__", "")
    is_copied = home in own_modules() and home not in cloudpickle.list_registry_pickle_by_value()
    pickled = io.BytesIO()
    try:
        if is_copied:
            cloudpickle.register_pickle_by_value(sys.modules[home])
        Pickler(pickled).dump(content)
    except (pickle.PickleError, TypeError, AttributeError, RecursionError) as error:
        name = getattr(content, "__name__", content)
        raise Error(f"{name} runs in another process, and {error}; make that inside it instead") from None
    finally:
        if is_copied:
            cloudpickle.unregister_pickle_by_value(sys.modules[home])
    return [os.path.abspath(each) for each in sys.path], sources, pickled.getvalue()


def without_tracking(recipe: tuple[Any, ...]) -> tuple[Any, ...]:
    """cloudpickle gives each class a random id, which would make it new to every cache and checkpoint."""
    make, arguments, *rest = recipe
    steady = [
        None if isinstance(each, str) and re.fullmatch("[0-9a-f]{32}", each) else each for each in arguments
    ]
    return (make, tuple(steady), *rest)


def keep_source(code: types.CodeType, sources: dict[str, list[str]]) -> None:
    """A notebook's cell is in no file, so its lines go along, for faults and the debugger to quote."""
    if not os.path.isfile(code.co_filename):
        sources[code.co_filename] = linecache.getlines(code.co_filename)


def unpickle(import_path: list[str], sources: dict[str, list[str]], pickled: bytes) -> object:
    sys.path[:] = import_path
    for file, lines in sources.items():
        linecache.cache[file] = sum(map(len, lines)), None, lines, file
    return pickle.loads(pickled)
