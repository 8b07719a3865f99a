"""What a puzzle of each kind and grade must be like."""

from typing import NamedTuple

KINDS = ("chaser", "crates", "switches", "ice", "mixed")
GRADES = (1, 2, 3, 4, 5)

MAX_WIDTH, MAX_HEIGHT = 15, 13  # with the outer wall
MAX_STATES = 6000  # so that plain Python finds par at once
MAX_ROUTES = 48  # every shortest route is examined


class Demands(NamedTuple):
    least_waypoints: int
    enough_waypoints: int  # more earn nothing, or every grade would grow into the next
    least_par: int
    most_par: int
    least_effort: int
    most_effort: int
    first_plan_misses_par: bool
    first_plan_fails: bool
    least_detours: int


# The effort that a grade stands for is the same in every kind. `proposing/effort.py` measures it.
EFFORTS = ((20, 60), (60, 115), (115, 200), (190, 320), (280, 800))
WAYPOINTS = ((1, 2), (2, 4), (4, 6), (6, 8), (8, 11))
PARS = ((8, 16), (13, 24), (18, 38), (24, 50), (30, 66))
WAYPOINTS_ON_ICE = ((1, 2), (1, 3), (2, 5), (3, 7), (4, 9))
PARS_ON_ICE = ((5, 7), (8, 11), (11, 15), (14, 20), (17, 25))
# Without the cat or crates, a puzzle falls to tracing back from G unless other ways lead there too.
DETOURS = {"ice": (0, 0, 6, 12, 18), "switches": (0, 0, 12, 18, 23)}


def demands_of(kind: str, grade: int) -> Demands:
    index = grade - 1
    detours = DETOURS[kind][index] if kind in DETOURS else 0
    if kind == "ice":
        return Demands(*WAYPOINTS_ON_ICE[index], *PARS_ON_ICE[index], *EFFORTS[index], False, False, detours)
    return Demands(*WAYPOINTS[index], *PARS[index], *EFFORTS[index], grade >= 2, grade >= 4, detours)
