"""The loose pieces that a host sets out as the party finds them."""

from collections.abc import Sequence

from delvekit.layouts.model import Level, Marker
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.maps.signs import sign_face
from delvekit.printables.maps.symbols import doorway_sign
from delvekit.printables.theme import Theme
from delvekit.printables.tokens.counters import counter, wound_marker
from delvekit.printables.tokens.faces import token_face
from delvekit.printables.tokens.layout import Group

_WOUNDS = 12


def found_tokens(level: Level, theme: Theme, objective: str, more: Sequence[Picture] = ()) -> list[Group]:
    """A trap's counter does not say its kind, which a search does not tell."""

    def token(marker: Marker, name: str) -> Picture:
        return counter(token_face(marker, theme), name.capitalize(), theme)

    trap = counter(sign_face(Marker("trap", ((0, 0),)), theme), "Trap", theme)
    tokens = [
        *(token(Marker("objective", marker.cells), objective) for marker in level.markers_of("objective")),
        *(
            token(marker, marker.name or marker.kind)
            for kind in ("special", "chest")
            for marker in level.markers_of(kind)
        ),
        *more,
        *(trap for marker in level.markers_of("trap") for _ in marker.cells),
        *(
            counter(doorway_sign("secret", 2.0, theme), "Secret door", theme)
            for link in level.links
            if link.kind == "secret"
        ),
    ]
    wound = wound_marker(theme)
    return [
        Group("Tokens", "Keep these out of sight. Set each down when it is found.", tokens, trap),
        Group("Wounds", "Put them beside a monster.", [wound] * _WOUNDS, wound),
    ]
