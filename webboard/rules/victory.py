"""Control, exit and casualty points, and who has won (A26)."""

from collections.abc import Iterable

from webboard.board.board import Board
from webboard.board.hexes import Hex
from webboard.rules.events import SPECTATOR, Event
from webboard.rules.marks import Mark
from webboard.rules.play import Play
from webboard.rules.position import Position
from webboard.rules.steps import CheckVictory
from webboard.rules.units import Unit
from webboard.words.say import Say, say


def objective(board: Board, hex: Hex) -> tuple[Hex, ...]:
    """The hex, or the whole building that it is part of."""
    return board.building(hex) or (hex,)


def held_by(position: Position, side: str) -> int:
    return list(position.control.values()).count(side)


def ahead(position: Position) -> str | None:
    """Who would win if the game ended now, by what this position knows."""
    victory = position.setting.victory
    if victory is None:
        return None
    enough = victory.control and held_by(position, victory.side) >= victory.need
    return victory.side if enough else position.setting.enemy_of(victory.side)


def take_control(play: Play) -> None:
    """Each side, and the watchers, keep their own account of it, since a "?" may be nothing (A26.15)."""
    position, victory = play.position, play.position.setting.victory
    if victory is None or not victory.control:
        return
    control, beliefs = dict(position.control), {viewer: dict(belief) for viewer, belief in position.beliefs.items()}
    for hex in victory.control:
        there = [unit for part in objective(position.board, hex) for unit in position.units_in(part) if not unit.bypass]
        if not there:
            continue
        if holder := _holder(there, []):
            control[str(hex)] = holder
        for viewer, belief in beliefs.items():
            known = [unit for unit in there if unit.side == viewer or not unit.concealed]
            unknown = [unit for unit in there if unit not in known and not unit.has(Mark.HIDDEN)]
            if (holder := _holder(known, unknown)) and belief[str(hex)] != holder:
                belief[str(hex)] = holder
                told = say("event.control", nation=position.setting.nation(holder), hex=hex)
                play.tell(Event(told, "A26.11", only=viewer or SPECTATOR))
    if (control, beliefs) != (position.control, position.beliefs):
        play.change(control=control, beliefs=beliefs)


def check_reach(play: Play, _: CheckVictory | None = None) -> None:
    """A hex is reached once the DEFENDER has had its shot at the unit entering it."""
    position, victory = play.position, play.position.setting.victory
    for hex in victory.reach if victory and victory.side == position.attacker else ():
        own = [unit for unit in position.units_in(hex) if unit.side == position.attacker and _takes_ground(unit)]
        came = any(
            unit.progress.entered or unit.progress.advanced for unit in own if not (unit.bypass or unit.has(Mark.CC))
        )
        if came and not position.over:
            end_game(play, position.attacker, say("why.reached", hexes=hex))
            return


def check_points(play: Play) -> None:
    position, victory = play.position, play.position.setting.victory
    if victory is None or position.over:
        return
    enemy = position.setting.enemy_of(victory.side)
    own, theirs = position.scores[victory.side], position.scores[enemy]
    if 0 < victory.loss_limit <= own.lost:
        end_game(play, enemy, say("why.too-costly", points=own.lost))
    elif 0 < victory.exit_points <= own.exited:
        end_game(play, victory.side, say("why.exited", points=own.exited))
    elif 0 < victory.casualty_points <= theirs.lost:
        end_game(play, victory.side, say("why.casualties", points=theirs.lost))


def at_the_last(play: Play) -> None:
    position, victory = play.position, play.position.setting.victory
    why = None
    if victory and victory.control:
        why = say(
            "why.held",
            held=held_by(position, victory.side),
            need=victory.need,
            nation=position.setting.nation(victory.side),
        )
    elif victory:
        why = (
            say("why.not-reached", hexes=", ".join(map(str, victory.reach)))
            if victory.reach
            else say("why.out-of-time")
        )
    end_game(play, ahead(position), why)


def end_game(play: Play, winner: str | None, why: Say | None) -> None:
    play.stack.clear()
    play.change(over=True, winner=winner, verdict=why, move=None, combat=None, setting_up=None)
    nation = play.position.setting.nation(winner) if winner else None
    play.tell(Event(say("event.won", nation=nation) if nation else say("event.over"), "A26", why))


def _takes_ground(unit: Unit) -> bool:
    return unit.is_mmc and unit.is_infantry and unit.good_order


def _holder(known: list[Unit], unknown: Iterable[Unit]) -> str | None:
    """The side with a Good Order MMC there, if no armed enemy is, or may be."""
    present = {unit.side for unit in known if unit.armed} | {unit.side for unit in unknown}
    return next((unit.side for unit in known if _takes_ground(unit) and len(present) == 1), None)
