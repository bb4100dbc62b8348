"""What msgspec finds wrong with a JSON file, in words for someone who is no programmer."""

import re

from delvekit.basics.errors import DelvekitError
from delvekit.basics.file_kinds import require_no_other_text, text_kind, wrong_file
from delvekit.basics.problems import FileKey, FileKind
from delvekit.basics.reading import about_line

_TYPES = {
    "str": "text",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list",
    "object": "a set of keys in curly brackets",
    "null": "null",
}
# msgspec gives its findings only as sentences. The first that matches is used.
_FINDINGS = {
    r"Expected `str` matching regex.*": "must be one line of text, with no control characters",
    r"Expected `str` of length <= (\d+)": r"may have at most \1 characters",
    r"Expected `array` of (?:at most length|length <=) (\d+).*": r"may have at most \1 entries",
    r"Expected `array` of (?:at least length|length >=) (\d+).*": r"needs at least \1 in its list",
    r"Expected `array` of length (\d+).*": r"needs a list of \1",
    r"Expected `\w+` >= (\S+)": r"must be at least \1",
    r"Expected `\w+` <= (\S+)": r"must be at most \1",
    r"Expected `\w+` that's a multiple of (\S+)": r"must be a multiple of \1",
    r"Object missing required field `(\w+)`": r'lacks "\1"',
    r"Object contains unknown field `(.{0,40}).*`": r'cannot have "\1"',
    r"Invalid enum value (.{0,40}).*": r"cannot be \1",
}


def shape_fault(error: Exception) -> tuple[FileKey, str]:
    """The key whose value is of the wrong shape, and what it should be."""
    finding, found_place, path = str(error).rpartition(" - at `")
    if not found_place:
        finding, path = path, "$"
    key = FileKey(path.removesuffix("`"))
    for pattern, words in _FINDINGS.items():
        if found := re.fullmatch(pattern, finding, re.DOTALL):
            return key, f" {found.expand(words)}."
    if found := re.match(r"Expected `([\w |]+)`", finding):
        return key, f" must be {' or '.join(_TYPES.get(name, name) for name in found[1].split(' | '))}."
    return key, " has a value that cannot be read."


def unreadable_json(error: Exception, text: str, source: str, wanted: FileKind) -> DelvekitError:
    """The refusal of a text that is not JSON at all."""
    if not text.strip():
        return wrong_file(source, "empty", wanted)
    place = re.search(r"\(byte (\d+)\)$", str(error))
    if isinstance(error, RecursionError):
        words = "is nested too deeply."
    elif text_kind(text) != wanted and not re.match(r"\s*([{`]|\[+\s*[\d{\"\]])", text):
        require_no_other_text(text, source, wanted)
        return wrong_file(source, "plain text", wanted)
    elif place:
        # By its line, since nobody can find a byte.
        number = text.encode().count(b"\n", 0, int(place[1]))
        line = text.split("\n", number + 1)[number]
        hint = about_line(line) if len(line) < 200 else ""
        words = f"is damaged: {str(error)[: place.start()]}(line {number + 1}).{hint}"
    else:
        words = "is cut short. Copy or download it again, whole."
    return DelvekitError(f"{source} {words}", cause="damaged-file")
