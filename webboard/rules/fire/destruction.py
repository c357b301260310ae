"""Random SW Destruction (A9.74): a KIA may wreck the weapons of those that it kills."""

from collections.abc import Sequence

from webboard.model import Unit
from webboard.model.counters import Drive
from webboard.model.steps import Effect
from webboard.rules import results
from webboard.rules.fire import ift
from webboard.rules.kernel import Play
from webboard.rules.results.weapons import Fate

_FATES: dict[str, Fate] = {"KIA": "destroyed", "K": "damaged"}


def after_a_kia(play: Play, step: Effect, targets: Sequence[Unit]) -> None:
    """The targets are as they were before it. An overrun also crushes the weapons that nobody held."""
    position = play.position
    fallen = [unit for unit in targets if unit.id not in position.units]
    lying = results.left_by(play, *fallen)
    drm = 0
    if step.overrun:
        lying = [one for one in position.ground.dropped if one.at == targets[0].at]
        drm = -any(unit.is_afv and unit.chassis.drive is Drive.TRACKED for unit in position.movers)

    def fate_of(die: int) -> Fate:
        return _FATES.get(ift.parts(ift.result(step.column, die + drm))[0], "spared")

    if step.column:  # an older game's step has none
        results.risk_weapons(play, lying, "A9.74", fate_of)
