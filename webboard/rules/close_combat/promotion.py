"""The leader whom an Original 2 may bring out of the ranks in Close Combat (A18.12)."""

from collections.abc import Sequence

from webboard.model import Unit
from webboard.rules.kernel import Play
from webboard.rules.morale.rally import promote


def _base_of(units: Sequence[Unit]) -> Unit | None:
    """The best MMC in the attack (A18.2)."""
    ranks = (unit for unit in units if unit.is_mmc)
    return max(ranks, key=lambda unit: (unit.counter.fp, unit.counter.morale, unit.counter.range), default=None)


def create_leader(play: Play, units: Sequence[Unit], drm: int) -> Unit | None:
    """He has taken part in the attack, and stands with that MMC."""
    if (base := _base_of(units)) is None or (leader := promote(play, base, drm)) is None:
        return None
    play.put(leader.having_done("fought"))
    if combat := play.position.combat:
        street = combat.street_fighters
        play.change_combat(
            pairs=combat.pairs | {leader.id: base.id},
            shown=(*combat.shown, leader.id),
            attacked=(*combat.attacked, leader.id) if base.id in combat.attacked else combat.attacked,
            street_fighters=street | {leader.id: street[base.id]} if base.id in street else street,
        )
    return play.unit(leader.id)
