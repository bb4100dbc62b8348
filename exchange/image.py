"""Plain pictures, for clients that take nothing else: the map for host and players, and the tokens."""

from delvekit.exchange.credits import credits_text
from delvekit.exchange.frame import frame_for
from delvekit.exchange.options import ExportOptions
from delvekit.exchange.pictures import Audience, map_png
from delvekit.exchange.tokens import party_face, token_files, token_png, tokens_on
from delvekit.layouts.model import Dungeon, Level

PIXELS = 70  # Roll20's square


def level_files(dungeon: Dungeon, level: Level, options: ExportOptions) -> dict[str, bytes]:
    frame, theme = frame_for(level, options.pixels, PIXELS), options.theme
    audiences: list[Audience] = ["host", "player"]
    if any(space.sealed for space in level.spaces):
        audiences.append("explored")
    # The squares come last, since Owlbear reads the last pair of numbers in a name.
    ending = f"{'' if options.grid else 'gridless-'}{frame.pixels}px_{frame.across}x{frame.down}.png"
    maps = {f"{options.stem}-{who}-{ending}": map_png(dungeon, level, frame, options, who) for who in audiences}
    tokens = token_files(tokens_on(dungeon, level), theme)
    for number, party in enumerate(theme.parties[: dungeon.settings.players], 1):
        tokens[f"party-{number}"] = token_png(party_face(party, theme))
    pictures = maps | {f"{options.stem}-tokens/{name}.png": tokens[name] for name in sorted(tokens)}
    return pictures | {f"{options.stem}-credits.txt": credits_text()}
