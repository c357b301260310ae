"""Foxholes, trenches, pillboxes and wire, which start hidden (B26, B27, B30, E1.16)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from webboard.board import Hex, Location, Terrain
from webboard.model import Event, Mark, Position, Unit
from webboard.model.marks import FORT_MARKS
from webboard.model.scenario import Fort
from webboard.model.stacking import squad_equivalents
from webboard.model.units import name_of
from webboard.rules.kernel import Play
from webboard.words.say import Say, say


def is_known(fort: Fort, side: str) -> bool:
    return fort.side == side or not fort.hidden


def known_forts(position: Position, hex: Hex, side: str) -> list[Fort]:
    there = position.forts_in(hex)
    return [fort for fort in there if is_known(fort, side)] if there else []


def shelter_in(position: Position, hex: Hex, side: str) -> Fort | None:
    """The foxhole, trench or pillbox that the side knows to be there."""
    return next((fort for fort in known_forts(position, hex, side) if fort.kind != "wire"), None)


def wire_in(position: Position, hex: Hex, side: str) -> bool:
    return bool(position.ground.forts) and any(fort.kind == "wire" for fort in known_forts(position, hex, side))


def trench_in(position: Position, hex: Hex, side: str) -> bool:
    """On the map, or as a counter."""
    counter = position.ground.forts and any(fort.kind == "trench" for fort in known_forts(position, hex, side))
    return bool(counter) or Terrain.TRENCH in position.board.terrain(hex)


def along_trench(position: Position, side: str, here: Hex, there: Hex, entrenched: bool) -> bool:
    """Neighbouring trenches always connect (B27.54)."""
    inside = entrenched or Terrain.TRENCH in position.board.terrain(here)
    return inside and here != there and trench_in(position, here, side) and trench_in(position, there, side)


def has_room(position: Position, fort: Fort, units: Sequence[Unit]) -> bool:
    """With the friends already inside. An enemy who is seen to be in it keeps it."""
    assert fort.hex is not None
    inside = [unit for unit in position.units_in(fort.hex) if unit.has(fort.mark)]
    if any(unit.side != units[0].side and not unit.has(Mark.HIDDEN) for unit in inside):
        return False
    friends = {unit.id: unit for unit in (*inside, *units) if unit.side == units[0].side}
    return squad_equivalents(friends.values()) <= fort.capacity


def settled(position: Position, units: Sequence[Unit], at: Location, sheltering: bool = True) -> list[Unit]:
    """Infantry as they stand on reaching a hex outside the Movement Phase: on any wire, or else in any shelter."""
    side, hex = units[0].side, at.hex
    arrived = [unit.moved_to(*at) for unit in units]
    if at.floor:
        return arrived
    if wire_in(position, hex, side) and hex != units[0].hex and not _by_trench(position, units[0], hex):
        return [unit.marked(Mark.WIRE) for unit in arrived]
    fort = shelter_in(position, hex, side)
    if not (sheltering and fort and has_room(position, fort, arrived)):
        return arrived
    # The way into a pillbox is from its own hex, and even a hidden enemy inside bars it (B30.4, B30.44).
    taken = any(foe.has(Mark.PILLBOX) for foe in position.foes_in(hex, side))
    if fort.kind == "pillbox" and (taken or hex != units[0].hex):
        return arrived
    return [unit.marked(fort.mark) for unit in arrived]


def uncover(play: Play, forts: Iterable[Fort], why: Say) -> None:
    for fort in sorted((fort for fort in forts if fort.hidden), key=lambda fort: fort.kind):
        play.change_ground(forts=play.position.ground.forts | {fort.id: replace(fort, hidden=False)})
        inside = (unit for unit in play.position.units_in(fort.hex) if unit.has(fort.mark)) if fort.hex else ()
        play.put(*(unit.unmarked(Mark.WALL_ADVANTAGE) for unit in inside))
        play.revealed = True
        play.tell(Event(say("event.fort-found", fort=fort.name, hex=fort.hex), "E1.16", why))


def stumble_on(play: Play, units: Sequence[Unit], hex: Hex, only_wire: bool = False) -> bool:
    """A real enemy that comes into the hex finds all that is hidden there. Whether there was anything."""
    hidden = (fort for fort in play.position.forts_in(hex) if fort.hidden and fort.side != units[0].side)
    found = [fort for fort in hidden if fort.kind == "wire" or not only_wire]
    if not found or all(unit.is_dummy for unit in units):
        return False
    uncover(play, found, say("why.fort-entered"))
    return True


def claim_cover(play: Play, targets: Iterable[Unit]) -> None:
    """A shelter shows as its TEM is claimed, but not by hidden units, who would show with it."""
    for unit in targets:
        if not unit.has(Mark.HIDDEN):
            shelters = (fort for fort in play.position.forts_in(unit.hex) if fort.kind != "wire")
            uncover(play, [fort for fort in shelters if unit.has(fort.mark)], say("why.fort-claimed"))


def give_away_wire(play: Play, firers: Iterable[Unit]) -> None:
    """Wire shows as it spoils a shot, since the enemy hears the +1 (B26.31)."""
    for hex in sorted({unit.hex for unit in firers if unit.has(Mark.WIRE)}):
        uncover(play, [fort for fort in play.position.forts_in(hex) if fort.kind == "wire"], say("why.wire-fired"))


def report_shift(play: Play, before: Sequence[Unit], key: str, rule: str) -> None:
    """These units have gone into or out of a fortification in their hex. Others hear of it only if it shows."""
    position, after = play.position, play.now(before)
    shows = (
        old.aboard or position.marks_shown(old) & FORT_MARKS != position.marks_shown(new) & FORT_MARKS
        for old, new in zip(before, after, strict=True)
    )
    if any(shows):
        play.report(after, key, rule)
    else:
        play.tell(Event(say(key, unit=name_of(after), hex=after[0].hex), rule, only=after[0].side))


def _by_trench(position: Position, unit: Unit, hex: Hex) -> bool:
    return along_trench(position, unit.side, unit.hex, hex, unit.has(Mark.ENTRENCHED))
