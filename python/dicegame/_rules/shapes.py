"""Most games keep the shape of their first state. Code that is written out for that shape is quicker.

For State(scores=[0, 0], seat=0), `pack` is in effect:

    v2, v3 = split1(v1)
    v4, v5 = split2(v2)
    return [5, MARK_OF_STATE, MARK_OF_LIST_OF_2, v3, v4, v5]

Any other shape raises KeyError or ValueError, and goes to the packer itself.
"""

from __future__ import annotations

from typing import Any, Callable

from .packing import HIGHEST, LOWEST, Packer

SOURCE = """
def pack(v1):
    try:
        {splitting}
        return [{tokens}]
    except (KeyError, ValueError):
        return packer.pack(v1)

def unpack(tokens):
    try:
        {names}, = tokens
        if {has_same_marks}:
            return {value}
    except (KeyError, ValueError):
        pass
    return packer.unpack(tokens)
"""
SPLIT = "({parts}) = split{0}(v{0}) if type(v{0}) is kind{0} {guard} else wrong_shape[0]"
TOKEN = f"v{{0}} if type(v{{0}}) is int and {LOWEST} <= v{{0}} <= {HIGHEST} else atom_tokens[id(v{{0}})]"
VALUE = f"v{{0}} if v{{0}} >= {LOWEST} else atoms[v{{0}}]"


def quicker_for(
    sample: list[int], packer: Packer
) -> tuple[Callable[[object], list[int]], Callable[[list[int]], Any]]:
    """Gives the packer's `pack` and `unpack`, but quicker for values of the same shape as that sample."""
    names: dict[str, Any] = {"packer": packer, "wrong_shape": {}, **vars(packer)}
    parts_of: dict[int, range] = {}  # by place, for each value that is no small number and no atom
    splitting, end = ["pass"], 2
    for place, token in enumerate(sample):
        if token >= LOWEST or token in packer.atoms:
            continue
        kind, count, names[f"split{place}"], names[f"build{place}"] = packer.marks[token]
        names[f"kind{place}"] = kind
        parts_of[place], end = range(end, end + count), end + count
        guard = f"and len(v{place}.__dict__) == {count}" if "__dict__" in dir(kind) else ""
        if kind is int:
            guard = f"and not {LOWEST} <= v{place} <= {HIGHEST}"
        parts = "".join(f"v{each}, " for each in parts_of[place])
        splitting.append(SPLIT.format(place, parts=parts, guard=guard))

    def value_at(place: int) -> str:
        if place not in parts_of:
            return VALUE.format(place)
        parts = ", ".join(map(value_at, parts_of[place]))
        return f"[{parts}]" if names[f"kind{place}"] is list else f"build{place}({parts})"

    places = range(1, len(sample))
    source = SOURCE.format(
        splitting="; ".join(splitting),
        tokens=", ".join(
            [str(sample[0]), *(str(sample[at]) if at in parts_of else TOKEN.format(at) for at in places)]
        ),
        names=", ".join(f"v{place}" for place in [0, *places]),
        has_same_marks=" and ".join(["True", *(f"v{place} == {sample[place]}" for place in parts_of)]),
        value=value_at(1),
    )
    exec(compile(source, __file__, "exec"), names)
    return names["pack"], names["unpack"]
