"""Commands, undo, redo, amendments, hand edits and crashes in any order, against a list of numbers."""

import contextlib
import re

from faults import HOW, run_with_fault
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from support import fresh_game, sweep

AMOUNTS = st.integers(1, 9)


class Ledger(RuleBasedStateMachine):
    """Each state of the model is the VP of every entry in effect, and the SO that was last written by hand."""

    def __init__(self):
        super().__init__()
        self.cleanup = contextlib.ExitStack()
        self.game = self.cleanup.enter_context(fresh_game(box=False))
        self.game("setup new Testland --length short --days 3 --so 30")
        self.done, self.undone, self.edit = [({}, 30)], [], None

    def teardown(self):
        self.cleanup.close()

    def push(self, entries=None, so=None):
        self.done.append((self.done[-1][0] if entries is None else entries, so or self.done[-1][1]))
        self.undone = []

    def take_in_edit(self):
        if self.edit:
            self.push(so=self.edit)
            self.edit = None

    @rule(vp=AMOUNTS)
    def command(self, vp):
        self.take_in_edit()
        self.push(self.done[-1][0] | {self.game(f"adjust --vp {vp}")["seq"]: vp})

    @rule(vp=AMOUNTS, step=st.integers(0, 25), how=st.sampled_from(HOW))
    def crash(self, vp, step, how):
        self.take_in_edit()
        before = self.game.status["vp"]
        run_with_fault(self.game, f"adjust --vp {vp}", step, how)
        if self.game.status["vp"] != before:
            self.push(self.done[-1][0] | {self.game("history")["entries"][-1]["seq"]: vp})
        self.game("note settled", "undo")
        self.undone = [self.done[-1]]

    @rule()
    def undo(self):
        self.take_in_edit()
        assert (self.game.run("undo").status == 0) == (len(self.done) > 1)
        self.undone += [self.done.pop()] if len(self.done) > 1 else []

    @precondition(lambda self: not self.edit)
    @rule()
    def redo(self):
        assert (self.game.run("redo").status == 0) == bool(self.undone)
        self.done += [self.undone.pop()] if self.undone else []

    @precondition(lambda self: self.done[-1][0])
    @rule(data=st.data(), vp=st.integers(0, 9))
    def amend(self, data, vp):
        self.take_in_edit()
        entries = dict(self.done[-1][0])
        seq = data.draw(st.sampled_from(sorted(entries)))
        self.game(f"amend {seq} adjust --vp {vp}" if vp else f"amend {seq} --strike")
        self.push({key: value for key, value in (entries | {seq: vp}).items() if value})

    @rule(more=AMOUNTS)
    def edit_by_hand(self, more):
        self.edit = (self.edit or self.done[-1][1]) + more
        self.game.file.write_text(re.sub(r"\nso = \d+", f"\nso = {self.edit}", self.game.file.read_text(), count=1))

    @invariant()
    def agrees(self):
        entries, so = self.done[-1]
        assert (self.game.status["vp"], self.game.status["so"]) == (sum(entries.values()), self.edit or so)
        assert self.game("check")["ok"]


TestLedger = Ledger.TestCase
TestLedger.settings = settings(max_examples=sweep(20, quick=3), stateful_step_count=25)
