"""Two friends, each acting on a view that may be stale, against a model of what they meant."""

from collections import Counter
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from .live import Live

OTHER = {"X": "O", "O": "X"}
PLAYERS = st.sampled_from("XO")
STALE = st.sampled_from([False, False, True])


class Model:
    """A row of four cells, two in a row to win, so that games are short. It has no numbers:
    a view is up to date if nothing is missing from its log, and a request is known by identity.
    """

    def __init__(self):
        self.log, self.cells, self.first, self.resigned = [], [], "X", None
        self.request, self.refused = None, False
        self.score, self.scored = Counter(), None

    def mover(self, at):
        return OTHER[self.first] if at % 2 else self.first

    @property
    def result(self):
        if self.resigned:
            return OTHER[self.resigned]
        owner = {cell: self.mover(at) for at, cell in enumerate(self.cells)}
        winners = [mark for cell, mark in owner.items() if owner.get(cell + 1) == mark]
        return winners[0] if winners else "draw" if len(owner) == 4 else None

    @property
    def open(self):
        return None if self.refused else self.request

    def may_undo(self, mark):
        return bool(self.resigned) or mark in map(self.mover, range(len(self.cells)))

    def happen(self, event):
        self.log.append(event)
        self.request, self.refused = None, False
        if self.result and not self.scored:
            self.scored = self.result
            self.score[self.result] += 1

    def grant(self):
        _, kind, asker = self.request
        if kind == "rematch":
            self.cells, self.first, self.scored = [], OTHER[self.first], None
        elif not self.resigned:
            last = max(at for at in range(len(self.cells)) if self.mover(at) == asker)
            del self.cells[last:]
        self.resigned = None
        self.happen(kind)


class Friends(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.live, self.model = Live(Path(self.folder.name)), Model()
        self.live.create(rules="1x4k2")
        self.views, self.numbers, self.requests = {}, {}, 0
        for mark in "XO":
            self.view(mark, stale=False)

    def teardown(self):
        self.live.store.close()
        self.folder.cleanup()

    def view(self, mark, stale):
        """What the player was last told, and how things stood then."""
        if not stale:
            self.views[mark] = self.live.state, deepcopy(self.model)
        return self.views[mark]

    def send(self, mark, what, should_work, **body):
        shown, _ = self.views[mark]
        status, answer = self.live.post(mark, what, version=shown["version"], **body)
        assert status == 200 if should_work else 400 <= status < 500 and answer["error"]
        return should_work

    @rule(stale=STALE, choice=st.integers(0, 3))
    def move(self, stale, choice):
        model = self.model
        shown, then = self.view(mark := model.mover(len(model.cells)), stale)
        if shown["legal_moves"]:
            _, col = shown["legal_moves"][choice % len(shown["legal_moves"])]
            if self.send(mark, "moves", then.log == model.log, row=0, col=col):
                model.cells.append(col)
                model.happen("move")

    @rule(mark=PLAYERS, stale=STALE)
    def resign(self, mark, stale):
        model, (_, then) = self.model, self.view(mark, stale)
        missed = set(model.log[len(then.log) :])
        if self.send(mark, "resign", not model.result and missed <= {"move"}):
            model.resigned = mark
            model.happen("resignation")

    @rule(mark=PLAYERS, stale=STALE, kind=st.sampled_from(["undo", "rematch"]))
    def ask(self, mark, stale, kind):
        model, (_, then) = self.model, self.view(mark, stale)
        possible = model.may_undo(mark) if kind == "undo" else model.result
        theirs = model.open and model.open[2] != mark
        same_wish = theirs and kind == model.open[1] == "rematch"
        works = then.log == model.log and possible and (same_wish or not theirs)
        if self.send(mark, kind, works, question=None):
            if same_wish:
                model.grant()
            elif not model.open or model.open[1] != kind:
                self.requests += 1
                model.request, model.refused = (self.requests, kind, mark), False

    @precondition(lambda self: self.model.open)
    @rule(mark=PLAYERS)
    def look(self, mark):
        self.view(mark, stale=False)

    @precondition(lambda self: self.requests)
    @rule(mark=PLAYERS, stale=st.booleans(), yes=st.booleans())
    def reply(self, mark, stale, yes):
        """Agree, decline or withdraw. It is about the request on the screen, and no other."""
        model, (shown, then) = self.model, self.view(mark, stale)
        if not then.open:
            return
        _, kind, asker = then.open
        what = kind if yes and asker != mark else "decline"
        if self.send(mark, what, then.open == model.open, question=shown["question"]["number"]):
            if what == kind:
                model.grant()
            elif asker == mark:
                model.request = None
            else:
                model.refused = True

    @precondition(lambda self: self.model.log)
    @rule()
    def restart(self):
        self.live.restart()

    @invariant()
    def the_server_agrees(self):
        state, model = self.live.state, self.model
        assert [col for _, col in state["moves"]] == model.cells
        assert state["turn"] == model.mover(len(model.cells)) or model.result
        assert (state["outcome"] and (state["outcome"]["winner"] or "draw")) == model.result
        assert +Counter(state["score"]) == model.score
        assert state["counted"] == model.scored or (model.result and not state["counted"])
        assert state["can_undo"] == list(filter(model.may_undo, "XO"))
        assert state["proposal"] == (model.open and {"kind": model.open[1], "by": model.open[2]})
        if question := state["question"]:
            assert (question["kind"], question["by"]) == model.request[1:]
            assert question["declined"] == model.refused
            assert self.numbers.setdefault(question["number"], model.request) == model.request
        assert bool(question) == bool(model.request)


TestFriends = Friends.TestCase
TestFriends.settings = settings(max_examples=25, stateful_step_count=60)
