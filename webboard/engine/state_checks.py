"""The rules that hold at any moment, and so are looked at after every step."""

from collections.abc import Iterable

from webboard.board.hexes import Hex
from webboard.model.phases import Phase
from webboard.model.position import Position
from webboard.model.units import Unit, ids
from webboard.rules import victory
from webboard.rules.close_combat import fighting
from webboard.rules.fire import lanes
from webboard.rules.kernel.play import Play
from webboard.rules.morale import rout
from webboard.rules.night import no_move
from webboard.rules.ordnance.firing import follow_targets
from webboard.rules.terrain import walls


def look_round(play: Play, before: Position) -> None:
    """Only at the units that have changed since then, unless what anyone can see has."""
    now = play.position
    if now is before or now.phase is Phase.SETUP or now.over:
        return
    same_sight = (
        now.night.lit is before.night.lit
        and now.night.nvr == before.night.nvr
        and now.ground.grenades == before.ground.grenades
    )
    if now.units is before.units and same_sight:
        return
    old, new = before.units, now.units
    changed = [unit for id, unit in new.items() if old.get(id) is not unit]
    left = [old[id].hex for id in (*ids(changed), *old.keys() - new.keys()) if id in old]
    look_at(play, changed if same_sight else list(new.values()), left)


def look_at(play: Play, changed: list[Unit], left: Iterable[Hex] = ()) -> None:
    """`left` are the hexes where those were that have changed or gone."""
    if changed:
        no_move.free_watchers(play, changed)
        rout.dismay_the_hounded(play, changed)
        walls.settle(play, changed)
    fighting.release(play)
    lanes.prune(play)
    follow_targets(play)
    victory.take_control(play, {unit.at.hex for unit in changed}.union(left))
