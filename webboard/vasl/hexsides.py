"""Walls, hedges and cliffs."""

from webboard.board.board import Feature
from webboard.board.terrain import HEXSIDES
from webboard.vasl.survey import Survey

_MIDDLE = 0.6  # of a hexside: its ends show whatever lies along the next one
_DEPTHS = tuple(range(-5, 6))
_COVERED = 0.4  # of that middle. A gate leaves a gap, and a cliff is drawn as a comb


def hexsides(survey: Survey) -> list[Feature]:
    drawn = {terrain: mask for terrain in sorted(HEXSIDES) if (mask := survey.shows(terrain)).any()}
    features = []
    for side in survey.grid.sides if drawn else ():
        band = survey.grid.beside(*side, _MIDDLE, _DEPTHS)
        covered, terrain = max((mask[band].any(axis=0).mean(), terrain) for terrain, mask in drawn.items())
        if covered >= _COVERED:
            features.append(Feature(terrain, side))
    return features
