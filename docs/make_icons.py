"""Write the outlines of our own icons that ship in the package, after a change to their steps in templates/icons/.

python3 run.py script docs/make_icons.py
"""

from pathlib import Path

import msgspec

from delvekit.printables.drawing.stencils import built_outlines

# An icon to a line, so that a diff shows which ones changed.
lines = [msgspec.json.encode({name: rings})[1:-1] for name, rings in built_outlines().items()]
(Path(__file__).parents[1] / "templates" / "icons" / "outlines.json").write_bytes(b"{\n%b\n}\n" % b",\n".join(lines))
