"""The guide's page on how simulated games of this dungeon went."""

from collections.abc import Sequence

from delvekit.layouts.model import Dungeon
from delvekit.layouts.playtest import Playtest, Share
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import paragraph
from delvekit.printables.guide.layout import Layout
from delvekit.printables.maps.heat import heat_maps

_MOST_COLUMNS = 8
_MOST_LISTED = 8
_LABEL = 130.0
_MAP_HEIGHT = 290.0


def playtest_sections(layout: Layout, dungeon: Dungeon, report: Playtest) -> list[Picture]:
    def words(text: str) -> Picture:
        return paragraph(text, layout.width, layout.body)

    def table(label: str, shares: Sequence[Share], more: Sequence[Sequence[str]] = ()) -> Picture:
        shown = min(len(shares), _MOST_COLUMNS)
        rows = [
            ["Wins, with a 95% margin", *(f"{share.wins:.0%} ± {share.margin * 100:.0f}" for share in shares)],
            *more,
        ]
        head = [label, *(str(share.number) for share in shares[:shown])]
        widths = [_LABEL, *[(layout.width - _LABEL) / shown] * shown]
        return layout.table(head, [row[: shown + 1] for row in rows], widths, range(1, shown + 1))

    firsts = [
        [f"First to site {site.number}", *(f"{share:.0%}" if site.games else "–" for share in site.first.values())]
        for site in report.candidates[:_MOST_LISTED]
    ]
    tables, verdict = [table("Entrance", report.entrances, firsts)], report.verdict_words
    if not report.solitaire:
        tables.append(table("Seat (1 plays first)", report.seats))
        verdict += f" Nobody won {report.undecided:.0%} of games."
    left_out = list(report.not_played[:_MOST_LISTED])
    if len(report.not_played) > _MOST_LISTED:
        left_out.append("And more: delvekit playtest lists all.")
    small = [f"{report.method_words} People will play differently.", *(f"Not played. {line}" for line in left_out)]
    return [
        layout.title("How it plays", report.length_words),
        layout.section("Who wins", words(verdict), *tables),
        layout.section(
            "What happens",
            words(report.action_words),
            heat_maps(dungeon, report, layout.theme, layout.width, _MAP_HEIGHT),
            words(f"A larger spot means more often. {report.room_words}"),
        ),
        paragraph("\n".join(small), layout.width, layout.small),
    ]
