"""Where a portal of the Underworld Rapid Transit System leads."""

from functools import cache

from delvekit.basics.errors import DelvekitError
from delvekit.rules.charts import Chart, Result
from delvekit.rules.effects import Outcome, SendHome, Teleport, ToEntrance, ToPortal
from delvekit.rules.rulebook import load_rulebook

_DICE = (4, 6, 8, 10, 12, 20, 100)
MOST_PORTALS = _DICE[-1] - 2  # two faces are mishaps


@cache
def urts_table(portals: int) -> Chart[Result]:
    """A row for each portal, then the mishaps. An odd count gains the scatter row, which evens out the die."""
    urts, scatter = load_rulebook().urts, Teleport(load_rulebook().play.portal_scatter)
    if not 1 <= portals <= MOST_PORTALS:
        raise DelvekitError(f"No die can choose among {portals} portals.")
    results: list[tuple[str, Outcome]] = [(urts.portal.format(number=n), ToPortal(n)) for n in range(1, portals + 1)]
    results += [(urts.scatter, scatter)] * (portals % 2)
    results += [(urts.entrance, ToEntrance()), (urts.home, SendHome())]
    sides = next(sides for sides in _DICE if sides >= len(results))
    rows = [Result(str(roll), text, (effect,)) for roll, (text, effect) in enumerate(results, 1)]
    if sides > len(rows):
        rows.append(Result(f"{len(rows) + 1}-{sides}", urts.again))
    return Chart(urts.name, f"d{sides}", tuple(rows))
