"""A group of the position has to say what a role knows of each of its fields."""

import pytest

from webboard.model.position.group import Group, Knower, Public

KNOWER = Knower("us", "us", None, {}, {})


class Weather(Group, frozen=True):
    wind: Public[int] = 3


class Forgotten(Weather, frozen=True):
    mines: tuple[str, ...] = ("K5",)


class Minefield(Forgotten, frozen=True):
    def known_to(self, knower):
        return self.public_and(mines=())


class Extended(Minefield, frozen=True):
    traps: int = 2


def test_public_fields_are_known_as_they_are():
    assert Weather(5).known_to(KNOWER) == Weather(5)


def test_a_secret_field_is_known_as_its_group_says():
    assert Minefield(5).known_to(KNOWER) == Minefield(5, mines=())


@pytest.mark.parametrize(("group", "field"), [(Forgotten, "mines"), (Extended, "traps")])
def test_a_group_with_a_field_that_is_neither_public_nor_given_cannot_be_viewed(group, field):
    with pytest.raises(TypeError, match=field):
        group().known_to(KNOWER)


def test_a_field_that_is_marked_public_cannot_be_given_otherwise():
    with pytest.raises(TypeError, match="Weather"):
        Weather().public_and(wind=0)
