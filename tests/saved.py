"""A dungeon as its saved file has it, and its kit as the PDFs have it."""

import json
import tempfile
from functools import cache
from pathlib import Path

import networkx as nx
import pypdfium2
from card_reading import squeezed

import delvekit
from delvekit import Printing, Settings


@cache
def made(system, seed, **settings):
    return delvekit.generate(Settings(system=system, seed=seed, **settings))


def record_of(dungeon):
    with tempfile.TemporaryDirectory() as folder:
        delvekit.save(dungeon, path := Path(folder, "dungeon.json"))
        return json.loads(path.read_text(encoding="utf-8"))


def faults_of(record):
    """What `check` says of an edited file."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "dungeon.json")).write_text(json.dumps(record), encoding="utf-8")
        return " ".join(delvekit.check(delvekit.load(path)).faults)


def tags(item, key):
    return [tag.partition(":")[2] for tag in item.get("tags", []) if tag.startswith(f"{key}:")]


def space_at(level):
    return {tuple(cell): space for space in level["spaces"] for cell in space["cells"]}


def room_graph(level, *, secrets):
    at, graph = space_at(level), nx.Graph()
    graph.add_nodes_from(space["id"] for space in level["spaces"])
    links = [link for link in level["links"] if secrets or link["kind"] != "secret"]
    graph.add_edges_from([at[tuple(cell)]["id"] for cell in link["edges"][0]] for link in links)
    return graph


@cache
def kit_of(dungeon, **printing):
    with tempfile.TemporaryDirectory() as folder:
        delvekit.write_kit(dungeon, folder, Printing(**printing))
        return {path.stem: path.read_bytes() for path in Path(folder).glob("*.pdf")}


def pages_of(pdf):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)]


def text_of(pdf):
    """Without spaces, so that line breaks do not matter."""
    return squeezed("".join(pages_of(pdf)))
