"""A game at the table as the phones reach it: by HTTP alone."""

import itertools
import socket
import subprocess
import sys
from contextlib import contextmanager

from game_table import card

_ids = itertools.count()


class Phone:
    """It knows only what it was last sent, as a real one does."""

    def __init__(self, client, key):
        self.client, self.route = client, f"/api/games/{key}"
        self.look()

    def look(self, steps=20):
        self.view = self.client.get(f"{self.route}?steps={steps}").json
        return self.view

    def post(self, tap, **entry):
        entry = {"id": f"tap {next(_ids)}", "seen": self.view["seen"], "tap": tap, **entry}
        response = self.client.post(self.route, json=entry)
        if response.status_code == 200:
            self.view = response.json
        return response

    def tap(self, do, *dice, **fields):
        """With `dice`, every roll and answer is given by hand. A card is a rank and a suit."""
        response = self.post({"do": do, **fields}, own_dice=bool(dice))
        assert response.status_code == 200, response.json
        for given in dice:
            self.answer(card(*given) if isinstance(given, tuple) else given)
        return self.words

    def answer(self, chosen):
        asking = self.view["asking"]
        assert asking, f"nothing asks for {chosen} after {self.words}"
        chosen = chosen if isinstance(chosen, list) else [chosen]
        self.tap("Answer", step=asking["step"], ask=asking["about"]["ask"], chosen=chosen)

    def cell(self, grid, figure, power, target):
        """The cell of this row and label, in the first grid whose title starts so and that needs no unfolding."""
        grids = (each for each in self.view["grids"] if each["title"].startswith(grid) and each["rank"] != "folded")
        row = next(row for each in grids for row in each["rows"] if (row["label"], row["power"]) == (figure, power))
        return next(cell for cell in row["cells"] if cell["label"] == target)

    def mention(self, label, step=-1):
        return next(cell for cell in self.view["steps"][step]["mentions"]["cells"] if cell["label"] == label)

    def press(self, offer, *dice):
        """One tap, which must leave nothing to answer or confirm but the dice given."""
        self.tap(offer["tap"]["do"], *dice, **{name: value for name, value in offer["tap"].items() if name != "do"})
        assert not self.view["asking"]
        return self.words

    @property
    def rolls(self):
        return [(part["purpose"], part["face"]) for part in self.view["steps"][-1]["told"] if part["type"] == "roll"]

    def name(self, calling):
        return self.figure(self.hero(calling))["name"]

    @property
    def words(self):
        return " ".join(part["words"] for part in self.view["steps"][-1]["told"] if part["type"] == "line")

    @property
    def party(self):
        return next(party for party in self.view["parties"] if party["entrance"] == self.view["active"])

    def figure(self, number):
        return next(figure for figure in self.view["figures"] if figure["number"] == number)

    def hero(self, calling):
        """The number of the active party's hero of this class."""
        heroes = (figure for figure in self.view["figures"] if figure["party"] == self.view["active"])
        return next(hero["number"] for hero in heroes if hero["kind"].endswith(calling))

    @property
    def critters(self):
        return [figure["number"] for figure in self.view["figures"] if not figure["party"]]


def any_tap(view, random):
    """One of the taps that a view offers."""
    if asking := view["asking"]:
        about = asking["about"]
        if about["type"] == "roll":
            chosen = [random.randint(1, about["sides"])]
        else:
            numbers = [option["number"] for option in about["options"]]
            chosen = random.sample(numbers, random.randint(0, min(3, len(numbers))) if about["several"] else 1)
        return {"do": "Answer", "step": asking["step"], "ask": about["ask"], "chosen": chosen}
    figures = [figure for figure in view["figures"] if figure["turn_of"] == view["active"]]
    groups = [group for group in view["calls"] if group["name"] != "game"]
    groups += [
        group
        for figure in figures
        for group in figure["deeds"]
        if group["name"] != "Other deeds" or random.random() < 0.05
    ]
    attacks = [
        power["tap"] | {"targets": power["targets"][:1]}
        for figure in figures
        for power in figure["powers"]
        if power["targets"]
    ]
    cells = [cell for grid in view["grids"] if grid["rank"] != "rival" for row in grid["rows"] for cell in row["cells"]]
    attacks += [cell["tap"] for cell in cells if cell["tap"]]
    mentions = [step["mentions"] for step in view["steps"] if step["mentions"]]
    afterthoughts = [cell["tap"] for each in mentions for cell in each["cells"] + each["others"] if cell["tap"]]
    if afterthoughts and random.random() < 0.3:
        return random.choice(afterthoughts)
    if attacks and random.random() < (0.75 if any(not figure["party"] for figure in figures) else 0.03):
        return random.choice(attacks)
    return random.choice(random.choice(groups)["offers"])["tap"] if random.random() < 0.75 else {"do": "EndTurn"}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def serving(games, phones_port):
    """`delvekit serve` with phones let in on loopback. Gives the process, and the host's address."""
    phones = ["--phones-at", "127.0.0.1", "--phones-port", str(phones_port), "--games", str(games)]
    command = [sys.executable, "-m", "delvekit", "serve", "--port", "0", "--no-browser", *phones]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, server.stdout.readline().split()[-1]
        finally:
            server.terminate()
