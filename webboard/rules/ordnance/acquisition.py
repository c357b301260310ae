"""A gun's aim at a target that it has fired at before. At night that needs light (C6.5, E1.74)."""

from msgspec.structs import replace

from webboard.board import Location
from webboard.model import Position, Reason, plus
from webboard.model.counters import Gun
from webboard.model.orders import Manner
from webboard.model.steps import Acquire
from webboard.model.weapons import Acquisition
from webboard.rules.fire.kinds import FireKind
from webboard.rules.kernel import Hooks, Play
from webboard.rules.ordnance.rounds import Round
from webboard.rules.sight.visibility import sees

_MOST = 2
_LEAST_CALIBRE = 20


def drm(position: Position, round: Round) -> list[Reason]:
    steps = 0 if Manner.TRACKS in round.order.manner else _steps_held(position, round)  # C5.71
    return [plus(-steps, "drm.acquired", "C6.5")] if steps else []


def gain(play: Play, round: Round) -> None:
    """By a shot at a Known target. Any other shot of the gun loses what it had."""
    if isinstance(round.weapon, Gun):
        at, steps = round.order.at, min(_MOST, 1 + _steps_held(play.position, round))
        gained = round.at_known_target and may_gain(play.position, round)
        play.put(
            replace(play.unit(round.firer.id), acquired=Acquisition(at, round.target.id, steps) if gained else None)
        )


def may_gain(position: Position, round: Round) -> bool:
    big_enough = isinstance(round.weapon, Gun) and round.weapon.calibre >= _LEAST_CALIBRE
    return big_enough and not round.under_way and _is_lit(position, round.order.at)  # C6.55


def gain_on_the_revealed(play: Play, step: Acquire) -> None:
    """A shot that has cost its target the "?" acquires it (C6.57)."""
    position = play.position
    for firer in position.present([step.unit]):
        shown = [one for one in position.present(step.targets) if not one.concealed and sees(position, firer, one)]
        if shown and firer.working(Gun) and not firer.acquired:
            play.put(replace(firer, acquired=Acquisition(shown[0].at, shown[0].alias, 1)))


def follow_targets(play: Play) -> None:
    """It goes with its target while that is in sight, and ends with the light or the crew's Good Order (C6.51)."""
    position = play.position
    for unit in position.units.values():
        if unit.acquired is None:
            continue
        targets = [one for one in position.under([unit.acquired.target]) if sees(position, unit, one)]
        at = targets[0].at if targets else unit.acquired.at
        if not (_is_lit(position, at) and unit.unbroken):
            play.put(replace(unit, acquired=None))
        elif at != unit.acquired.at:
            play.put(replace(unit, acquired=replace(unit.acquired, at=at)))


def _steps_held(position: Position, round: Round) -> int:
    """They count only against a Known unit, and not for a firer on the move (C6.51, C6.55)."""
    acquired = round.firer.acquired
    counts = round.at_known_target and round.kind is not FireKind.BOUNDING and may_gain(position, round)
    return acquired.steps if acquired and acquired.at == round.order.at and counts else 0


def _is_lit(position: Position, at: Location) -> bool:
    return at.hex in position.night.lit


STEPS = {Acquire: gain_on_the_revealed}
HOOKS = Hooks(after_a_step=[follow_targets])
