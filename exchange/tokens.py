"""The markers that a host lays on an exported map, and their pictures."""

import re
from dataclasses import dataclass

from msgspec.structs import replace

from delvekit.exchange.credits import credited
from delvekit.layouts.grid import bounds
from delvekit.layouts.model import TOKEN_KINDS, Dungeon, Level, Marker, Point
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.pdf import to_png
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.icons import has_icon, icon
from delvekit.printables.maps.signs import SIGN_KINDS, sign_face, sign_icon
from delvekit.printables.maps.views import seeks_lair
from delvekit.printables.theme import PartyStyle, Theme
from delvekit.printables.tokens.faces import token_face

TOKEN_PIXELS = 280  # four times Roll20's square, to stay sharp when zoomed in
_LARGEST = 1.5  # squares: an entrance's token leaves its stairs in view


@dataclass(frozen=True)
class Token:
    marker: Marker
    lair: bool
    middle: Point
    size: float

    @property
    def name(self) -> str:
        """Words for a file's name. Tokens that share them look the same."""
        marker = self.marker
        kind = ("lair" if self.lair else "flag") if marker.kind == "objective" else marker.kind
        detail = str(marker.number or (marker.name if has_icon(marker.name) and marker.name != kind else ""))
        if marker.kind in SIGN_KINDS:
            detail = sign_icon(marker).removeprefix(kind)
        return re.sub(r"\W+", "-", f"{kind} {detail}".strip())

    def face(self, theme: Theme) -> Picture:
        marker = self.marker
        if marker.kind in SIGN_KINDS:
            return sign_face(marker, theme)
        if marker.kind not in TOKEN_KINDS:  # hidden dressing borrows the outline of a special spot
            marker = replace(marker, kind="special", name=marker.name if has_icon(marker.name) else marker.kind)
        return token_face(marker, theme, lair=self.lair)


def tokens_on(dungeon: Dungeon, level: Level) -> list[Token]:
    """The loose tokens, and whatever is hidden from the players."""
    tokens, lair = [], seeks_lair(dungeon)
    for marker in level.markers:
        if marker.kind in TOKEN_KINDS or marker.host_only:
            left, top, right, bottom = bounds(marker.cells)
            middle = (left + right) / 2, (top + bottom) / 2
            tokens.append(Token(marker, lair, middle, min(right - left, bottom - top, _LARGEST)))
    return tokens


def party_face(party: PartyStyle, theme: Theme) -> Picture:
    face = Picture()
    face.draw(Path().circle(0, 0, 0.47), fill=party.colour, stroke=theme.page.ink, width=0.035)
    face.draw(Path().circle(0, 0, 0.41), stroke=theme.page.paper, width=0.025)
    face.place(icon(party.symbol, theme.page.paper), scale=0.54)
    return face


def token_png(face: Picture) -> bytes:
    picture = Picture(TOKEN_PIXELS, TOKEN_PIXELS)
    # Some outlines stand a little proud of the face's square.
    picture.place(face, TOKEN_PIXELS / 2, TOKEN_PIXELS / 2, scale=TOKEN_PIXELS * 0.96)
    return credited(to_png(picture, 1, clear=True))


def token_files(tokens: list[Token], theme: Theme) -> dict[str, bytes]:
    """One picture for each look, by the token's name."""
    return {name: token_png(token.face(theme)) for name, token in {token.name: token for token in tokens}.items()}
