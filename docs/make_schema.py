"""Write the JSON Schema that ships in the package, after a change to the model.

python3 run.py script docs/make_schema.py
"""

from pathlib import Path

from delvekit.layouts.file import model_schema

(Path(__file__).parents[1] / "templates" / "dungeon.schema.json").write_bytes(model_schema())
