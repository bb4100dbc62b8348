"""The face of each token that a map shows. Maps, legends and the token sheets all draw these."""

from delvekit.layouts.model import Marker
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.icons import icon
from delvekit.printables.theme import Theme


def token_face(marker: Marker, theme: Theme) -> Picture:
    """A token, centred on the origin and 1 across. Its text is 6 pt or more from a scale of 12 up."""
    face = Picture()
    face.draw(Path().circle(0, 0, 0.48), fill=theme.tokens[marker.kind], stroke=theme.page.ink, width=0.04)
    if marker.number:
        face.label(0, 0, str(marker.number), 0.7, theme.page.paper)
    else:
        face.place(icon(marker.name or marker.kind, theme.page.paper), scale=0.6)
    return face
