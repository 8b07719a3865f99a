"""Any mixture of play, restarts, two windows and accidents, against plain lists of what should be there."""

import shutil
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule

from game.core.generate.recipe import Puzzle, Recipe
from game.core.run import Run
from game.editor.drafts import StoredDraft, discard_draft, load_drafts, store_draft
from game.play.climb import ClimbStore, Outcome, climb_origin
from game.storage.backups import backup_path
from game.storage.database import Database
from game.storage.facts import Fact, FactStore
from game.storage.runs import RunStore
from tests.storage.support import DAMAGES, spoil
from tests.support import loaded, maze_of, run_of

WINDOWS = st.sampled_from([0, 1])
DRAFTS = st.sampled_from(["first", "second"])
RECIPE = Recipe.of(Puzzle("chaser", 1), 0)
CLIMB_RUN = Run(climb_origin(3, RECIPE), Run.of(RECIPE).guide)


class Accidents(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.path = self.folder / "meiro.db"
        self.windows, self.older_copies = {}, []
        self.routes, self.outcomes, self.lessons, self.drafts = [], [], {}, {}
        self.edits = 0

    def window(self, number):
        if number not in self.windows:
            self.windows[number] = Database(self.path)
        return self.windows[number]

    def let_time_pass(self, number):
        assert self.windows[number].flush()
        self.older_copies.append(self.path.read_bytes())

    @rule(number=WINDOWS, is_saved_midway=st.booleans())
    def finish_a_run(self, number, is_saved_midway):
        store, detour = RunStore(self.window(number)), "RL" * len(self.routes)
        run = run_of("S...G", detour + "R")
        if is_saved_midway:
            store.save(run)
            self.let_time_pass(number)
        run.walk("RRR")
        store.save(run)
        self.routes.append(run.route)
        self.let_time_pass(number)

    @rule(number=WINDOWS, outcome=st.sampled_from(Outcome))
    def climb(self, number, outcome):
        self.window(number).flush()
        climbs = ClimbStore(self.window(number))
        climbs.deal(CLIMB_RUN)
        self.let_time_pass(number)
        assert climbs.settle(CLIMB_RUN, outcome) is outcome
        self.outcomes.append(outcome)
        self.let_time_pass(number)

    @rule(number=WINDOWS, name=st.sampled_from(["queue", "mud"]), score=st.integers(0, 4))
    def take_a_lesson(self, number, name, score):
        FactStore(self.window(number)).keep_greatest(Fact.LESSON, name, score)
        self.lessons[name] = max(score, self.lessons.get(name, 0))
        self.let_time_pass(number)

    @rule(number=WINDOWS, name=DRAFTS)
    def draw(self, number, name):
        self.edits += 1
        self.drafts[name] = maze_of("S" + "." * self.edits + "G")
        store_draft(self.window(number), StoredDraft(name, self.drafts[name], {}))
        self.let_time_pass(number)

    @rule(number=WINDOWS, name=DRAFTS)
    def discard(self, number, name):
        discard_draft(self.window(number), name)
        self.drafts.pop(name, None)
        self.let_time_pass(number)

    @rule(number=WINDOWS, is_killed=st.booleans())
    def end(self, number, is_killed):
        if window := self.windows.pop(number, None):
            if is_killed:  # It gets no chance to save or mend anything.
                window._save = window._commit = lambda *arguments, **options: None
            window.close()

    def can_have_an_accident(self):
        return self.path.exists() and (sys.platform != "win32" or not self.windows)

    @precondition(can_have_an_accident)
    @rule(damage=st.sampled_from(list(DAMAGES)))
    def damage(self, damage):
        spoil(DAMAGES[damage], self.path)

    @precondition(can_have_an_accident)
    @rule()
    def delete(self):
        self.path.unlink()

    @precondition(lambda self: self.older_copies and self.can_have_an_accident())
    @rule(data=st.data(), by_rename=st.booleans())
    def put_back_an_older_copy(self, data, by_rename):
        older = self.older_copies[data.draw(st.integers(0, len(self.older_copies) - 1))]
        if by_rename:
            (self.folder / "synced").write_bytes(older)
            (self.folder / "synced").replace(self.path)
        else:
            self.path.write_bytes(older)

    @rule(damage=st.sampled_from(list(DAMAGES)))
    def damage_the_backup_and_start(self, damage):
        self.start_and_find_everything()
        if sys.platform != "win32" or not self.windows:
            spoil(DAMAGES[damage], backup_path(self.path))
            self.start_and_find_everything()

    @rule()
    def start_and_find_everything(self):
        with closing(Database(self.path)) as database:
            store = RunStore(database)
            assert [loaded(store, record).route for record in store.finished()] == self.routes[::-1]
            assert ClimbStore(database).outcomes() == self.outcomes
            assert FactStore(database).of(Fact.LESSON) == self.lessons
            assert {draft.id: draft.maze for draft in load_drafts(database)} == self.drafts
            assert database.trouble is None

    def teardown(self):
        try:
            for number in list(self.windows):
                self.end(number, is_killed=True)
            self.start_and_find_everything()
        finally:
            shutil.rmtree(self.folder)


TestAccidents = pytest.mark.sweep(Accidents.TestCase)
# Shrinking a failure would take minutes.
TestAccidents.settings = settings(max_examples=25, stateful_step_count=20, phases=[Phase.generate])
