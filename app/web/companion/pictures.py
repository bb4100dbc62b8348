"""The companion's two kinds of picture: a link as a QR code, and the kit's own icons."""

from functools import lru_cache
from typing import Any

from reportlab.graphics.barcode import qrencoder

from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.svg import to_svg
from delvekit.printables.icons import icon

_QUIET_ZONE = 4  # modules of white round a code, as its standard asks
_ICON_POINTS = 72


def qr_code(link: str) -> bytes:
    code: Any = qrencoder.QRCode(None, qrencoder.QRErrorCorrectLevel.M)
    code.addData(link)
    code.make()
    span = range(code.getModuleCount())
    dark = "".join(f"M{x + _QUIET_ZONE} {y + _QUIET_ZONE}h1v1h-1z" for y in span for x in span if code.isDark(y, x))
    side = len(span) + 2 * _QUIET_ZONE
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}" shape-rendering="crispEdges">'
        f'<rect width="{side}" height="{side}" fill="#fff"/><path d="{dark}"/></svg>'
    ).encode()


@lru_cache(maxsize=256)
def icon_svg(name: str) -> bytes:
    picture = Picture(_ICON_POINTS, _ICON_POINTS)
    picture.place(icon(name, "#000000"), _ICON_POINTS / 2, _ICON_POINTS / 2, scale=_ICON_POINTS)
    return to_svg(picture, name)
