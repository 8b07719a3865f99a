"""What keeps giant mazes and long runs from holding the window up."""

import sys
from itertools import pairwise
from threading import Event

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.messages import Stage
from game.core.rules import Rules
from game.core.run import Origin, Run
from game.core.search.guide import Guide
from game.play.screens.hint import RemainingRoute
from game.ui.jobs import wait_for
from tests.support import random_mazes


@given(random_mazes() | random_mazes("....#aA~>11"), st.text("UDLRz", max_size=30))
def test_the_repaired_route_is_always_a_shortest_one(maze, presses):
    run = Run(Origin("easy"), Guide(maze))
    remaining = RemainingRoute(run.guide)
    for press in "z" + presses:
        run.undo() if press == "z" else run.move(press)
        remaining.follow(run.state)
        if not run.stuck:
            steps = list(remaining)
            assert len(steps) == run.guide.moves_left(run.state)
            whole = list(Rules(maze).follow(run.route + "".join(made.move for made in steps)))
            assert whole[-1].tile in maze.goals
            drawn = [
                ((row, column), move)
                for move, *found in remaining.links.within(range(9), range(9))
                for row, column, count in zip(*found, strict=True)
                for _ in range(count)
            ]
            assert sorted(drawn) == sorted(
                (here, made.move) for made in steps for here, _ in pairwise(made.path)
            )


@pytest.mark.parametrize("cancelled", [False, True])
def test_long_work_shows_progress_and_esc_cancels_it(game, cancelled):
    halfway, may_go_on, delivered = Event(), Event(), []

    def job(report):
        report(Stage.SEARCHING, 0.5)
        halfway.set()
        may_go_on.wait(60)
        report(Stage.SEARCHING, 1)
        return "done"

    game.app.progress_delay_seconds, usual_interval = 0, sys.getswitchinterval()
    wait_for(game.app, job, delivered.append)
    halfway.wait(60)
    game.wait(1)
    running = game.scene.job
    assert (running.stage, running.share) == (Stage.SEARCHING, 0.5)
    if cancelled:
        game.press("escape")
    may_go_on.set()
    assert running.wait(60)
    assert running.share == (0.5 if cancelled else 1)
    game.send()
    assert sys.getswitchinterval() == usual_interval
    assert (game.screen, delivered) == ("Menu", [] if cancelled else ["done"])
