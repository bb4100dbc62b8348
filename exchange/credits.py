"""The credit that goes with every export that shows an icon."""

import zlib

from delvekit.exchange.options import MARK

ICON_CREDIT = (
    "Icons from RPG Awesome by Daniela Howe and Ivan Montiel (SIL OFL 1.1), after game-icons.net (CC BY 3.0), "
    "and from Material Design Icons by Pictogrammers (Apache 2.0), recoloured, beside some drawn for Delvekit."
)
_PNG_HEADER = 33  # bytes of the signature and the first chunk


def credited(png: bytes) -> bytes:
    """The picture with the credit as its Copyright text, since pictures are passed on singly."""
    chunk = b"tEXtCopyright\0" + ICON_CREDIT.encode("latin-1")
    framed = (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    return png[:_PNG_HEADER] + framed + png[_PNG_HEADER:]


def credits_text() -> bytes:
    return f"{ICON_CREDIT}\nKeep this credit with the pictures if you share them.\n\n{MARK}.\n".encode()
