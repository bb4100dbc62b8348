"""A campaign's league table, and under it the games that it counts."""

from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import paragraph, stack
from delvekit.printables.guide.layout import SECTION_GAP, Layout
from delvekit.printables.paper import PrintOptions
from delvekit.rules.parties.league import GAMES_HEAD, TABLE_HEAD, League, Row

TITLE = "League table"
_TABLE_SHARES = (1, 4, 2.4, 1.2, 1, 1.5, 1.4, 1, 1)
_GAMES_SHARES = (1.5, 3.4, 3, 1.3, 3)
_HEADING = 19.0  # the height of a section's


def league_pages(league: League, options: PrintOptions) -> list[Picture]:
    layout = Layout(options)
    pages = [[layout.title(TITLE, "Gold is counted after paying for deaths. RND are those of the living.")]]

    def add(heading: str, head: Row, rows: list[Row], shares: tuple[float, ...], centred: list[int]) -> None:
        """A table runs on to the next page under its own head."""
        widths = [layout.width * share / sum(shares) for share in shares]
        room = layout.height - stack(pages[-1], SECTION_GAP).height - SECTION_GAP
        top, used = _HEADING + layout.table(head, [], widths).height, 0.0
        runs: list[list[Row]] = [[]]
        for row in rows:
            height = layout.table([], [row], widths).height
            if top + used + height > room:
                runs.append([])
                room, used = layout.height, 0.0
            runs[-1].append(row)
            used += height
        for number, run in enumerate(runs):
            if number:
                pages.append([])
            if run:
                pages[-1].append(layout.section(heading, layout.table(head, run, widths, centred)))

    add("Standings", TABLE_HEAD, league.table, _TABLE_SHARES, [0, *range(3, 9)])
    pages[-1] += [paragraph("\n".join(league.notes), layout.width, layout.small)]
    add("Games", GAMES_HEAD, league.games, _GAMES_SHARES, [3])
    bodies = [body for sections in pages for body in layout.flow(sections)]
    return [layout.page(body, "DungeonCrawl", number, len(bodies), TITLE) for number, body in enumerate(bodies, 1)]
