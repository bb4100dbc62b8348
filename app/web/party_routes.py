"""The routes for parties. A party comes as JSON, with the keys of a party file."""

import tomllib
from dataclasses import replace
from typing import Any

import msgspec
from flask import Blueprint, Response, request

from delvekit import DelvekitError, Printing
from delvekit.basics.options import Option, fresh_seed
from delvekit.basics.reading import user_text, user_toml
from delvekit.options import PRINTING
from delvekit.parties import party_pdf, party_style
from delvekit.printables.drawing.fonts import lacking
from delvekit.printables.paper import print_options
from delvekit.printables.theme import load_theme
from delvekit.rules.parties import Member, Party
from delvekit.rules.parties.figures import figures
from delvekit.rules.parties.file import draft_party, read_party
from delvekit.rules.parties.goodies import equipped
from delvekit.rules.parties.model import party_rules
from delvekit.rules.parties.random_party import random_party
from delvekit.rules.parties.writing import party_text
from delvekit.rules.rulebook import load_rulebook
from delvekit.saving import slug
from delvekit.web.dungeon_request import UPLOAD
from delvekit.web.query import read, require_known
from delvekit.web.routes import attachment, workers
from delvekit.web.voice import PageVoice

parties = Blueprint("parties", __name__, url_prefix="/api")

_LARGEST_PARTY = 50_000  # bytes
_HEADING = "This is not a legal party:"
_COLOUR = Option("Colour", "Such as blue, or 2.", "text", flag="colour", name="colour")


def _query(*options: Option) -> dict[str, Any]:
    require_known(request.args, options)
    return read(request.args, options)


def _content() -> dict[str, Any]:
    if len(body := request.get_data()) > _LARGEST_PARTY:
        raise DelvekitError(f"The party is too large: the limit is {_LARGEST_PARTY // 1000} kB.")
    try:
        return msgspec.json.decode(body, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise DelvekitError("The body is not a party. Send a JSON object with the keys of a party file.") from None


@parties.get("/party/options")
def options() -> dict[str, Any]:
    rulebook, rules = load_rulebook(), party_rules()
    return {
        "budget": rules.budget,
        "classes": {key: {"title": each.name, "cost": each.cost} for key, each in rulebook.classes.items()},
        "races": {key: {"title": each.name, "cost": each.cost} for key, each in rulebook.races.items()},
        "equipment": {
            each.name: {"cost": each.cost, "several": equipped(each, "", rulebook).goodie.slot == "carried"}
            for each in rules.equipment
        },
        "improvements": list(rules.improvements),
        "levels": {
            key: {"title": each.name, "points": each.points, "points_each": each.points_each}
            for key, each in rulebook.levels.items()
        },
        "colours": [style.name for style in load_theme().parties],
    }


@parties.get("/party/random")
def at_random() -> dict[str, Any]:
    rulebook = load_rulebook()
    chosen = _query(
        Option("Seed", "The same seed gives the same party.", "seed", flag="seed", name="seed"),
        Option("Build", "How it is made.", "choice", ("standard", "points"), flag="build", name="build"),
        Option("Level", "Its level.", "choice", (*rulebook.levels,), flag="level", name="level"),
    )
    party = random_party(chosen.pop("seed") if "seed" in chosen else fresh_seed(), rulebook, **chosen)
    return tomllib.loads(party_text(party, ""))


@parties.post("/party")
def count() -> dict[str, Any]:
    """An illegal party is counted too, since a form is illegal for most of the time that it is being filled in."""
    rulebook = load_rulebook()
    with workers().drawing.turn():
        party, faults = draft_party(_content(), rulebook, _HEADING)
        unprintable = list(filter(lacking, party.texts))
    voice, owners = PageVoice(), {member.name: index for index, member in enumerate(party.members)}
    return {
        "cost": party.cost(rulebook),
        "budget": party_rules().budget if party.build == "points" else None,
        "faults": list(dict.fromkeys(map(voice.say, faults))),
        "problems": [
            {"member": owners.get(fault.owner), "words": voice.say(replace(fault, owner=""))}
            for fault in dict.fromkeys(faults)
        ],
        "unprintable": unprintable,
        "members": [_member_record(member) for member in party.members],
    }


@parties.post("/party/open")
def open_file() -> dict[str, Any]:
    """A party file, as the JSON that the other routes take. Goodies that it leaves to chance are rolled."""
    called = _query(UPLOAD).get("upload") or "The file"
    content = user_toml(user_text(request.get_data(), called, "party"), called, "party")
    with workers().drawing.turn():
        party = read_party(content, load_rulebook(), f"{called} is not a legal party:")
    return tomllib.loads(party_text(party, ""))


def _member_record(member: Member) -> dict[str, Any]:
    rulebook, numbers = load_rulebook(), None
    if member.hero_class and member.race:
        totals = figures(member, rulebook)
        numbers = {"mv": totals.move, "av": totals.melee.av, "cd": totals.melee.die, "dv": totals.dv}
        numbers |= {"wounds": totals.wounds, "mr": totals.mr}
    return {"cost": member.cost(rulebook), "figures": numbers, "goodies": [item.name for item in member.goodies]}


def _legal() -> Party:
    return read_party(_content(), load_rulebook(), _HEADING)


@parties.post("/party.toml")
def party_file() -> Response:
    with workers().drawing.turn():
        party = _legal()
    return attachment(party_text(party, "A DungeonCrawl party, for Delvekit.").encode(), f"{slug(party.name)}.toml")


@parties.post("/party.pdf")
def sheet() -> Response:
    look = _query(_COLOUR, *(PRINTING[name] for name in ("paper", "theme", "scale")))
    colour = look.pop("colour", "1")
    with workers().drawing.turn():
        party, printed = _legal(), print_options(Printing(**look))
        pdf = party_pdf(party, party_style(colour, printed.theme), printed, load_rulebook())
    return attachment(pdf, f"{slug(party.name)}.pdf")
