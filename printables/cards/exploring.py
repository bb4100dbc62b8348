"""The cards for what a party meets: encounter tokens, locks, traps, special spots and portals."""

from collections.abc import Sequence

from msgspec.structs import replace

from delvekit.printables.cards.column import Column, bold, flagged, roll_of, wording
from delvekit.printables.cards.diagrams import clock
from delvekit.printables.cards.frame import ChartCard
from delvekit.printables.cards.terms import key_to
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import beside
from delvekit.rules.charts import Result
from delvekit.rules.dice import Dice
from delvekit.rules.rulebook import CardResult, Rulebook, Suit
from delvekit.rules.urts import urts_table

_SUITS: dict[Suit, str] = {
    "hearts": "mdi:heart",
    "diamonds": "mdi:cards-diamond",
    "clubs": "mdi:cards-club",
    "spades": "mdi:cards-spade",
}


def _draws(column: Column, results: Sequence[CardResult], ems: float) -> Picture:
    rows = [(bold(flagged(result, result.card)), wording(result, result.text)) for result in results]
    return column.table((), rows, (ems + (0.5 if any(result.house for result in results) else 0.0), 0))


def encounter_card(rulebook: Rulebook) -> ChartCard:
    passages = rulebook.passages

    def meeting(column: Column) -> list[Picture]:
        return [column.chart(rulebook.encounter), column.chart(rulebook.tier), column.passage(passages["encounter"])]

    def winning(column: Column) -> list[Picture]:
        rows = [
            (bold(flagged(reward, tier.title())), str(Dice.parse(reward.gold)), str(Dice.parse(reward.goodies)))
            for tier, reward in rulebook.rewards.items()
        ]
        table = column.table(("Tier", "Gold", "Goodies"), rows, (0, 6, 6), [1, 2])
        return [column.passage(passages["rewards"], table), column.chart(rulebook.goodie_kind), direction(column)]

    def direction(column: Column) -> Picture:
        passage, face = passages["direction"], clock(column)
        words = column.narrowed(face.width + 8).lines(passage.lines)
        return column.section(passage.title, beside([face, words], 8, centred=True))

    def words(column: Column) -> list[Picture]:
        return [column.passage(passages[name]) for name in ("dice", "goodies", "example")]

    return ChartCard(
        "Encounters and rewards",
        "encounter",
        [(1.1, meeting), (1, winning), (0.9, words)],
        key_to("mv", "av", "dv", "cd", "mod"),
    )


def lock_card(rulebook: Rulebook) -> ChartCard:
    passages = rulebook.passages

    def locks(column: Column) -> list[Picture]:
        return [column.passage(passages["locks"], _draws(column, rulebook.contents, 6.2))]

    def traps(column: Column) -> list[Picture]:
        return [column.chart(rulebook.traps), column.passage(passages["traps"])]

    def hazards(column: Column) -> list[Picture]:
        return [column.passage(passages["hazards"]), column.passage(rulebook.chasms)]

    return ChartCard(
        "Doors, chests and traps",
        "chest",
        [(1, locks), (1.05, traps), (0.9, hazards)],
        key_to("mv", "av", "dv", "cd", "mod"),
    )


def shrine_card(rulebook: Rulebook, portals: int) -> ChartCard:
    shrine = rulebook.shrine

    def suit(column: Column, name: Suit) -> Picture:
        return column.section(name.title(), _draws(column, shrine.courts[name], 1.5), symbol=_SUITS[name])

    def red(column: Column) -> list[Picture]:
        return [suit(column, "hearts"), suit(column, "diamonds")]

    def black(column: Column) -> list[Picture]:
        inked = replace(column, colour=column.page.ink)
        return [suit(inked, "clubs"), suit(inked, "spades")]

    def start(column: Column) -> list[Picture]:
        return [column.passage(rulebook.passages["shrine"], _draws(column, shrine.numbers, 5.6))]

    def start_and_urts(column: Column) -> list[Picture]:
        chart = urts_table(portals)
        # One row stands for all the portals, so that any number of them fits.
        first = Result(f"1-{portals}" if portals > 1 else "1", "The portal with that number")
        rows = column.results([first, *chart.rows[portals:]])
        rules = column.lines([f"**The {chart.name} (URTS).**", *rulebook.urts.rules])
        return [*start(column), column.section("Portals", rules, rows, note=roll_of(chart), symbol="portal")]

    key = key_to("mv", "av", "cd", "wnd", "mr")
    if not portals:
        return ChartCard("Special spots", "special", [(0.8, start), (1, red), (1, black)], key)
    columns = [(1.45, start_and_urts), (1.1, red), (0.9, black)]
    return ChartCard("Special spots and portals", "special", columns, key)
