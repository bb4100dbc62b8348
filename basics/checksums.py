"""Each file that Delvekit writes carries a checksum of the rest of itself, which any edit breaks.

It lies where the file's readers pass over it: in a comment, a spare key, a text chunk or a line of prose.
"""

import hashlib
import re
import zlib
from typing import Literal, cast

# A tile set's files outlast any one night's kit, and a players' map must never turn into the host's.
Owner = Literal["kit", "set", "players"]

_CHECKSUM = re.compile(rb"delvekit-(kit|set|players)-[0-9a-f]{24}")
_SIGNED_LINE = b"\nMade by Delvekit"  # in a text export
_PNG_END = 12  # bytes of the last chunk


def sealed(content: bytes, owner: Owner = "kit") -> bytes:
    """The content with its checksum, in place of any that it had."""
    bare = unsealed(content)
    at, stamp = _stamp(bare, f"delvekit-{owner}-{hashlib.sha256(bare).hexdigest()[:24]}".encode())
    return bare[:at] + stamp + bare[at:]


def unsealed(content: bytes) -> bytes:
    if not (found := _CHECKSUM.search(content)):
        return content
    before, _, after = content.rpartition(_stamp(content, found[0])[1])
    return before + after


def untouched_owner(content: bytes) -> Owner | None:
    """What a file was written for, if it is still exactly as Delvekit wrote it."""
    if not (found := _CHECKSUM.search(content)):
        return None
    owner = cast(Owner, found[1].decode())
    return owner if sealed(content, owner) == content else None


def was_sealed(content: bytes) -> bool:
    return bool(_CHECKSUM.search(content))


def _stamp(content: bytes, checksum: bytes) -> tuple[int, bytes]:
    """Where the checksum goes in this kind of file, and how it is written there."""
    if content.startswith(b"%PDF"):
        return content.rfind(b"startxref"), b"% " + checksum + b"\n"
    if content.startswith(b"\x89PNG"):
        chunk = b"tEXtComment\0" + checksum
        return len(content) - _PNG_END, (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    if content.startswith(b"{"):
        return len(content[: content.rfind(b"}")].rstrip()), b',\n "checksum": "' + checksum + b'"'
    if content.startswith(b"<"):
        return len(content), b"<!-- " + checksum + b" -->\n"
    return content.find(_SIGNED_LINE) + len(_SIGNED_LINE), b" (" + checksum + b")"
