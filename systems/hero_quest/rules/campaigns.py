"""The threads that link quests into a campaign."""

from functools import cache

from msgspec import Struct

from delvekit.systems.hero_quest.rules import read_data


class Thread(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    token: str
    opening: str
    finale: str
    ending: str


class Campaigns(Struct, frozen=True, forbid_unknown_fields=True):
    missing_token_body: int
    clues: list[str]
    threads: list[Thread]


@cache
def campaigns() -> Campaigns:
    return read_data("campaigns.toml", Campaigns)
