"""The text that a dungeon may hold."""

from typing import Annotated

from msgspec import Meta

from delvekit.basics.options import LONGEST_NAME as LONGEST_NAME

# One line with no control characters, which XML could not hold.
_ONE_LINE = r"^[^\x00-\x1f\x7f-\x9f\ufffe\uffff]*$(?!\n)"
Name = Annotated[str, Meta(max_length=LONGEST_NAME, pattern=_ONE_LINE)]
Note = Annotated[str, Meta(max_length=1000, pattern=_ONE_LINE)]
