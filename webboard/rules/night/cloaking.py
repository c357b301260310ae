"""Cloaking counters: what goes under one, merging, and peeling off (E1.4-.43)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from webboard.rules import fates
from webboard.rules.counters import DUMMY
from webboard.rules.duty import Call, Duty, Units
from webboard.rules.marks import FORT_MARKS, UNSEEN_MARKS, Mark
from webboard.rules.movement.allowance import carries_free
from webboard.rules.orders import Task
from webboard.rules.phases import PLAYER_TURN, Phase
from webboard.rules.play import Play
from webboard.rules.position import Position
from webboard.rules.reasons import Refusal
from webboard.rules.stacking import SQUADS_ALLOWED, squad_equivalents
from webboard.rules.units import NOWHERE, Unit, ids

HEAVY = 4  # PP from which a weapon weighs only 3, and cannot fire in the turn that it uncloaks


def contents(position: Position, side: str, letter: str) -> list[Unit]:
    everyone = (*position.units.values(), *position.reserve.values())
    return [unit for unit in everyone if unit.cloak == letter and unit.side == side]


def with_contents(position: Position, units: Iterable[Unit]) -> Units:
    """These units, and all that share a Cloaking counter with one."""
    found = {unit.id: unit for unit in units}
    for side, letter in dict.fromkeys([(unit.side, unit.cloak) for unit in found.values() if unit.cloak]):
        found |= {other.id: other for other in contents(position, side, letter)}
    return tuple(found.values())


def check_undivided(position: Position, units: Sequence[Unit]) -> None:
    """A counter's contents go together, and at a pace of their own (E1.422)."""
    if any(unit.cloak for unit in units):
        if len(with_contents(position, units)) > len(units):
            raise Refusal("E1.422", "refusal.cloak-divided")
        if not all(unit.cloak for unit in units):
            raise Refusal("E1.422", "refusal.cloak-mixed")


def fits(units: Sequence[Unit]) -> bool:
    """A legal stack, with no more than it carries free (E1.41-.42)."""
    load = sum(min(weapon.gun.portage, HEAVY - 1) for unit in units for weapon in unit.weapons)
    capacity = sum(carries_free(unit) for unit in units if not unit.is_dummy)
    return squad_equivalents(units) <= SQUADS_ALLOWED and load <= capacity


def under(unit: Unit, letter: str) -> Unit:
    return replace(unit, cloak=letter).unmarked(*UNSEEN_MARKS).marked(Mark.CLOAKED)


def fill_with_dummies(play: Play, side: str) -> None:
    """While the side sets up, each of its counters that holds nothing is a Dummy."""
    play.take(*(unit for unit in play.position.reserve.values() if unit.side == side and unit.cloak and unit.is_dummy))
    dummies = [
        under(Unit(f"{side}-cloak-{letter.lower()}", side, DUMMY, NOWHERE, area=area, enters=turn), letter)
        for letter, (area, turn) in play.ledger(side).cloaks.items()
        if not contents(play.position, side, letter)
    ]
    play.change(reserve=play.position.reserve | {dummy.id: dummy for dummy in dummies})


def _check_load(position: Position, call: Call) -> None:
    """In the set-up it loads a counter; in play it merges whole counters of one Location."""
    letter, units = call.task.word, call.units
    inside = contents(position, call.side, letter)
    setting_up = position.phase is Phase.SETUP
    if not inside or not all(unit.cloak and unit.cloak != letter for unit in units):
        raise Refusal("E1.41", "refusal.no-cloak", letter=letter)
    if not setting_up:
        check_undivided(position, units)
    apart = len({_place(position, unit) for unit in (*inside, *units)}) > 1
    if apart or (setting_up and any(unit.is_dummy for unit in units)):
        raise Refusal("E1.411" if setting_up else "E1.422", "refusal.cloak-apart", letter=letter)
    if not fits([*inside, *units]):
        raise Refusal("E1.41", "refusal.cloak-full", letter=letter)
    _check_those_left(position, units)


def _check_those_left(position: Position, leaving: Units) -> None:
    left = [unit for unit in with_contents(position, leaving) if unit not in leaving]
    if not all(fits([unit for unit in left if unit.cloak == letter]) for letter in {unit.cloak for unit in left}):
        raise Refusal("E1.42", "refusal.cloak-overloaded")


def _place(position: Position, unit: Unit) -> object:
    """Counters merge only where they could go on as one."""
    waiting = (unit.area, unit.enters) if unit.at == NOWHERE else None
    so_far, phase = unit.progress, position.phase
    moved = so_far.done or (so_far.spent, so_far.entered, so_far.came_from, so_far.off_road, so_far.assault)
    progress = moved if phase is Phase.MOVEMENT else so_far.advanced and phase is Phase.ADVANCE
    return unit.at, unit.bypass, waiting, unit.marks & (FORT_MARKS | {Mark.TI, Mark.PINNED}), progress


def _load(play: Play, call: Call) -> None:
    letter = call.task.word
    inside = contents(play.position, call.side, letter)
    play.keep(*(replace(under(unit, letter), alias=inside[0].alias) for unit in call.units))
    if play.position.phase is Phase.SETUP:
        fill_with_dummies(play, call.side)
        return
    # A counter holds real units or is one Dummy, never both (E1.41).
    merged = sorted(contents(play.position, call.side, letter), key=lambda unit: unit.is_dummy)
    spare = [unit for unit in merged[1:] if unit.is_dummy]
    if inside[0].at == NOWHERE:
        play.take(*spare)
    else:
        play.report(call.units, "event.merged", "E1.422")
        fates.vanish(play, spare, "E1.41")


def _load_ideas(position: Position, units: Units) -> list[Task]:
    everyone = (*position.units_in(units[0].hex), *position.reserve.values()) if units[0].cloak else ()
    return [Task("cloak", ids(units), word=letter) for letter in sorted({unit.cloak for unit in everyone} - {""})]


def _check_peel(position: Position, call: Call) -> None:
    if not all(unit.cloak and not unit.is_dummy and unit.at == call.unit.at for unit in call.units):
        raise Refusal("E1.422", "refusal.not-cloaked")
    _check_those_left(position, call.units)


def _peel(play: Play, call: Call) -> None:
    fates.cover(play, call.units)
    play.report(play.now(call.units), "event.uncloaked", "E1.422")


def _check_discard(_: Position, call: Call) -> None:
    if not all(unit.is_dummy for unit in call.units):
        raise Refusal("E1.41", "refusal.not-dummy")


def _discard(play: Play, call: Call) -> None:
    for dummy in call.units:
        if dummy.at == NOWHERE or play.position.phase is Phase.SETUP:
            play.take(dummy)
            if not contents(play.position, call.side, dummy.cloak):
                kept = {letter: due for letter, due in play.ledger(call.side).cloaks.items() if letter != dummy.cloak}
                play.change_ledger(call.side, cloaks=kept)
        else:
            fates.vanish(play, [dummy], "E1.41")


DUTIES = {
    "cloak": Duty("E1.422", (Phase.SETUP, *PLAYER_TURN), _check_load, _load, _load_ideas, chore=True, in_reserve=True),
    "uncloak": Duty("E1.422", PLAYER_TURN, _check_peel, _peel, chore=True),
    "discard": Duty("E1.41", (Phase.SETUP, *PLAYER_TURN), _check_discard, _discard, chore=True, in_reserve=True),
}
