"""A view as the JSON that programs read: `webboard run --json`, `/api/view` and `/api/preview`."""

from collections.abc import Iterable
from typing import Any

from webboard.board.hexes import Hex, corner_name
from webboard.rules.events import Attack, Event
from webboard.rules.fire.chances import aim
from webboard.rules.fire.panzerfaust import Rocket
from webboard.rules.fire.shot import Shot
from webboard.rules.movement.bog import chance_to_bog
from webboard.rules.movement.plan import Plan, plan
from webboard.rules.night.stray_risk import chance_to_stray
from webboard.rules.orders import Fire, Move, Order
from webboard.rules.reasons import Reason, Refusal, modifier
from webboard.rules.units import Unit, ids
from webboard.view.view import Asked, View
from webboard.words.speaker import Speaker

Json = dict[str, Any]


def report(view: View, events: Iterable[Event]) -> Json:
    position = view.position
    return {
        "turn": position.turn,
        "phase": position.phase,
        "attacker": position.attacker,
        "nvr": position.nvr,
        "units": {id: _unit(unit, unit.hex) for id, unit in position.units.items()}
        | {id: _unit(unit, None) for id, unit in position.fallen.items()},
        "gunflashes": _names(location.hex for location in position.gunflashes),
        "starshells": _names(position.starshells),
        "lit": _names(position.lit),
        "wrecks": [{"at": str(wreck.hex), "burning": wreck.burning} for wreck in position.wrecks],
        "residual": {str(residual.at): residual.fp for residual in position.residual},
        "attacks": [_attack(event.attack) for event in events if event.attack],
        "over": position.over,
        "winner": position.winner,
        "decision": _decision(view),
    }


def preview(view: View, order: Order, speak: Speaker) -> Json:
    """What an order would cost or risk, by what the role knows. A move may be priced while the DEFENDER decides."""
    if not isinstance(order, Move | Fire):
        raise Refusal("", "refusal.no-preview")
    position = view.position
    if not (view.side == position.attacker if isinstance(order, Move) else view.asked is Asked.FIRE) or position.over:
        raise Refusal("A3.3", "refusal.not-yours")
    if isinstance(order, Move):
        return _plan(plan(position, order), speak)
    aimed = aim(position, order)
    return _shot(aimed, speak) if isinstance(aimed, Shot) else _rocket(aimed, speak)


def _decision(view: View) -> Json:
    found: Json = {"kind": view.asked, "side": view.decider}
    words: list[str] = []
    match view.asked:
        case Asked.MOVE:
            found["units"] = list(ids(view.movable))
            words = list(map(str, view.endings))
        case Asked.RECONSIDER:
            found["units"] = list(ids(view.movable))
            words = ["pass", "halt", *map(str, view.endings)]
        case Asked.FIRE:
            words = [*map(str, view.shots), "pass"]
        case Asked.JITTERER | Asked.WAY_ROUND:
            words = [f"choose {hex}" for hex in view.hexes]
    return found | {"orders": [*words, "undo"] if view.may_undo else words}


def _unit(unit: Unit, at: Hex | None) -> Json:
    found: Json = {
        "type": unit.counter.type,
        "side": unit.side,
        "at": str(at) if at else None,
        "spent": _number(unit.progress.spent),
        "marks": sorted(unit.marks),
    }
    if unit.facing:
        found["facing"] = corner_name(unit.facing)
    if unit.bypass:
        found["bypass"] = [str(unit.hex.step(side)) for side in unit.bypass.sides]
    if unit.weapons:
        found["carries"] = [weapon.gun.type for weapon in unit.weapons]
        found["malfunctioned"] = [weapon.gun.type for weapon in unit.weapons if weapon.malfunctioned]
    return found


def _attack(attack: Attack) -> Json:
    if attack.to_hit is not None:
        return {"to_hit": attack.to_hit, "drm": attack.drm, "hit": attack.hit}
    return {"fp": _number(attack.fp or 0), "column": attack.column, "drm": attack.drm, "result": attack.result}


def _plan(laid: Plan, speak: Speaker) -> Json:
    steps = [
        {
            "step": str(outlay.leg),
            "cost": _number(outlay.cost),
            "spent": _number(outlay.after.spent),
            "reasons": _reasons(outlay.reasons, speak),
            "bog": [chance_to_bog(risk) for risk in outlay.bogs],
        }
        for outlay in laid.outlays
    ]
    roll = laid.roll and {
        "before": laid.roll.before,
        "class": laid.roll.night_class,
        "chance": chance_to_stray(laid.roll.night_class),
    }
    allowance = _number(laid.party.allowance(laid.end.off_road))
    return {"steps": steps, "spent": _number(laid.end.spent), "allowance": allowance, "stray": roll}


def _shot(shot: Shot, speak: Speaker) -> Json:
    blow = shot.blows[0]
    return {
        "fp": _number(blow.fp),
        "column": blow.column(),
        "drm": modifier(blow.drm),
        "reasons": _reasons(blow.drm, speak),
        "odds": {result: chances / 36 for result, chances in shot.odds(blow)},
    }


def _rocket(rocket: Rocket, speak: Speaker) -> Json:
    return {
        "to_hit": rocket.to_hit,
        "drm": modifier(rocket.drm),
        "reasons": _reasons(rocket.drm, speak),
        "odds": {"ready": rocket.chance_ready, "hit": rocket.chance_to_hit},
    }


def _reasons(reasons: Iterable[Reason], speak: Speaker) -> list[Json]:
    return [
        {"times" if reason.factor else "plus": _number(reason.value), "text": speak(reason.say), "rule": reason.rule}
        for reason in reasons
    ]


def _names(hexes: Iterable[Hex]) -> list[str]:
    return [str(hex) for hex in sorted(hexes)]


def _number(value: float) -> float:
    return int(value) if value == int(value) else value
