"""The picture of a feature: its own drawing if it has one at that size, and otherwise its icon."""

from collections.abc import Callable
from functools import cache

from delvekit.layouts.grid import block
from delvekit.printables.art.pen import Pen
from delvekit.printables.art.terrain import Patch, patch_picture
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.features import centrepieces, floorwork, objects
from delvekit.printables.icons import has_icon
from delvekit.printables.theme import Theme
from delvekit.rules.features.model import Feature

# By a feature's icon, and the squares across and down that the drawing fills.
_DRAWINGS: dict[tuple[str, int, int], Callable[[Pen], None]] = {
    ("air-grate", 1, 1): floorwork.air_grate,
    ("bag-and-dagger", 1, 1): objects.bag_and_dagger,
    ("bone-pile", 1, 1): objects.bone_pile,
    ("brazier", 1, 1): objects.brazier,
    ("closed-chest", 1, 1): objects.closed_chest,
    ("cracked-stones", 1, 1): floorwork.cracked_stones,
    ("dead-orc", 1, 1): objects.dead_orc,
    ("dwarven-skeleton", 1, 1): objects.dwarven_skeleton,
    ("gas-chest", 1, 1): objects.gas_chest,
    ("hidden-stairs", 2, 1): floorwork.stairs,
    ("iron-grate", 1, 1): floorwork.iron_grate,
    ("liquid", 2, 1): floorwork.liquid,
    ("medallion", 1, 1): objects.medallion,
    ("old-barrel", 1, 1): objects.barrel,
    ("pentagram", 1, 1): floorwork.pentagram,
    ("portcullis", 2, 1): floorwork.portcullis,
    ("prisoners", 2, 2): objects.prisoners,
    ("relics", 1, 1): objects.relics,
    ("rocks", 1, 1): floorwork.rocks,
    ("shaft-hole", 1, 1): floorwork.shaft_hole,
    ("skull", 1, 1): objects.skull,
    ("slime-pit", 1, 1): floorwork.slime_pit,
    ("stake-pit", 1, 1): floorwork.stake_pit,
    ("table", 2, 1): objects.table,
    ("trapdoor", 1, 1): floorwork.trapdoor,
    ("treasure-chest", 1, 1): objects.treasure_chest,
    ("trip-wire", 1, 1): floorwork.trip_wire,
    ("war-helm", 1, 1): objects.war_helm,
    ("weapon-rack", 1, 1): objects.weapon_rack,
}
_TERRAIN = {"pit": "chasm", "lava-flow": "lava"}


def icon_of(feature: Feature) -> str:
    return feature.icon if has_icon(feature.icon) else "feature"


@cache
def feature_art(feature: Feature, across: int, down: int, theme: Theme) -> Picture:
    """In squares, centred on the origin."""
    picture, pen, name = Picture(), Pen(theme, 4, small=False), icon_of(feature)
    if name in _TERRAIN:
        patch = Patch(_TERRAIN[name], False, tuple(block(0, 0, across, down)))
        picture.place(
            patch_picture(patch, theme, False), -0.45 * across, -0.45 * down, scale=0.9
        )  # its bank stands proud
        return picture
    scale = 1.0
    if feature.place == "centre":
        centrepieces.centrepiece(pen, name)
        scale = min(across, down) / 2
    elif drawing := _DRAWINGS.get((name, across, down)):
        drawing(pen)
    else:
        objects.figure(pen, name, theme.art.wood, size=0.78 * min(across, down))
    picture.place(pen.shadow, 0.03, 0.03, scale=scale)
    picture.place(pen.picture, scale=scale)
    return picture
