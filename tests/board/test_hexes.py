"""Coordinates, directions and range."""

import math
from itertools import pairwise

import pytest

from webboard.board import Hex
from webboard.board.hexes import DIRECTIONS, RADIUS, corner_name, parse_corner, turned

H = Hex.parse


def test_directions_and_neighbours():
    assert [str(hex) for hex in H("R1").neighbours()] == ["R0", "S1", "S2", "R2", "Q2", "Q1"]
    assert H("R1").step(4).step(4) == H("R3")
    assert H("R1").step(5).step(5) == H("P2")
    assert all(H(one).range_to(H(other)) == 1 for one, other in pairwise(["P2", "Q3", "R3", "S4"]))


@pytest.mark.parametrize("name", ["A1", "B0", "Z10", "AA1", "FF0", "GG10", "AAA12"])
def test_a_name_is_written_as_it_is_read(name):
    assert str(H(name)) == str(H(name.lower())) == name


@pytest.mark.parametrize("text", ["", "Q", "3", "AB3", "Q-1", "Q3/Q4", "Q100"])
def test_other_text_is_not_a_hex(text):
    with pytest.raises(ValueError, match="is not a hex"):
        H(text)


def test_b1_sits_half_a_hex_below_a1():
    assert H("A1").direction_to(H("B1")) == 3


def test_range_is_the_fewest_steps():
    centre = H("Q5")
    reached = {centre}
    for steps in range(1, 7):
        ring = {other for hex in reached for other in hex.neighbours()} - reached
        reached |= ring
        assert {centre.range_to(hex) for hex in ring} == {steps}
        assert sorted(centre.within(steps)) == sorted(reached)


def test_only_a_neighbour_has_a_direction():
    assert all(H("Q5").step(way).direction_to(H("Q5")) == turned(way, 3) for way in DIRECTIONS)
    assert H("Q5").direction_to(H("Q7")) is None
    assert H("Q5").direction_to(H("Q5")) is None


@pytest.mark.parametrize("corner", DIRECTIONS)
def test_three_hexes_name_a_corner_alike(corner):
    hex = H("Q5")
    assert hex.vertex(corner) == hex.step(corner).vertex(turned(corner, 2))
    assert hex.vertex(corner) == hex.step(turned(corner, 1)).vertex(turned(corner, 4))


@pytest.mark.parametrize("way", DIRECTIONS)
def test_neighbours_share_a_hexside_one_radius_long(way):
    side = H("Q5").side(way)
    assert side == H("Q5").step(way).side(turned(way, 3))[::-1]
    assert math.dist(*side) == pytest.approx(RADIUS)


def test_a_corner_is_read_either_way_round():
    assert [parse_corner(corner_name(corner)) for corner in DIRECTIONS] == list(DIRECTIONS)
    assert parse_corner("1/6") == 6
    with pytest.raises(ValueError, match="is not a corner"):
        parse_corner("1/3")


def test_a_hex_row_lies_in_both_arcs_beside_it():
    assert H("Q5").arcs_to(H("Q8")) == (3, 4)
    assert H("Q5").arcs_to(H("R6")) == (3,)


@pytest.mark.parametrize("radius", [1, 2, 3, 6])
def test_a_ring_is_the_rim_of_the_hexes_within_its_radius(radius: int) -> None:
    centre = Hex.parse("K5")
    assert list(centre.ring(radius)) == [hex for hex in centre.within(radius) if centre.range_to(hex) == radius]
