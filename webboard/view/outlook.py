"""The odds of a task that is settled by dice, from the same calculations that settle it."""

from typing import NamedTuple

from webboard.board.hexes import Hex
from webboard.model.counters import Kind
from webboard.model.position import Position
from webboard.model.reasons import Reasons, modifier
from webboard.rules.close_combat import anti_tank, declaring, odds
from webboard.rules.kernel.order_rule import BoundOrder
from webboard.rules.morale import rally
from webboard.rules.movement import advance
from webboard.rules.night import starshells
from webboard.rules.ordnance.to_hit import Round
from webboard.rules.ordnance.to_kill import face_struck, number_needed
from webboard.rules.sight import light
from webboard.words.say import Say, say


class Outlook(NamedTuple):
    odds: dict[str, float] = {}  # noqa: RUF012 - by outcome, the one hoped for first
    reasons: Reasons = ()  # its DRM
    summary: Say | None = None
    light: dict[Hex, float] = {}  # noqa: RUF012 - each hex's chance of being lit


def outlook(position: Position, call: BoundOrder) -> Outlook:
    match call.task.verb:
        case "rally":
            trying = rally.attempt(position, call.unit)
            needs = say("outlook.rally", morale=call.unit.morale, drm=modifier(trying.drm))
            return Outlook({"rallies": trying.chance}, trying.drm, needs)
        case "attack":
            return _attack(position, call)
        case "starshell":
            usage = starshells.usage(call.unit)
            lit = _light(position, call, light.STARSHELL_RADIUS)
            cover = starshells.cover_at_stake(call.unit)
            summary = say(f"outlook.starshell-{cover}" if cover else "outlook.starshell", limit=usage)
            return Outlook({"fires": usage / 6}, (), summary, lit)
        case "illuminate":
            left = say("outlook.round", count=position.ledgers[call.side].rounds)
            return Outlook({}, (), left, _light(position, call, light.ROUND_RADIUS))
        case "advance":
            at = call.task.at
            if any(foe.is_afv for foe in position.foes_at(at, call.side)):
                return Outlook(summary=say("outlook.paatc"))
            if position.foes_at(at, call.side):
                return Outlook(summary=say("outlook.close-combat"))
            return Outlook(summary=say("outlook.difficult") if advance.plan(position, call).tiring else None)
    return Outlook()


def _attack(position: Position, call: BoundOrder) -> Outlook:
    targets = declaring.targets_of(position, call)
    if targets[0].is_vehicle:
        trying = anti_tank.work_out(position, call.units, targets[0])
        return Outlook({"stops": trying.chance}, trying.drm, say("outlook.ccv", ccv=modifier(trying.value)))
    if any(target.counter.kind is Kind.UNKNOWN for target in targets):
        return Outlook({}, odds.of_the_attackers(position, call.units), say("outlook.unknown"))
    worked = odds.work_out(position, call.units, targets)
    kills, reduces = worked.chances(targets[0].id)
    summary = say(
        "outlook.cc", attack=worked.attack, defence=worked.defence, ratio=worked.ratio, number=worked.kill_number
    )
    return Outlook({"kills": kills, "reduces": reduces}, worked.drm[targets[0].id], summary)


def _light(position: Position, call: BoundOrder, radius: int) -> dict[Hex, float]:
    lit: dict[Hex, float] = {}
    for centre, chance in starshells.landings(call.task.word, call.task.hex or call.unit.hex).items():
        for hex in light.pool(position.board, centre, radius):
            lit[hex] = lit.get(hex, 0) + chance
    return lit


def kill_numbers(round: Round) -> list[tuple[str, str, int]]:
    """Against a vehicle: each part that may be hit, its face, and the Final TK#."""
    parts = ("turret",) if round.hull_down else ("hull", "turret") if round.target.is_afv else ("hull",)
    faces = {part: face_struck(round, round.target, part == "turret") for part in parts if round.at_vehicle}
    return [(part, face, number_needed(round, round.target, face, part == "turret")) for part, face in faces.items()]
