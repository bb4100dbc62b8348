"""Pictures to SVG, with svgwrite."""

import io
from collections.abc import Mapping
from typing import Any

from delvekit.printables.drawing.fonts import lacking, text_width
from delvekit.printables.drawing.lettering import lettering
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import INCH, Picture, Placed, Shape, Text

_COMMANDS = {"M": "M%.3f %.3f ", "L": "L%.3f %.3f ", "C": "C%.3f %.3f %.3f %.3f %.3f %.3f ", "Z": "Z"}
# Idle zeros, and then idle spaces. One pattern could find them all, but takes several times as long.
_SHORTENINGS = (("00 ", " "), ("0 ", " "), (". ", " "), *((f" {verb}", verb) for verb in _COMMANDS))


def _number(value: float) -> str:
    return f"{round(value, 3):g}"


def _outline(path: Path) -> str:
    text = path.written(_COMMANDS)
    for long, short in _SHORTENINGS:
        text = text.replace(long, short)
    return text.rstrip()


class _SvgWriter:
    def __init__(self, drawing: Any) -> None:
        self.drawing = drawing
        self.symbols: dict[Picture, str] = {}
        self.clips = 0

    def group(self, picture: Picture) -> Any:
        group = self.drawing.g()
        for mark in picture.marks:
            if isinstance(mark, Shape):
                group.add(self.shape(mark))
            elif isinstance(mark, Text):
                group.add(self.text(mark))
            elif isinstance(mark, Placed):  # users' own pictures are only ever on pages of a PDF
                group.add(self.placed(mark))
        return group

    def shape(self, shape: Shape) -> Any:
        style = {"fill": shape.fill or "none"}
        if shape.stroke:
            style.update(stroke=shape.stroke, stroke_width=_number(shape.width))
            if shape.rounded:
                style.update(stroke_linecap="round", stroke_linejoin="round")
            if shape.dash:
                style.update(stroke_dasharray=" ".join(map(_number, shape.dash)))
        if shape.opacity < 1:
            style.update(opacity=_number(shape.opacity))
        return self.drawing.path(_outline(shape.path), **style)

    def text(self, text: Text) -> Any:
        """Letters are drawn as shapes, under clear text that can be searched and copied."""
        drawn = not lacking(text.text, text.font)  # else the viewer's own fonts may do better than ours
        group = self.group(lettering(text)) if drawn else self.drawing.g()
        words = self.drawing.text(
            text.text,
            insert=(_number(text.x), _number(text.y)),
            font_family="sans-serif",
            font_size=_number(text.size),
            fill=text.colour,
            fill_opacity=int(not drawn),
        )
        if drawn:
            words["textLength"] = _number(text_width(text.text, text.font, text.size))
        group.add(words)
        return group

    def placed(self, placed: Placed) -> Any:
        node = self.use(placed.picture) if placed.picture.shared else self.group(placed.picture)
        if placed.x or placed.y:
            node.translate(_number(placed.x), _number(placed.y))
        if placed.squash != 1:
            node.scale(1, f"{placed.squash:g}")
        if placed.turn:
            node.rotate(_number(placed.turn))
        if placed.scale != 1 or placed.mirrored:
            node.scale(f"{-placed.scale if placed.mirrored else placed.scale:g}", f"{placed.scale:g}")
        if placed.clip:
            self.clips += 1
            clip = self.drawing.defs.add(self.drawing.clipPath(id=f"clip{self.clips}"))
            clip.add(self.drawing.path(_outline(placed.clip)))
            node["clip-path"] = clip.get_funciri()
        return node

    def use(self, picture: Picture) -> Any:
        if picture not in self.symbols:
            symbol = self.drawing.defs.add(self.group(picture))
            symbol["id"] = self.symbols[picture] = f"shared{len(self.symbols)}"
        return self.drawing.use(f"#{self.symbols[picture]}")


def to_svg(picture: Picture, title: str) -> bytes:
    """The picture at its true size, taking its units as points."""
    drawing = _drawing((f"{picture.width / INCH:g}in", f"{picture.height / INCH:g}in"), picture.width, picture.height)
    drawing.add(_SvgWriter(drawing).group(picture))
    return _written(drawing, title)


def to_layered_svg(layers: Mapping[str, Picture], width: float, height: float, title: str) -> bytes:
    """Pictures whose units are millimetres, as named layers from the lowest up."""
    from svgwrite.extensions import Inkscape

    drawing = _drawing((f"{width:g}mm", f"{height:g}mm"), width, height)
    writer, inkscape = _SvgWriter(drawing), Inkscape(drawing)
    for name, picture in layers.items():
        drawing.add(inkscape.layer(label=name, id=name)).elements.extend(writer.group(picture).elements)
    return _written(drawing, title)


def _drawing(size: tuple[str, str], width: float, height: float) -> Any:
    import svgwrite  # it compiles long patterns, which takes five times as long from deep within other imports

    return svgwrite.Drawing(size=size, debug=False, viewBox=f"0 0 {width:g} {height:g}")


def _written(drawing: Any, title: str) -> bytes:
    drawing.set_desc(title=title, desc="Made by Delvekit")
    file = io.StringIO()
    drawing.write(file)
    return file.getvalue().encode()
