"""The font in which a PDF viewer sets what is typed into a form.

A page's own fonts hold only the letters that it shows. Nobody knows what will be typed, so this one is embedded whole.
"""

from functools import cache
from typing import NamedTuple

from delvekit.printables.drawing.canvas import KitCanvas, packed_stream
from delvekit.printables.drawing.fonts import face, font_file

_PER_BLOCK = 100  # the most entries that one block of a character map may have
_UNICODE_MAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange
<0000> <FFFF>
endcodespacerange
{blocks}
endcmap CMapName currentdict /CMap defineresource pop end end"""


class _Parts(NamedTuple):
    file: bytes
    to_unicode: bytes
    widths: str


@cache
def _parts() -> _Parts:
    """A letter's code is the number of its glyph."""
    metrics, content = face("regular").face, font_file("regular").read_bytes()
    letters = {glyph: code for code, glyph in sorted(metrics.charToGlyph.items(), reverse=True) if 32 <= code < 0xFFFF}
    pairs = [f"<{glyph:04X}> <{code:04X}>" for glyph, code in sorted(letters.items())]
    blocks = (pairs[start : start + _PER_BLOCK] for start in range(0, len(pairs), _PER_BLOCK))
    mapped = "\n".join("\n".join([f"{len(block)} beginbfchar", *block, "endbfchar"]) for block in blocks)
    widths = (round(metrics.charWidths[letters[glyph]]) if glyph in letters else 0 for glyph in range(max(letters) + 1))
    return _Parts(
        packed_stream(content, f"/Length1 {len(content)}"),
        packed_stream(_UNICODE_MAP.format(blocks=mapped).encode()),
        " ".join(map(str, widths)),
    )


def embed_form_font(canvas: KitCanvas) -> str:
    """Gives the reference to the font."""
    parts, metrics = _parts(), face("regular").face
    name, box = metrics.name.decode(), " ".join(f"{edge:.0f}" for edge in metrics.bbox)
    descriptor = (
        f"<< /Type /FontDescriptor /FontName /{name} /Flags 32 /FontBBox [{box}] /ItalicAngle 0 "
        f"/Ascent {metrics.ascent:.0f} /Descent {metrics.descent:.0f} /CapHeight {metrics.capHeight:.0f} "
        f"/StemV {metrics.stemV} /FontFile2 {canvas.add_object(parts.file)} >>"
    )
    glyphs = (
        f"<< /Type /Font /Subtype /CIDFontType2 /BaseFont /{name} /CIDToGIDMap /Identity /W [0 [{parts.widths}]] "
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> "
        f"/FontDescriptor {canvas.add_object(descriptor.encode())} >>"
    )
    font = (
        f"<< /Type /Font /Subtype /Type0 /BaseFont /{name} /Encoding /Identity-H "
        f"/DescendantFonts [{canvas.add_object(glyphs.encode())}] "
        f"/ToUnicode {canvas.add_object(parts.to_unicode)} >>"
    )
    return canvas.add_object(font.encode())
