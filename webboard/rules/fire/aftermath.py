"""What firing does to the firer: markers, the gunflash, rate of fire and breakdown (A8, A9, E1.8)."""

from collections.abc import Sequence

from msgspec.structs import replace

from webboard.board.hexes import Hex
from webboard.rules.events import Event
from webboard.rules.fire.firepower import FireKind, Share, fixes_its_arc, units_firing
from webboard.rules.marks import Mark
from webboard.rules.night import concealment
from webboard.rules.play import Play
from webboard.rules.rolls import DR
from webboard.rules.units import Unit, Weapon, ids, inexperienced
from webboard.words.say import say


def after_firing(
    play: Play,
    shares: Sequence[Share],
    dice: DR,
    *,
    target: Hex | None = None,
    leader: Unit | None = None,
    cowering: Sequence[Unit] = (),
    moving: bool = False,
) -> tuple[Share, ...]:
    """Marks the firers. Gives the shares that leave Residual FP: not a MG that broke, or keeps its ROF (A8.23)."""
    failed = _breakdowns(play, shares, dice)
    spent: list[Share] = []
    markers: dict[str, Mark] = {}
    for share in shares:
        marker = Mark.BOUNDING_FIRE if moving else Mark.FIRST_FIRE
        if share.kind is not FireKind.FIRST or share.unit in cowering:
            marker = Mark.FINAL_FIRE
        keeps_rate = marker is Mark.FIRST_FIRE and share not in failed and _keeps_rate(share, dice)
        _use(play, share, None if keeps_rate else marker, target)
        if keeps_rate:
            _tell_of_gun(play, share, "event.keeps-rate", "A9.2")
        else:
            markers[share.unit.id] = marker
            spent += [] if share in failed else [share]
    firers = list(ids(units_firing(shares)))
    if leader:
        direct(play, leader, firers)
        if markers:
            markers[leader.id] = Mark.FINAL_FIRE if Mark.FINAL_FIRE in markers.values() else Mark.FIRST_FIRE
        firers.append(leader.id)
    for id, marker in markers.items():
        mark_fired(play, play.unit(id), marker)
    for share in reversed(failed):  # last first, since a destroyed MG leaves its unit's list
        _fail(play, share, dice)
    flash(play, play.position.present(firers))
    return tuple(spent)


def mark_fired(play: Play, unit: Unit, marker: Mark) -> None:
    """Final Fire goes on the unit and all its weapons (A8.3)."""
    if marker is Mark.FINAL_FIRE:
        weapons = tuple(replace(weapon, marker=marker) for weapon in unit.weapons)
        unit = replace(unit, weapons=weapons).unmarked(Mark.FIRST_FIRE)
    play.put(unit if unit.has(Mark.FINAL_FIRE) else unit.marked(marker))


def direct(play: Play, leader: Unit, firers: Sequence[str]) -> None:
    play.put(replace(leader, firing=replace(leader.firing, directed=leader.firing.directed or tuple(firers))))


def flash(play: Play, firers: Sequence[Unit]) -> None:
    """Any shot leaves a gunflash in its Location, and may cost the "?" (E1.8, E1.3)."""
    play.change(gunflashes=play.position.gunflashes | {firers[0].at})
    concealment.after_firing(play, ids(firers))


def _keeps_rate(share: Share, dice: DR) -> bool:
    return share.weapon is not None and dice.coloured <= share.weapon.gun.rof and not share.unit.has(Mark.PINNED)


def _use(play: Play, share: Share, marker: Mark | None, target: Hex | None) -> None:
    unit, weapon = play.unit(share.unit.id), share.weapon
    if weapon is None:
        play.put(replace(unit, firing=replace(unit.firing, inherent=True)))
        return
    if target and fixes_its_arc(play.position, unit, weapon):
        arcs = unit.hex.arcs_to(target)
        weapon = replace(weapon, arcs=tuple(arc for arc in arcs if not weapon.arcs or arc in weapon.arcs))
    _swap(play, share, replace(weapon, marker=marker, used=True))


def _breakdowns(play: Play, shares: Sequence[Share], dice: DR) -> list[Share]:
    """Random Selection decides among the MGs whose B# the Original DR has reached (A9.71)."""
    at_risk = [share for share in shares if share.weapon and dice.original >= _breaks_on(play, share, share.weapon)]
    if len(at_risk) < 2:
        return at_risk
    faces = [play.dice.die() for _ in at_risk]
    for share, face in zip(at_risk, faces, strict=True):
        _tell_of_gun(play, share, "event.gun-selection", "A9.71", (face,))
    return [share for share, face in zip(at_risk, faces, strict=True) if face == max(faces)]


def _breaks_on(play: Play, share: Share, weapon: Weapon) -> int:
    sustained = share.kind is not FireKind.FIRST  # A9.3
    return weapon.gun.breakdown - 2 * sustained - inexperienced(share.unit, play.position.company(share.unit))


def _fail(play: Play, share: Share, dice: DR) -> None:
    """With its B# lowered, the printed one destroys it (A.11)."""
    assert share.gun is not None
    weapon = play.unit(share.unit.id).weapons[share.gun]
    destroyed = dice.original >= weapon.gun.breakdown > _breaks_on(play, share, weapon)
    _swap(play, share, None if destroyed else replace(weapon, malfunctioned=True))
    _tell_of_gun(play, share, "event.gun-destroyed" if destroyed else "event.gun-malfunctions", "A9.7")


def _swap(play: Play, share: Share, weapon: Weapon | None) -> None:
    unit = play.unit(share.unit.id)
    weapons = (weapon if gun == share.gun else old for gun, old in enumerate(unit.weapons))
    play.put(replace(unit, weapons=tuple(filter(None, weapons))))


def _tell_of_gun(play: Play, share: Share, key: str, rule: str, dice: tuple[int, ...] = ()) -> None:
    assert share.weapon is not None
    event = Event(say(key, gun=share.weapon.gun.type, hex=share.unit.hex), rule, dice=dice)
    play.tell_owner(play.unit(share.unit.id), event)
