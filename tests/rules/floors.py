"""Buildings with upper floors (B23.2), for the tests of each part of the rules."""

from tests.table import play

HOUSE = {"stone-building": ["K5 K6"]}  # floors 0 and 1, with stairs in both hexes
MILL = {"stone-building": ["K5 K6 K7"], "stairs": ["K5"]}  # floors 0 to 2
STEADY = "dice 1 2"  # a Movement DR
MISS = "dice 6 5"


def in_phase(phase, units, orders="", *, map=HOUSE, **more):
    return play(units, orders, map=map, start={"phase": phase} | more.pop("start", {}), **more)
