"""Pictures to SVG."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement, tostring

from delvekit.printables.drawing.fonts import lacking, text_width
from delvekit.printables.drawing.lettering import lettering
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import INCH, Picture, Placed, Shape, Text

_COMMANDS = {"M": "M%.3f %.3f ", "L": "L%.3f %.3f ", "C": "C%.3f %.3f %.3f %.3f %.3f %.3f ", "Z": "Z"}
# Idle zeros, and then idle spaces. One pattern could find them all, but takes several times as long.
_SHORTENINGS = (("00 ", " "), ("0 ", " "), (". ", " "), *((f" {verb}", verb) for verb in _COMMANDS))
_DECLARATION = '<?xml version="1.0" encoding="utf-8" ?>\n'
_ROOT = {"xmlns": "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink", "version": "1.1"}
_INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"


def _number(value: float) -> str:
    return f"{round(value, 3):g}"


def _outline(path: Path) -> str:
    text = path.written(_COMMANDS)
    for long, short in _SHORTENINGS:
        text = text.replace(long, short)
    return text.rstrip()


class _SvgWriter:
    def __init__(self, title: str, size: tuple[str, str], width: float, height: float) -> None:
        self.root = Element("svg", _ROOT, width=size[0], height=size[1], viewBox=f"0 0 {width:g} {height:g}")
        SubElement(self.root, "title").text = title
        SubElement(self.root, "desc").text = "Made by Delvekit"
        self.defs = SubElement(self.root, "defs")
        self.symbols: dict[Picture, str] = {}
        self.clips = 0

    def written(self) -> bytes:
        return (_DECLARATION + tostring(self.root, "unicode")).encode()

    def group(self, picture: Picture) -> Element:
        group = Element("g")
        for mark in picture.marks:
            if isinstance(mark, Shape):
                group.append(self.shape(mark))
            elif isinstance(mark, Text):
                group.append(self.text(mark))
            elif isinstance(mark, Placed):  # users' own pictures are only ever on pages of a PDF
                group.append(self.placed(mark))
        return group

    def shape(self, shape: Shape) -> Element:
        style = {"d": _outline(shape.path), "fill": shape.fill or "none"}
        if shape.opacity < 1:
            style["opacity"] = _number(shape.opacity)
        if shape.stroke:
            style["stroke"] = shape.stroke
            if shape.dash:
                style["stroke-dasharray"] = " ".join(map(_number, shape.dash))
            if shape.rounded:
                style["stroke-linecap"] = style["stroke-linejoin"] = "round"
            style["stroke-width"] = _number(shape.width)
        return Element("path", style)

    def text(self, text: Text) -> Element:
        """Letters are drawn as shapes, under clear text that can be searched and copied."""
        drawn = not lacking(text.text, text.font)  # else the viewer's own fonts may do better than ours
        group = self.group(lettering(text)) if drawn else Element("g")
        style = {
            "fill": text.colour,
            "fill-opacity": "0" if drawn else "1",
            "font-family": "sans-serif",
            "font-size": _number(text.size),
        }
        if drawn:
            style["textLength"] = _number(text_width(text.text, text.font, text.size))
        SubElement(group, "text", style, x=_number(text.x), y=_number(text.y)).text = text.text
        return group

    def placed(self, placed: Placed) -> Element:
        node = self.use(placed.picture) if placed.picture.shared else self.group(placed.picture)
        if placed.clip:
            self.clips += 1
            SubElement(SubElement(self.defs, "clipPath", id=f"clip{self.clips}"), "path", d=_outline(placed.clip))
            node.set("clip-path", f"url(#clip{self.clips})")
        if transform := _transform(placed):
            node.set("transform", transform)
        return node

    def use(self, picture: Picture) -> Element:
        if picture not in self.symbols:
            symbol = self.group(picture)
            symbol.set("id", self.symbols.setdefault(picture, f"shared{len(self.symbols)}"))
            self.defs.append(symbol)
        return Element("use", {"xlink:href": f"#{self.symbols[picture]}"})


def _transform(placed: Placed) -> str:
    steps = []
    if placed.x or placed.y:
        steps.append(f"translate({_number(placed.x)},{_number(placed.y)})")
    if placed.squash != 1:
        steps.append(f"scale(1,{placed.squash:g})")
    if placed.turn:
        steps.append(f"rotate({_number(placed.turn)})")
    if placed.scale != 1 or placed.mirrored:
        steps.append(f"scale({-placed.scale if placed.mirrored else placed.scale:g},{placed.scale:g})")
    return " ".join(steps)


def to_svg(picture: Picture, title: str) -> bytes:
    """The picture at its true size, taking its units as points."""
    size = f"{picture.width / INCH:g}in", f"{picture.height / INCH:g}in"
    writer = _SvgWriter(title, size, picture.width, picture.height)
    writer.root.append(writer.group(picture))
    return writer.written()


def to_layered_svg(layers: Mapping[str, Picture], width: float, height: float, title: str) -> bytes:
    """Pictures whose units are millimetres, as named layers from the lowest up."""
    writer = _SvgWriter(title, (f"{width:g}mm", f"{height:g}mm"), width, height)
    writer.root.set("xmlns:inkscape", _INKSCAPE)
    for name, picture in layers.items():
        layer = writer.group(picture)
        layer.attrib = {"id": name, "inkscape:groupmode": "layer", "inkscape:label": name}
        writer.root.append(layer)
    return writer.written()
