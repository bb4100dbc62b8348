"""Where a portal of the Underworld Rapid Transit System leads."""

from delvekit.basics.errors import DelvekitError
from delvekit.rules.charts import Chart, Result
from delvekit.rules.rulebook import load_rulebook

_DICE = (4, 6, 8, 10, 12, 20, 100)
MOST_PORTALS = _DICE[-1] - 2  # two faces are mishaps


def urts_table(portals: int) -> Chart[Result]:
    """A row for each portal, then the mishaps. An odd count gains the scatter row, which evens out the die."""
    urts = load_rulebook().urts
    mishaps = [urts.scatter] * (portals % 2) + [urts.entrance, urts.home]
    faces = portals + len(mishaps)
    if not 1 <= portals <= MOST_PORTALS:
        raise DelvekitError(f"No die can choose among {portals} portals.")
    sides = next(sides for sides in _DICE if sides >= faces)
    texts = [urts.portal.format(number=number) for number in range(1, portals + 1)] + mishaps
    rows = [Result(str(roll), text) for roll, text in enumerate(texts, 1)]
    if sides > faces:
        rows.append(Result(f"{faces + 1}-{sides}", urts.again))
    return Chart(urts.name, f"d{sides}", tuple(rows))
