"""What a hit does to infantry, and a rocket's backblast to its own side (C.3, C3.71, C8.31, C13.81)."""

from collections.abc import Sequence

from webboard.model import Mark, Position, Unit, ids
from webboard.model.counters import Launcher
from webboard.model.rolls import DR
from webboard.model.steps import Effect, Step
from webboard.rules.fire import ift
from webboard.rules.fire.attack import TargetAttack, attack_event, gathered, strike
from webboard.rules.fire.targets import phantom, targets_in
from webboard.rules.kernel import Play, known_to
from webboard.rules.ordnance.to_hit import Round
from webboard.rules.ordnance.to_kill import roll_for_effect
from webboard.rules.terrain import forts
from webboard.words.say import say


def resolve(play: Play, round: Round, to_hit: DR, critical: bool, fp: int) -> list[Step]:
    """With no TEM. A rocket hurts one unit. A critical hit doubles the FP on one, and turns its TEM round."""
    side, at = round.firer.side, round.order.at
    exposed = _exposed(play.position, round, to_hit)
    seen = _exposed(known_to(play.position, side), round, to_hit)
    chosen = _singled_out(play, round, exposed) if critical or isinstance(round.weapon, Launcher) else []
    # The firer knows them by their aliases, and takes a "?" for infantry whatever is under it.
    aliases = {unit.alias for unit in chosen if not unit.has(Mark.HIDDEN)}
    seems_chosen = [unit for unit in seen if unit.id in aliases] if aliases else seen[:1]
    attacks = _attacks(play.position, round, exposed, chosen, critical, fp)
    as_seen = _attacks(play.position, round, seen, seems_chosen, critical, fp)
    dice = roll_for_effect(play, round, to_hit, critical, on_the_ift=True)
    rule = "C8.31" if isinstance(round.weapon, Launcher) else "C.3"
    beside = targets_in(play.position, side, at, round.order.target)
    return strike(play, attacks, dice, say("event.blast", hex=at), rule, seen=as_seen, beside=beside)


def backblast(play: Play, round: Round, to_hit: DR) -> list[Step]:
    """In Desperation, everyone in the firer's Location is attacked on the 1 column by the coloured die alone."""
    if not round.desperate:
        return []
    forts.claim_cover(play, [unit for unit in play.now([round.firer]) if unit.has(Mark.PILLBOX)])
    inside = tuple(unit for unit in play.position.company(round.firer) if not unit.is_vehicle)
    attack, result = TargetAttack((round.firer,), 1, ()), ift.result(1, to_hit.coloured)
    play.tell(attack_event(attack, [to_hit.coloured], result, say("event.backblast", hex=attack.at), "C13.81"))
    return [] if result == ift.NO_EFFECT else [Effect(ids(inside), result)]


def _exposed(position: Position, round: Round, to_hit: DR) -> list[Unit]:
    """All but AFVs and those in them. Concealed units are hit only if the roll would have done for them too (C6.2)."""
    there = targets_in(position, round.firer.side, round.order.at, round.order.target)
    exposed = [unit for unit in there if not position.carrier(unit).is_afv]
    if round.at_known_target and round.counted(to_hit) + 2 > round.need:
        return [unit for unit in exposed if not unit.concealed]
    return exposed


def _singled_out(play: Play, round: Round, exposed: Sequence[Unit]) -> list[Unit]:
    """By Random Selection, among the hidden only if there is nobody else. A rocket may pick a weapon's holder."""
    named = [unit for unit in exposed if unit.alias == round.order.target and not unit.concealed]
    if isinstance(round.weapon, Launcher) and named and named[0].weapons:
        return named
    return play.select([unit for unit in exposed if not unit.has(Mark.HIDDEN)] or exposed)


def _attacks(
    position: Position, round: Round, exposed: Sequence[Unit], chosen: Sequence[Unit], critical: bool, fp: int
) -> list[TargetAttack]:
    if not exposed:
        exposed = chosen = [phantom(position, round.firer.side, round.order.at)]
    reversed_tem = (round.tem._replace(value=-round.tem.value),) if round.tem else ()
    victims = chosen if isinstance(round.weapon, Launcher) else exposed
    return gathered(
        TargetAttack((unit,), 2 * fp, reversed_tem) if critical and unit in chosen else TargetAttack((unit,), fp, ())
        for unit in victims
    )
