"""Makes any chance but the engine's dice a fault, since no seed could repeat it and no solver see it."""

from __future__ import annotations

import builtins
import random
import sys
import traceback
from typing import Any, Callable, NoReturn

from .._own_code import is_own
from .faults import Fault


class ChanceGuard:
    def __init__(self) -> None:
        self.allows_own_seeds = True  # as the rules are set up, such a generator may lay out a board
        shared = getattr(random.seed, "__self__")
        for name in "random", "getrandbits":
            self._guard(random.Random, name, lambda generator, *_: generator is shared)
            self._guard(random.SystemRandom, name, lambda *_: True)  # from which numpy takes its seeds
        self._guard(random.Random, "seed", lambda _, seed=None, *__: seed is None)
        random.random, random.getrandbits = shared.random, shared.getrandbits  # bound anew, to the guards
        self._usual_import = builtins.__import__
        setattr(builtins, "__import__", self._import)

    def _guard(self, owner: type, name: str, is_unseeded: Callable[..., bool]) -> None:
        usual = getattr(owner, name)

        def guarded(*arguments: object, **more: object) -> object:
            if (is_unseeded(*arguments) or not self.allows_own_seeds) and is_called_by_author():
                refuse()
            return usual(*arguments, **more)

        setattr(owner, name, guarded)

    def _import(self, name: str, *arguments: Any, **more: Any) -> object:
        """numpy's shared generator is in C, so its functions are replaced before the author has them."""
        module = self._usual_import(name, *arguments, **more)
        if name.partition(".")[0] == "numpy" and is_called_by_author():
            functions = self._usual_import("numpy.random").random
            for key, each in list(vars(functions).items()):
                if isinstance(getattr(each, "__self__", None), functions.RandomState):
                    setattr(functions, key, refuse)
        return module


def is_called_by_author() -> bool:
    """A library may draw numbers for its own ends, such as the name of a temporary file."""
    files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe(1)))
    return is_own(next(file for file in files if file not in (__file__, random.__file__)))


def refuse(*_: object, **__: object) -> NoReturn:
    raise Fault("used `random`", "take all chance from the `dice` that `roll` is handed")
