"""When a box is too small: which pieces to add, found by building with them."""

import math
from collections import Counter
from itertools import islice

from msgspec.structs import replace

from delvekit.generator.box import SPARE, PieceBox, is_whole_room
from delvekit.generator.brief import Brief
from delvekit.generator.recipe import can_be_made, fair_dungeons
from delvekit.layouts.model import SetPiece, Settings
from delvekit.layouts.pieces import FLOOR_KINDS
from delvekit.layouts.tile_sets import load_tile_set

PLENTY = 500


def lacking_basics(brief: Brief) -> Counter[SetPiece]:
    """What the box lacks by simple counting, before any plan is tried."""
    box, lacking = brief.box, Counter[SetPiece]()
    if box is None:
        return lacking

    def add(count: int, kind: str) -> None:
        """Copies of the smallest piece of a kind, in the box or else in the standard set."""
        for stock in (box.stock, load_tile_set("standard").stock):
            pieces = [piece for piece, _ in stock if piece.kind == kind and (kind != "room" or is_whole_room(piece))]
            if pieces and count > 0:
                lacking[min(pieces, key=lambda piece: piece.width * piece.height)] += count
                return

    if not box.built_rooms:
        add(brief.chambers + brief.vault - len(box.whole_rooms), "room")
    if not box.stair_lengths or not box.count("block"):
        add(brief.entrances - (box.count("stairs") if box.stair_lengths else 0), "stairs")
    add(max(brief.entrances, math.ceil((brief.chambers + brief.vault) / 2)) - box.count("door"), "door")
    return lacking


def pieces_to_add(settings: Settings, brief: Brief, attempts: int) -> Counter[SetPiece]:
    """Pieces with which the box really does build a dungeon. Empty if none were found."""
    assert brief.box
    wanted = lacking_basics(brief)
    labels = {piece.label for piece, _ in brief.box.stock}
    own = [piece for piece, _ in _with(brief, wanted).box.stock if piece.kind in FLOOR_KINDS]  # type: ignore[union-attr]
    others = [
        piece for piece, _ in load_tile_set("standard").stock if piece.kind == "passage" and piece.label not in labels
    ]
    for kinds in (own, own + others):
        spares = {replace(piece, label=piece.label + SPARE): piece for piece in kinds if not is_whole_room(piece)}
        generous = _with(brief, wanted + Counter(dict.fromkeys(spares, PLENTY)))
        by_label, short = {spare.label: piece for spare, piece in spares.items()}, Counter[SetPiece]()
        # Each plan that spares make possible shows what is short. The list grows until the box really does.
        for dungeon in islice(fair_dungeons(settings, generous, attempts, compare=False), 4):
            short |= Counter(by_label[at.label] for at in dungeon.levels[0].placements if at.label in by_label)
            if wanted + short and can_be_made(settings, _with(brief, wanted + short), attempts):
                return wanted + short
    return Counter()


def _with(brief: Brief, more: Counter[SetPiece]) -> Brief:
    return replace(brief, box=(brief.box or PieceBox(())).plus(more.items()))


def listed(pieces: Counter[SetPiece]) -> str:
    def sized(piece: SetPiece) -> str:
        return piece.name.lower() + (f", {piece.width}x{piece.height}" if piece.kind != "door" else "")

    return "; ".join(f"{count} of {piece.label} ({sized(piece)})" for piece, count in pieces.items())
