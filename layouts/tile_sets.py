"""Tile sets: the pieces in a host's box, read from TOML. docs/tile-sets.md describes the file."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import Step
from delvekit.basics.reading import read_template, read_user_toml
from delvekit.layouts.model import Compass, PieceKind, SetPiece
from delvekit.layouts.pieces import COMPASS, DOORWAY, FLOOR_KINDS
from delvekit.rules.house_rules.fields import Faults, folded, one_of, read_table, several, suggestion, text, whole

MOST_KINDS = 200
MOST_COPIES = 2000
LONGEST_SIDE = 12
USUAL_PLAYERS = 4
SHAPES = ("plain", "hall", "rotunda", "octagon")
GROUND = ("shallow-water", "deep-water", "lava", "chasm", "bridge", "carpet", "mosaic")


class TileSet(Struct, frozen=True):
    name: str
    about: str
    stock: tuple[tuple[SetPiece, int], ...]  # each piece, and how many of it there are
    players: int = USUAL_PLAYERS  # that its tokens, sheets and cards are printed for


def shipped_sets() -> list[str]:
    return sorted(
        file.name.removesuffix(".toml") for file in files("delvekit.templates").joinpath("tilesets").iterdir()
    )


def load_tile_set(name_or_path: str | Path) -> TileSet:
    """A shipped set by its name, or else a host's TOML file."""
    if isinstance(name_or_path, Path) or re.search(r"[./\\]", name_or_path):
        return _read(read_user_toml(name_or_path, "tile-set"), str(name_or_path))
    if folded(name_or_path) not in shipped_sets():
        advice = suggestion(name_or_path, shipped_sets())
        words = f"There is no tile set {name_or_path[:40]!r}.{advice} For your own, give its .toml file."
        raise DelvekitError(words, setting="tiles")
    return _shipped(folded(name_or_path))


@cache
def _shipped(name: str) -> TileSet:
    return _read(read_template(f"tilesets/{name}.toml", dict[str, Any]), name)


def pooled(sets: Sequence[TileSet]) -> tuple[tuple[SetPiece, int], ...]:
    """Several sets in one box. Pieces with the same label must be the same."""
    stock: dict[str, tuple[SetPiece, int]] = {}
    for tile_set in sets:
        for piece, count in tile_set.stock:
            first, before = stock.get(piece.label, (piece, 0))
            if replace(piece, name=first.name) != first:
                own = [each.name for each in sets if each.name not in shipped_sets()]
                raise DelvekitError(
                    f"These sets cannot share a box: two different pieces are labelled {piece.label}.",
                    cause="conflict",
                    setting="tiles",
                    mends=[Step("relabel", name) for name in own[-1:]],
                )
            stock[piece.label] = first, before + count
    return tuple(stock.values())


def _label(value: object) -> str:
    if not re.fullmatch(r"[A-Z0-9]{1,4}", label := str(value).strip().upper()):
        raise DelvekitError("this must be one to four letters or digits, such as R1.")
    return label


def _size(value: object) -> tuple[int, int]:
    sides = value if isinstance(value, list) else re.split("[xX×]", str(value))
    if len(sides) != 2:
        raise DelvekitError("this must be the squares across and down, such as [4, 6].")
    width, height = map(whole(1, LONGEST_SIDE), sides)
    return width, height


def _switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise DelvekitError("this must be true or false, without quotes.")
    return value


def _walls(value: object) -> tuple[str, ...]:
    sides = COMPASS if folded(str(value)) == "all" else several(one_of(COMPASS, "a side"))(value)
    return tuple(side for side in COMPASS if side in sides)


def _doorways(value: object) -> tuple[tuple[Compass, int], ...]:
    """In the order of their numbers: clockwise from the north-west corner."""
    if not isinstance(value, dict):
        raise DelvekitError("this must give places by side, such as { north = [1], east = [0, 4] }.")
    places = {
        (COMPASS.index(one_of(COMPASS, "a side")(side)), whole(0, LONGEST_SIDE)(start))
        for side, starts in value.items()
        for start in (starts if isinstance(starts, list) else [starts])
    }
    return tuple(
        (COMPASS[side], start) for side, start in sorted(places, key=lambda at: (at[0], at[1] * (1.5 - at[0])))
    )


def _read(record: dict[str, Any], source: str) -> TileSet:
    faults = Faults()
    head = read_table(
        record,
        {"name": text(40), "about": text(300), "players": whole(2, 6), "pieces": lambda v: v},
        "a key",
        "top",
        faults,
    )
    tables = head.get("pieces")
    if not isinstance(tables, list) or not 0 < len(tables) <= MOST_KINDS:
        faults.add("pieces", f"a set needs 1 to {MOST_KINDS} tables, each headed [[pieces]].")
        tables = []
    props = read_template("places.toml", dict[str, Any])["props"]
    readers = {
        "label": _label,
        "name": text(40),
        "kind": one_of(get_args(PieceKind), "a kind of piece"),
        "size": _size,
        "count": whole(0, MOST_COPIES),
        "walls": _walls,
        "doorways": _doorways,
        "shape": one_of(SHAPES, "a shape"),
        "lips": _switch,
        "shows": one_of([*GROUND, *props], "a terrain or a prop"),
    }
    stock: list[tuple[SetPiece, int]] = []
    for number, table in enumerate(tables, 1):
        known, where = len(faults.found), f"piece {number}"
        values = read_table(table, readers, "a key", where, faults)
        if len(faults.found) == known:
            with faults.at(f"{where} ({values['label']})" if "label" in values else where):
                piece = _piece(values, props)
                if any(piece.label == other.label for other, _ in stock):
                    raise DelvekitError(
                        "an earlier piece has this label. Give each its own, or raise that one's count."
                    )
                stock.append((piece, values.get("count", 1)))
    if faults.found:
        raise DelvekitError("\n  - ".join([f"{source} cannot be used as a tile set:", *faults.found[:20]]))
    name = head.get("name") or re.sub(r"[^\w -]", "", Path(source).stem)[:40] or "tiles"
    return TileSet(
        name,
        head.get("about", ""),
        tuple((piece, count) for piece, count in stock if count),
        head.get("players", USUAL_PLAYERS),
    )


def _piece(values: dict[str, Any], props: dict[str, Any]) -> SetPiece:
    kind, shows = values.get("kind"), values.get("shows", "")
    size: Any = values.get(
        "size", (2, 2) if kind == "door" else tuple(props[shows]["size"]) if shows in props else None
    )
    needed = {"label": values.get("label"), "kind": kind, "size": size, "shows": shows or kind != "overlay"}
    if lacking := [key for key, value in needed.items() if not value]:
        raise DelvekitError(f"it needs a line for {' and '.join(lacking)}.")
    allowed = ["walls", "doorways", "shape", "lips"] if kind in FLOOR_KINDS else []
    if kind == "overlay":
        allowed.append("shows")
    if stray := [
        key for key in ("walls", "doorways", "shape", "lips", "shows") if key in values and key not in allowed
    ]:
        raise DelvekitError(f"a piece of kind {kind} takes no {stray[0]}.")
    if kind == "door" and size != (2, 2):
        raise DelvekitError("a door is always two squares wide. Leave out its size.")
    if shows in props and list(size) != props[shows]["size"]:
        raise DelvekitError(f"a {shows} is always {props[shows]['size']}. Leave out its size.")
    walls, doorways, shape = values.get("walls", ()), values.get("doorways", ()), values.get("shape", "plain")
    if shape != "plain" and (kind != "room" or walls != COMPASS or min(size) < 4):
        raise DelvekitError(f'a {shape} must be a room of at least 4 by 4, with walls = "all".')
    for side, start in doorways:
        length = size[COMPASS.index(side) % 2]
        if side not in walls or start + DOORWAY > length or (side, start + 1) in doorways:
            raise DelvekitError(
                f"the {side} doorway at {start} must be in a wall, and fit in its {length} squares beside any other. "
                "A doorway is two squares wide, and its place counts from 0 at the west or north end."
            )
    name = values.get("name") or (shows or values["kind"]).replace("-", " ").capitalize()
    return SetPiece(
        values["label"],
        name,
        values["kind"],
        size[0],
        size[1],
        walls,
        doorways,
        shape,
        shows,
        values.get("lips", False),
    )
