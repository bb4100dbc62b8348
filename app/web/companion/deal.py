"""All that a game starts from. It holds the host's files whole, so the game outlasts any change to them."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from delvekit.basics.reading import user_toml
from delvekit.game.companion.acts import Entry
from delvekit.game.companion.log import Companion
from delvekit.game.setting import Setting
from delvekit.layouts.file import decode
from delvekit.printables.theme import PartyStyle
from delvekit.rules.house_rules import with_house_rules
from delvekit.rules.parties.file import read_party
from delvekit.rules.rulebook import Rulebook, load_rulebook
from delvekit.rules.solitaire import for_solitaire


class Deal(Struct, frozen=True):
    dungeon: str  # the text of its file, as are the parties and the house rules
    parties: tuple[str, ...]  # clockwise
    styles: tuple[PartyStyle, ...]
    seed: str  # of the dice. No phone is told it.
    exit: str
    hidden_flag: bool = False
    rules: str = ""

    def companion(self, entries: Iterable[Entry] = ()) -> Companion:
        rulebook = self._rulebook() if len(self.parties) > 1 else for_solitaire(self._rulebook())
        records = (user_toml(text, "A party", "party") for text in self.parties)
        parties = [read_party(record, rulebook, "This is not a legal party:") for record in records]
        dungeon = decode(self.dungeon, "The game's dungeon")
        setting = Setting(dungeon, rulebook, parties, self.exit, hidden_flag=self.hidden_flag)
        return Companion(setting, parties, self.seed, entries)

    def _rulebook(self) -> Rulebook:
        if not self.rules:
            return load_rulebook()
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "rules.toml")).write_bytes(self.rules.encode())
            return with_house_rules(path)
