"""A numbered standee for each critter that a roll can bring."""

from msgspec.structs import replace

from delvekit.printables.bestiary.roster import Troop, figure_colour
from delvekit.printables.drawing.fonts import text_width
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.drawing.typeset import TextStyle, fitted_size, paragraph
from delvekit.printables.icons import critter_glyph
from delvekit.printables.theme import Theme
from delvekit.printables.tokens.layout import SMALL
from delvekit.printables.tokens.standees import Build, Look, standee

# Four rows of the one, or three of the other, fill a sheet of either paper.
_LESSER = Build(INCH * 3 / 4, 60, 33)
_GREATER = Build(INCH * 5 / 6, 86, 53)
_BAND_MIDDLE = 6.6  # above the foot of a face
_BELOW_NUMBER = 13.5
_HERO_WOUNDS = 3


def troop_standees(troop: Troop, theme: Theme) -> list[Picture]:
    """The band takes the name. Of a long one it takes the end, and the start stands over a smaller figure."""
    critter, colour = troop.critter, figure_colour(theme)
    build = _LESSER if troop.tier == "low" else _GREATER
    room, name = build.width - 5, critter.name
    cuts = [0, *(at + 1 for at, letter in enumerate(name) if letter == " "), *range(len(name))]
    cut = next(at for at in cuts if text_width(name[at:], "bold", SMALL) <= room)
    start = paragraph(name[:cut], room, TextStyle(SMALL, colour, "bold", 1, "middle"))
    build = replace(build, figure=max(4, build.figure - start.height))
    figure = critter_glyph(name, critter.icon).removeprefix("own:")
    strips, wounds = [], critter.stats.wounds if critter.stats else _HERO_WOUNDS
    for number in range(1, troop.count + 1):
        look = Look("", figure, colour, number, f"{troop.tier} chart", wounds=wounds, portrait=critter.picture)
        strip = standee(build, look, theme)
        foot, size = strip.height - build.base / 2, fitted_size(name[cut:], room, "bold", 8)
        strip.place(start, 2.5, foot - build.face + _BELOW_NUMBER)
        strip.label(build.width / 2, foot - _BAND_MIDDLE, name[cut:], size, theme.page.paper)
        strips.append(strip)
    return strips
