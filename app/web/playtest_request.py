"""What a request asks of a playtest, beyond its dungeon."""

import hashlib
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
from werkzeug.datastructures import MultiDict

from delvekit import DelvekitError, Dungeon, Printing
from delvekit.basics.errors import out_of_range
from delvekit.basics.options import Option
from delvekit.basics.phrases import counted
from delvekit.basics.problems import Setting
from delvekit.layouts.file import encode
from delvekit.rules.parties.file import read_party
from delvekit.rules.parties.writing import party_text
from delvekit.rules.rulebook import load_rulebook
from delvekit.settings.playtesting import EXIT_OPTIONS, MOST_GAMES, USUAL_SEED
from delvekit.web.query import read

QUICK_GAMES = 200

GAMES = Option("Games", "How many to play.", "count", flag="games", name="games")
GAME = Option("Game", "Which one, from 1.", "count", flag="game", name="game")
_DICE = Option("Dice", "The games’ seed, since `seed` is the dungeon’s.", "seed", flag="dice", name="dice")
_EXIT = Option("Exit", "The exit option.", "choice", EXIT_OPTIONS, flag="exit", name="exit")
_HIDDEN = Option("Hidden flag", "Flip a coin at each site.", "flag", flag="hidden-flag", name="hidden_flag")
_PARTY = Option("Party", "As JSON, with the keys of a party file.", "text", flag="party", name="parties")
TERMS = (_DICE, _EXIT, _HIDDEN, _PARTY)


@dataclass(frozen=True)
class Terms:
    """All that decides a run of games, so this is the key to its report."""

    dungeon: Dungeon
    seed: int | str
    exit: str | None
    hidden_flag: bool
    parties: tuple[str, ...]  # the texts of their files
    rules: str | Path | None = None

    @contextmanager
    def keywords(self) -> Iterator[dict[str, Any]]:
        """For `playtest` and `trial_of`, which take parties only as files."""
        with tempfile.TemporaryDirectory() as folder:
            files = [Path(folder, f"{number}.toml") for number in range(len(self.parties))]
            for file, text in zip(files, self.parties, strict=True):
                file.write_text(text, encoding="utf-8")
            yield {
                "seed": self.seed,
                "exit": self.exit,
                "hidden_flag": self.hidden_flag,
                "parties": files,
                "rules": self.rules,
            }


def read_terms(query: MultiDict[str, str], dungeon: Dungeon, printing: Printing) -> Terms:
    """Every refusal comes from here, before any slow work is begun."""
    from delvekit.playtesting import trial_of  # a page that never plays need not wait for the engine

    values, texts = read(query, (_DICE, _EXIT, _HIDDEN)), [text for text in query.getlist("party") if text.strip()]
    if len(texts) > (players := dungeon.settings.players):
        words = f" has {len(texts)} entries, and this dungeon is for {counted(players, 'player')}."
        raise DelvekitError(Setting("parties"), words, cause="conflict")
    seed, hidden = values.get("dice", USUAL_SEED), values.get("hidden_flag", False)
    parties = [*map(_party_file, texts), *(Path(path).read_text(encoding="utf-8") for path in printing.parties)]
    terms = Terms(dungeon, seed, values.get("exit"), hidden, tuple(parties[:players]), printing.rules)
    with terms.keywords() as keywords:
        trial_of(dungeon, **keywords)
    return terms


def read_count(query: MultiDict[str, str], option: Option, usual: int) -> int:
    count: int = read(query, [option]).get(option.name, usual)
    if not 1 <= count <= MOST_GAMES:
        raise out_of_range(option.name, count, 1, MOST_GAMES)
    return count


def _party_file(text: str) -> str:
    try:
        content = msgspec.json.decode(text, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise DelvekitError(Setting("parties"), " must each be a JSON object with the keys of a party file.") from None
    party = read_party(content, load_rulebook(), "Your party is not legal:")
    if not party.living:
        raise DelvekitError(f"{party.name} has no living hero to play.")
    return party_text(party, "")


def digest(dungeon: Dungeon) -> str:
    """By this the page knows which dungeon a result belongs to."""
    return hashlib.sha256(encode(dungeon)).hexdigest()[:16]


def offer(dungeon: Dungeon) -> dict[str, Any] | None:
    """What the page may ask about this dungeon, if it can be playtested."""
    if dungeon.settings.system != "dungeoncrawl":
        return None
    rulebook = load_rulebook()
    scenario = rulebook.scenarios[dungeon.settings.scenario]
    exits = rulebook.exit_options if scenario.exit_options else {}
    flag, rivals = scenario.candidates == "flag", not dungeon.settings.solitaire
    return {"dungeon": digest(dungeon), "exits": exits, "flag": flag, "rivals": rivals}
