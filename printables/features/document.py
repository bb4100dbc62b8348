"""features.pdf: the rules in brief, the host's map, the counters and the cards."""

from delvekit.basics.phrases import first_few
from delvekit.layouts.feature_tags import feature_markers
from delvekit.layouts.model import Dungeon
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.features.cards import card_sheets
from delvekit.printables.features.counters import counter_groups, tile_counter_groups
from delvekit.printables.features.pages import host_pages, rules_page
from delvekit.printables.guide.layout import Layout
from delvekit.printables.paper import PrintOptions
from delvekit.printables.sheet import sheet_page, usable_box
from delvekit.printables.tokens import piece_sheets
from delvekit.rules.features.converting import Converter
from delvekit.rules.features.model import Feature
from delvekit.rules.features.tables import catalogue, feature_table

_MOST_ROLLS = 3  # on a card's heading


def feature_pages(
    dungeon: Dungeon, options: PrintOptions, converter: Converter | None = None, *, everything: bool = False
) -> list[Picture]:
    """The features in the dungeon and the host's own, or else all. With none of them there are no pages.

    With no converter, the cards are in Warhammer Quest's terms.
    """
    own, theme, layout = dungeon.settings.own_features, options.theme, Layout(options)
    known = catalogue(own)
    spare = list(known.values() if everything else own)
    names = {marker.name for level in dungeon.levels for marker in feature_markers(level)}
    features = [feature for feature in known.values() if feature.name in names or feature in spare]
    if not features:
        return []
    table = feature_table("d66", own)

    def rolls(feature: Feature) -> str:
        found = [str(roll) for roll, results in table.items() if feature in results]
        return first_few(found, _MOST_ROLLS)

    on_squares = not converter or converter.terms.on_squares
    # Rival parties have no host, and none of them may see the whole plan.
    mapped = on_squares and not dungeon.settings.competitive and not (converter and converter.terms.mapped_in_guide)
    reading = [*rules_page(layout, dungeon, converter), *(host_pages(layout, dungeon) if mapped else [])]
    groups = (counter_groups if on_squares else tile_counter_groups)(dungeon, spare, theme)
    sheets = [("counters", sheet) for sheet in piece_sheets(groups, options)]
    box = usable_box(options.paper)
    for cards in card_sheets([(feature, rolls(feature)) for feature in features], theme, converter, blank=everything):
        sheets.append(("cards", sheet := Picture()))
        sheet.place(cards, scale=min(1, box.width / cards.width, box.height / cards.height))
    count = len(reading) + len(sheets)
    return [
        *(layout.page(body, dungeon.name, number, count, "Features") for number, body in enumerate(reading, 1)),
        *(
            sheet_page(sheet, options, f"{dungeon.name}: feature {what}", number, count, lines=("cut",))
            for number, (what, sheet) in enumerate(sheets, len(reading) + 1)
        ),
    ]


def feature_texts(dungeon: Dungeon) -> list[str]:
    """The host's own words, to be checked against the font."""
    own = dungeon.settings.own_features
    tables = [table for feature in own for table in feature.tables]
    texts = [text for feature in own for text in (feature.name, feature.text)]
    return [*texts, *(table.when for table in tables), *(row[2] for table in tables for row in table.rows)]
