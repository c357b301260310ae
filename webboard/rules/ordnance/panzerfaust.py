"""The Panzerfaust has no counter: German infantry check for one as they fire (C13.3)."""

import math
from collections.abc import Iterable

from webboard.model import Kind, Mark, Position, Reasons, Refusal, Setting, Unit, plus
from webboard.model.counters import Launcher
from webboard.model.reasons import modifier
from webboard.model.stacking import squad_equivalents
from webboard.rules import results
from webboard.rules.concealment import concealment
from webboard.rules.fire.firepower import hands_free
from webboard.rules.kernel import Play
from webboard.words.say import say

READY_ON = 3  # the check's Final dr
TYPE = "PF"


def rocket(setting: Setting) -> Launcher:
    to_hit = tuple(10 - 2 * distance for distance in range(reach(setting) + 1))  # C13.33
    return Launcher(TYPE, 16, to_hit, to_kill=31)


def reach(setting: Setting) -> int:
    """Its range in hexes at this date; 0 before it is issued (C13.3, C13.32)."""
    date = setting.year, setting.month
    return (date >= (1943, 10)) + (date >= (1944, 6)) + (date >= (1945, 1))


def issued(position: Position, side: str) -> bool:
    return has_them(position.setting, side) and bool(reach(position.setting))


def has_them(setting: Setting, side: str) -> bool:
    """By a special rule, or else by its nation."""
    allowed = setting.side(side).allowed.panzerfausts
    return setting.traits(side).panzerfausts if allowed is None else allowed > 0


def shots_allowed(setting: Setting, force: Iterable[Unit]) -> int:
    """By the squad-equivalents that the side starts with (C13.31)."""
    each = 1 if setting.year < 1944 else 1.5 if setting.year == 1944 else 2
    return math.floor(squad_equivalents(force) * each)


def check_available(position: Position, firer: Unit) -> None:
    if not issued(position, firer.side) or firer.is_vehicle:
        raise Refusal("C13.3", "refusal.pf-none")
    if not position.ledgers[firer.side].panzerfausts:
        raise Refusal("C13.31", "refusal.pf-used-up")
    if hands_free(firer) <= 0:
        raise Refusal("C13.31", "refusal.pf-fired", unit=firer.name)


def check_drm(position: Position, firer: Unit, at_afv: bool) -> Reasons:
    size = 0 if firer.counter.kind is Kind.SQUAD else 2 if firer.is_smc else 1
    reasons = (
        plus(size, f"kind.{firer.counter.kind}", "C13.31"),
        plus(firer.has(Mark.CX), "drm.cx", "C13.31"),
        plus(not at_afv, "drm.not-afv", "C13.31"),
        plus(-(position.setting.year >= 1945), "drm.1945", "C13.31"),
    )
    return tuple(reason._replace(value=int(reason.value)) for reason in reasons if reason.value)


def is_ready(die: int, drm: Reasons) -> bool:
    return die < 6 and die + modifier(drm) <= READY_ON


def take_check(play: Play, firer: Unit, drm: Reasons) -> bool:
    """Whether the unit has one ready. Even a failed check is a use of a weapon, but leaves no gunflash."""
    play.put(firer.fired(checks=firer.firing.checks + 1, phase=play.position.phase))
    concealment.after_activity(play, [firer])
    firer, die = play.unit(firer.id), play.dice.die()
    ready = is_ready(die, drm)
    why = say("why.pf-check", roll=die, drm=modifier(drm), final=die + modifier(drm), limit=READY_ON)
    play.confide(firer, "event.pf-ready" if ready else "event.pf-not-ready", "C13.31", why, [die])
    if ready:
        play.change_ledger(firer.side, panzerfausts=play.ledger(firer.side).panzerfausts - 1)
    elif die == 6 and firer.has(Mark.PINNED):
        results.break_unit(play, play.unit(firer.id), "C13.31")
    elif die == 6:
        results.pin(play, play.unit(firer.id), "C13.31", fearless_too=True)
    return ready
