"""The host's own themes, tile sets, house rules and parties, which come with each request that needs them.

All that reads such a file takes a path, so each is written to a folder of the server's, named by its content.
"""

import hashlib
import json
import re
import shutil
import tempfile
import threading
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from delvekit.basics.errors import DelvekitError
from delvekit.basics.file_kinds import text_kind
from delvekit.basics.problems import FileKind
from delvekit.basics.reading import user_text, user_toml
from delvekit.layouts.tile_sets import load_tile_set
from delvekit.printables.theme import load_theme
from delvekit.rules.house_rules import rulebook_for
from delvekit.rules.parties.file import read_party
from delvekit.rules.parties.writing import party_text

OwnPaths = dict[FileKind, list[str]]

KINDS: tuple[FileKind, ...] = ("theme", "tile-set", "rules", "party")
MOST_IN_A_REQUEST = 16
_KEPT = 200
_LONGEST_STEM = 30  # a tile set's whole path must fit in a setting


class OwnFiles:
    def __init__(self) -> None:
        self._paths: dict[Path, None] = {}  # the last used comes last
        self._lock = threading.Lock()

    @cached_property
    def _folder(self) -> Path:
        return Path(tempfile.mkdtemp(prefix="delvekit-"))

    def keep_all(self, files: Iterable[tuple[str, bytes]]) -> OwnPaths:
        """Parties come last, since house rules may say what is legal in one."""
        named = [(name, content, _kind_of(name, content)) for name, content in files]
        if len(named) > MOST_IN_A_REQUEST:
            raise DelvekitError(
                f"At most {MOST_IN_A_REQUEST} files of your own can be used at once.", cause="too-large"
            )
        paths: OwnPaths = {kind: [] for kind in KINDS}
        for name, content, kind in sorted(named, key=lambda file: KINDS.index(file[2])):
            paths[kind].append(self.keep(name, content, next(reversed(paths["rules"]), None))[1])
        return paths

    def keep(self, name: str, content: bytes, rules: str | None = None) -> tuple[FileKind, str]:
        if (kind := _kind_of(name, content)) == "party":
            record = user_toml(user_text(content, name, kind), name, kind)
            party = read_party(record, rulebook_for(rules), f"{name} is not a legal party:")
            # A picture is named by a path, and no request may name one.
            members = tuple(replace(member, picture="") for member in party.members)
            content = party_text(replace(party, members=members), "").encode()
        stem = re.sub(r"[^\w-]+", "-", Path(name).stem)[:_LONGEST_STEM].strip("-") or kind
        with self._lock:
            path = self._folder / hashlib.sha256(content).hexdigest()[:12] / f"{stem}.toml"
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            self._paths.pop(path, None)
            self._paths[path] = None
            for old in list(self._paths)[:-_KEPT]:
                del self._paths[old]
                old.unlink(missing_ok=True)
        {"theme": load_theme, "tile-set": load_tile_set, "rules": rulebook_for}.get(kind, str)(str(path))
        return kind, str(path)

    def without_paths(self, refusal: dict[str, Any]) -> dict[str, Any]:
        """Files go by their names alone. A mend that names one is of no use to the page."""
        if not self._paths:
            return refusal
        folder = re.escape(json.dumps(str(self._folder))[1:-1]) + r"[/\\]+\w+[/\\]+"
        usable = [n for n, mend in enumerate(refusal["mends"]) if not re.search(folder, json.dumps(mend))]
        refusal |= {key: [refusal[key][n] for n in usable] for key in ("mends", "offers")}
        return dict(json.loads(re.sub(folder, "", json.dumps(refusal))))

    def close(self) -> None:
        if self._paths:
            shutil.rmtree(self._folder, ignore_errors=True)


def _kind_of(name: str, content: bytes) -> FileKind:
    text = user_text(content, name, "theme")
    if (kind := text_kind(text)) not in KINDS:
        words = f"{name} is not a theme, a tile set, house rules or a party."
        raise DelvekitError(words, cause="wrong-file")
    return kind
