"""A referee for games. It reads the dungeon and the events as plain data, and imports nothing of the engine."""

import math
from collections import Counter
from dataclasses import dataclass

import msgspec

# From the critter charts: all that fly or walk on a liquid. Lost Adventurers may have the boots for it.
_UNHINDERED = ("Bat", "Imp", "Pixie", "Gargoyle", "Ghost", "Vampire", "Dragon", "Water El", "Fire El", "Lost")
_REWARDS = {pips * each for pips in range(1, 7) for each in (200, 250, 300, 500, 800)}
_DEATH_COST = 500


class Foul(AssertionError):
    pass


def require(holds, words):
    if not holds:
        raise Foul(words)


@dataclass
class Piece:
    party: int | None
    kind: str
    cell: tuple | None
    move: int
    wounds: int
    unhindered: bool
    down: bool = False
    dead: bool = False
    sunk: bool = False
    fast_boots: bool = False
    quickened: int = 0  # spells that have yet to wear off
    spent: float = 0


class Referee:
    """With `equipped`, heroes may start with boots that the events do not show."""

    def __init__(self, dungeon, *, equipped=False):
        level = dungeon.levels[0]
        self.equipped, self.scenario = equipped, dungeon.settings.scenario
        self.room = {cell: space.id for space in level.spaces for cell in space.cells}
        solid = [area for area in level.terrain if not area.passable] + [m for m in level.markers if m.blocks]
        self.rough = {cell for thing in solid for cell in thing.cells}
        self.rock = {cell for thing in solid if thing.opaque for cell in thing.cells}
        self.shallow = {cell for area in level.terrain if area.kind == "shallow-water" for cell in area.cells}
        self.gaps = {frozenset(edge) for link in level.links if link.kind == "open" for edge in link.edges}
        self.doors = [link.edges for link in level.links if link.kind in ("door", "portcullis")]
        self.stairs = {cell for marker in level.markers if marker.kind == "entrance" for cell in marker.cells}
        self.pieces, self.pits, self.opened = {}, set(), set()
        self.gold, self.deaths, self.taxed = Counter(), Counter(), 0
        self.owed = Counter()  # what has happened this turn that can bring gold
        self.active = self.bearer = self.end = None
        self.turns = 0

    def watch(self, events):
        """Gives the number of turns."""
        for number, event in enumerate(msgspec.to_builtins(events)):
            try:
                require(not self.end, "play goes on after the end")
                getattr(self, f"on_{event['event'].lower()}", lambda **_: None)(**event)
            except Foul as foul:
                raise Foul(f"{foul}: event {number}, {event}") from None
        require(self.end, "the game has no end")
        return self.turns

    def _stand(self, piece, cell):
        require(cell in self.room and cell not in self.rock, "a figure is in a wall")
        require(all(other is piece or other.cell != cell for other in self.pieces.values()), "two figures on a square")
        piece.cell = cell

    def _open_between(self, a, b):
        floor = all(cell in self.room and cell not in self.rock for cell in (a, b))
        return floor and (self.room[a] == self.room[b] or frozenset((a, b)) in self.gaps)

    def _step(self, piece, here, there, pace):
        across, down = there[0] - here[0], there[1] - here[1]
        require(max(abs(across), abs(down)) == 1, "a step skips a square")
        ways = [(here, there)]
        if across and down:
            corners = ((there[0], here[1]), (here[0], there[1]))
            ways = [(end, corner) for corner in corners for end in (here, there)]
        require(all(self._open_between(*way) for way in ways), "a step through a wall or a closed door")
        foes = (other for other in self.pieces.values() if other.party != piece.party and not other.down)
        require(all(foe.cell != there for foe in foes), "a step through a foe")
        on_foot = not piece.unhindered and pace != "fly"
        require(not on_foot or (there not in self.rough and there not in self.pits), "a step on what is not floor")
        return (1.5 if across and down else 1) * (2 if on_foot and there in self.shallow else 1)

    def on_turnbegan(self, party, **_):
        self.turns, self.active, self.owed = self.turns + 1, party, Counter()
        for piece in self.pieces.values():
            piece.spent = 0
            require(piece.wounds or piece.down or piece.dead, "a figure stands with no wounds left")

    def on_entered(self, figure, kind, party, cell, wounds, move, **_):
        unhindered = self.equipped if party else any(name in kind for name in _UNHINDERED)
        self.pieces[figure] = Piece(party, kind, None, move, wounds, unhindered)
        self._stand(self.pieces[figure], cell)

    def on_moved(self, figure, path, pace, **_):
        piece = self.pieces[figure]
        require(piece.cell and not piece.down, "a figure moves that cannot")
        require(piece.party in (None, self.active), "a hero moves out of turn")
        require(not (piece.sunk and path) or pace == "fly", "a figure walks out of a pit")
        require(pace != "drift" or "Ghost" in piece.kind, "only ghosts drift")
        for here, there in zip((piece.cell, *path), path, strict=False):
            piece.spent += math.dist(here, there) if pace == "drift" else self._step(piece, here, there, pace)
        most = (piece.move + (4 if piece.fast_boots else 0)) * (2 if piece.quickened else 1)
        require(piece.spent <= most * (2 if pace in ("run", "drift") else 1), "a move is too long")
        if path:
            self._stand(piece, path[-1])
            piece.sunk = False

    def on_placed(self, figure, cell, cause, **_):
        piece = self.pieces[figure]
        stayed = cause == "teleport" and cell == piece.cell
        piece.sunk = cause in ("fell", "climbed-in") or (stayed and piece.sunk)
        require(piece.sunk or stayed or cell not in self.rough | self.pits, "a figure is set down off the floor")
        self._stand(piece, cell)

    def on_left(self, figure, cause, **_):
        require(cause != "stairs" or self.pieces[figure].cell in self.stairs, "a hero leaves far from any stairs")
        self.pieces[figure].cell = None

    def on_pitopened(self, cells, **_):
        require(not self.stairs & set(cells), "a pit takes the stairs")
        self.pits |= set(cells)

    def on_opened(self, thing, cells, unlocked, **_):
        require(cells not in self.opened, "something is opened twice")
        self.opened.add(cells)
        if thing == "door":
            (edges,) = (edges for edges in self.doors if {c for e in edges for c in e} - self.rock == set(cells))
            self.gaps |= set(map(frozenset, edges))
        elif not unlocked:
            self.owed["reward" if "prize" in thing else "found"] += 1

    def on_touched(self, thing, roll, **_):
        self.owed["found"] += roll == "ace of clubs"

    def on_attacked(self, attacker, target, result, attack, defence, **_):
        for piece in (self.pieces[number] for number in (attacker, target) if number is not None):
            require(piece.cell and not piece.down, "the fallen are fighting")
        require(defence is None or (result == "hit") == (attack > defence), "the lower total wins")

    def on_wounded(self, figure, wounds, left, cause, **_):
        require(wounds > 0 and left >= 0, "a wound heals")
        piece = self.pieces[figure]
        piece.wounds = left
        piece.quickened -= cause == "quickening"

    def on_fell(self, figure, cell, **_):
        piece = self.pieces[figure]
        require(piece.cell == cell and not piece.wounds, "a hero falls unhurt, or elsewhere")
        piece.down = True
        self.deaths[piece.party] += 1

    def on_died(self, figure, cell, **_):
        piece = self.pieces[figure]
        require(piece.cell == cell, "a figure dies where it is not")
        self.deaths[piece.party] += not piece.down
        piece.cell, piece.dead = None, True
        self.owed["reward"] += piece.party is None

    def on_healed(self, figure, result, left, **_):
        piece = self.pieces[figure]
        if result in ("healed", "revived"):
            piece.wounds, piece.down, piece.dead = left, False, False

    def on_changed(self, figure, change, detail, left, move, **_):
        piece = self.pieces[figure]
        piece.quickened += change == "quickened"
        if change == "transformed":
            piece.kind, piece.move, piece.wounds = detail, move, left
            piece.unhindered = any(name in detail for name in _UNHINDERED)
        elif detail == "mv":
            piece.move = max(1, piece.move + (2 if change == "improved" else -2))

    def on_goodiemoved(self, figure, goodie, how, **_):
        piece = self.pieces[figure]
        piece.fast_boots |= how == "gained" and goodie == "Boots of Speed"
        piece.unhindered |= how == "gained" and goodie == "Boots of Water Walking"

    def on_goldchanged(self, party, amount, gold, cause, **_):
        self.gold[party] += amount
        require(gold == self.gold[party] >= 0, "the gold does not add up")
        if cause in ("reward", "found"):
            self.owed[cause] -= 1
            require(self.owed[cause] >= 0, "gold from nowhere")
            require(amount in _REWARDS or (cause == "found" and amount in range(100, 1001, 100)), "no such sum")
        else:
            self.taxed -= amount if cause != "fee" else 0
            require(self.taxed >= 0 and (amount <= 0 or cause == "refund"), "gold from nowhere")

    def on_flagmoved(self, bearer, **_):
        self.bearer = None if bearer is None else self.pieces[bearer]

    def on_gameended(self, ending, winner, scores, **_):
        self.end = ending
        require(scores == {n: self.gold[n] - _DEATH_COST * self.deaths[n] for n in scores}, "the scores are wrong")
        alive = {piece.party for piece in self.pieces.values() if piece.party and not piece.down and not piece.dead}
        if ending == "flag-out":
            require(self.bearer.party == winner and not self.bearer.cell, "the flag is not out")
        elif ending == "evil-killed":
            require(any("great evil" in p.kind and p.dead for p in self.pieces.values()), "the great evil lives")
        elif ending == "last-standing":
            require(all(p.party in (None, winner) or not p.cell for p in self.pieces.values()), "a rival is left")
        elif winner:
            require(winner in alive and all(scores[winner] > scores[n] for n in alive - {winner}), "the wrong winner")
        if ending != "evil-killed":
            require(not any("great evil" in p.kind and p.dead for p in self.pieces.values()), "the crusade was won")
