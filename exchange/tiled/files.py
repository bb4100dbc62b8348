"""One map, written in both of Tiled's formats.

Each file's mark is in a place that Tiled drops when it saves, so a later export never replaces a map that was edited.
"""

import json
from typing import Any
from xml.etree.ElementTree import Comment, Element, SubElement, indent, tostring

from delvekit.exchange.options import MARK

Record = dict[str, Any]  # a map, or a part of one, as TMJ has it

_TYPES = {str: "string", int: "int", bool: "bool"}


def properties(**values: str | int | None) -> list[Record]:
    """Custom properties, less the blank ones."""
    return [
        {"name": name, "type": _TYPES[type(value)], "value": value}
        for name, value in values.items()
        if value is not None and value != ""
    ]


def to_tmj(record: Record) -> bytes:
    # All ASCII, since some readers open it in the system's own encoding.
    return json.dumps({"generator": MARK, **record}, separators=(",", ":")).encode() + b"\n"


def to_tmx(record: Record) -> bytes:
    root = _element("map", record, "type")
    root.insert(0, Comment(f" {MARK} "))
    for tileset in record["tilesets"]:
        element = _element("tileset", tileset, "image", "imagewidth", "imageheight")
        size = {side: str(tileset[f"image{side}"]) for side in ("width", "height")}
        SubElement(element, "image", size, source=tileset["image"])
        element.extend([_element("tile", tile) for tile in tileset["tiles"]])
        root.append(element)
    root.extend([_tile_layer(layer) if "data" in layer else _object_layer(layer) for layer in record["layers"]])
    indent(root, " ")
    text = f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'
    return text.encode("ascii", "xmlcharrefreplace")


def _element(tag: str, record: Record, *omitted: str) -> Element:
    """A record's plain values as attributes, and its properties as a child."""
    plain = {key: value for key, value in record.items() if key not in omitted and not isinstance(value, list)}
    element = Element(tag, {key: str(int(value) if isinstance(value, bool) else value) for key, value in plain.items()})
    if record.get("properties"):
        group = SubElement(element, "properties")
        for each in record["properties"]:
            value = each["value"] if each["type"] == "string" else json.dumps(each["value"])
            SubElement(group, "property", each | {"value": value})
    return element


def _tile_layer(layer: Record) -> Element:
    element, data, width = _element("layer", layer, "type", "x", "y"), layer["data"], layer["width"]
    rows = (",".join(map(str, data[start : start + width])) for start in range(0, len(data), width))
    SubElement(element, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    return element


def _object_layer(layer: Record) -> Element:
    element = _element("objectgroup", layer, "type", "x", "y")
    for record in layer["objects"]:
        element.append(child := _element("object", record))
        for shape in ("polygon", "polyline"):
            if shape in record:
                SubElement(child, shape, points=" ".join(f"{point['x']},{point['y']}" for point in record[shape]))
    return element
