"""The generator's weights. templates/weights.toml has their values and reasons."""

from msgspec import Struct

from delvekit.basics.reading import read_template


class Placing(Struct, frozen=True, forbid_unknown_fields=True):
    straying: float
    crowding: float
    touching: float
    awkward_gap: float
    in_line: float
    in_line_from_a_box: float
    shared_wall: float
    den_off_a_chamber: float


class Prospects(Struct, frozen=True, forbid_unknown_fields=True):
    rival_gap: float
    rival_allowance: float
    rival_fault: float
    hunters_near: float
    hunters_apart: float
    home_gap: float
    remoteness_gap: float
    territory_gap: float
    territory_blur: float
    doors_gap: float
    doors_reach: float
    portal_gap: float
    portal_allowance: float
    site_mean_gap: float
    site_nearest_gap: float
    site_allowance: float
    site_race_gap: float
    missing_site: float
    spare_site: float


class Stairs(Struct, frozen=True, forbid_unknown_fields=True):
    length: float
    short_of_edge: float
    huddle: float
    face_to_face: float
    overhang: float
    facing_inward: float
    hemmed_in: float
    narrow: float
    beside_doorway: float
    own_stairs: float
    across_own_stairs: float
    locked_in: float
    exposed: float


class Doors(Struct, frozen=True, forbid_unknown_fields=True):
    shared_wall: float
    cave_mouth: float
    gallery: float


class Tokens(Struct, frozen=True, forbid_unknown_fields=True):
    in_the_way: float
    beside_another: float
    crowded_room: float
    chest_off_wall: float
    chest_in_corner: float
    chest_room_size: float
    chest_shares_room: float
    encounter_off_centre: float
    encounter_at_wall: float
    encounter_seen_early: float
    encounter_exposed: float
    encounter_room_size: float
    landmark_off_centre: float
    landmark_at_wall: float
    landmark_room_size: float
    landmark_depth: float
    landmark_in_corridor: float
    as_last_time: float
    as_last_time_inches: float
    over_aim: float
    over_limit: float
    straying: float


class Play(Struct, frozen=True, forbid_unknown_fields=True):
    race_power: float
    race_spread: float
    race_aim: float
    aim: float
    enough: dict[str, float]
    patience: float
    wide_limits: float
    one_run: float
    doubt: float
    peril: float
    usual_peril: float
    error_of_peril: float
    a_move: float
    looks: float
    worst_looks: float
    beside_another: float


class Box(Struct, frozen=True, forbid_unknown_fields=True):
    chores_an_entrance: int
    chore: float
    most_chores: int


class _Weights(Struct):
    placing: Placing
    prospects: Prospects
    stairs: Stairs
    doors: Doors
    tokens: Tokens
    play: Play
    box: Box


_ALL = read_template("weights.toml", _Weights)
PLACING, PROSPECTS, STAIRS, DOORS, TOKENS = _ALL.placing, _ALL.prospects, _ALL.stairs, _ALL.doors, _ALL.tokens
PLAY, BOX = _ALL.play, _ALL.box
