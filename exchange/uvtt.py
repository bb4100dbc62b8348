"""Universal VTT: one JSON file with the picture inside it. Lengths are in squares."""

import base64
import json
import math

from delvekit.exchange.barriers import DoorBarrier, Line, barriers_of
from delvekit.exchange.credits import ICON_CREDIT
from delvekit.exchange.frame import Frame, frame_for
from delvekit.exchange.lights import lights_of
from delvekit.exchange.options import MARK, ExportOptions
from delvekit.exchange.pictures import explored, map_png
from delvekit.layouts.model import Dungeon, Level, Point

PIXELS = 100  # Foundry's importer leaves the grid at this size, whatever the file says
SECRET_OVERLAP = 0.01


def frame_of(level: Level, pixels: int | None) -> Frame:
    return frame_for(level, pixels, PIXELS, keep_usual=True)


def level_files(dungeon: Dungeon, level: Level, options: ExportOptions) -> dict[str, bytes]:
    frame, barriers = frame_of(level, options.pixels), barriers_of(level)

    def point(at: Point) -> dict[str, float]:
        return dict(zip("xy", frame.squares(at), strict=True))

    secrets = [_as_wall(door) for door in barriers.doors if door.kind == "secret"]
    # Importers fail on any absent key, so all are written even when empty.
    document = {
        "format": 0.3,
        "software": MARK,
        "credits": ICON_CREDIT,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": frame.across, "y": frame.down},
            "pixels_per_grid": frame.pixels,
        },
        "line_of_sight": [list(map(point, line)) for line in (*barriers.walls, *secrets, *barriers.pillars)],
        # Pillars would belong here, but Foundry's importer skips this list by default.
        "objects_line_of_sight": [],
        "portals": [
            {
                "position": point(((door.start[0] + door.end[0]) / 2, (door.start[1] + door.end[1]) / 2)),
                "bounds": [point(door.start), point(door.end)],
                "rotation": round(math.pi / 2, 6) if door.start[0] == door.end[0] else 0,
                "closed": True,  # an unclosed portal is read as a window, or dropped
                "freestanding": False,
            }
            for door in barriers.doors
            if door.kind != "secret"
        ],
        "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
        "lights": [
            {
                "position": point(light.middle),
                "range": light.reach,
                "intensity": 1.0,
                "color": f"ff{light.colour[1:]}",
                "shadows": True,
            }
            for light in lights_of(explored(level), options.theme)
        ],
        # Our own key. A curved wall may leave a sliver of a square, and an import must not take that for floor.
        "rock_squares": [point(cell) for area in level.terrain if area.kind == "rock" for cell in area.cells],
        "image": base64.b64encode(map_png(dungeon, level, frame, options, "explored")).decode(),
    }
    return {f"{options.stem}.dd2vtt": json.dumps(document, allow_nan=False).encode() + b"\n"}


def _as_wall(door: DoorBarrier) -> Line:
    """The format has no secret doors, so each is a wall of its own, which the host can take away.

    It overlaps its neighbours: lines that met end to start would give Foundry's importer walls of no length.
    """
    (left, top), (right, bottom) = sorted((door.start, door.end))
    across, down = (0, SECRET_OVERLAP) if left == right else (SECRET_OVERLAP, 0)
    return (left - across, top - down), (right + across, bottom + down)
