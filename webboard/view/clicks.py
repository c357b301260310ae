"""What each click does to a draft. The browser only says what was clicked."""

from contextlib import suppress

from msgspec.structs import replace

from webboard.board.hexes import Hex
from webboard.rules import repertoire
from webboard.rules.fire.chances import aim, legal, whole_group
from webboard.rules.night.cloaking import with_contents
from webboard.rules.notation import read_hex, read_leg, read_order
from webboard.rules.orders import FORMS, Choose, Enter, Fire, Move, Smoke, Task
from webboard.rules.reasons import Refusal, Unreadable
from webboard.rules.units import Unit, ids
from webboard.view import paths
from webboard.view.desk import Desk
from webboard.view.draft import Draft
from webboard.view.focus import best_shot
from webboard.view.spots import LIGHTS, best_of, mode_of, spots
from webboard.view.view import FIRE_PHASES, Asked

_ALONG_A_FLOOR = ("advance", "rout", "withdraw")


def click(desk: Desk, what: str, value: str) -> Draft:
    """The new draft. Refused, with the rule, where the click asks for something illegal."""
    draft = desk.draft
    match what:
        case "hex":
            return _on_hex(desk, read_hex(value, desk.position.board))
        case "counter":
            return _on_counter(desk, Desk(desk.view, Draft(tuple(value.split(",")))).selected)
        case "unit":
            return _toggle_unit(desk, value)
        case "mode":
            return _in_mode(desk, "" if value == draft.mode else value, value)
        case "leg":
            return paths.longer(desk, (read_leg(value, desk.position.board),))
        case "double-time":
            return paths.toggle_double_time(desk, value)
        case "assault":
            return paths.fitted(desk, replace(draft, assault=not draft.assault, dash=False))
        case "dash":
            return paths.fitted(desk, replace(draft, dash=not draft.dash, assault=False))
        case "slow" | "overrun" if draft.path and isinstance(last := draft.path[-1], Enter):
            toggled = replace(last, **{what: not getattr(last, what)})
            return paths.checked(desk, replace(draft, path=(*draft.path[:-1], toggled)))
        case "order":
            return _laid_out(desk, value)
        case "end-phase":
            return Draft(ending=True)
        case "back":
            return replace(draft, path=draft.path[:-1])
        case "clear":
            plain = replace(draft, path=(), mode="", task="", shot=None)
            return Draft() if plain == draft else plain
    raise Unreadable("unreadable.click")


def allows(desk: Desk, what: str, value: str) -> bool:
    try:
        click(desk, what, value)
    except Refusal:
        return False
    return True


def _in_mode(desk: Desk, mode: str, tool: str) -> Draft:
    """An aimed light starts on the mover, or on the target of the shot that it replaces."""
    draft = desk.draft
    if tool.startswith(("site", "reposition")):
        return Draft(mode=mode)
    if not tool.startswith(LIGHTS):
        return replace(draft, mode=mode, task="")
    verb, _, method = mode.partition(" ")
    target = draft.shot.hex if draft.shot else next((unit.hex for unit in desk.position.movers), None)
    aimed = (task for task in best_of(desk, verb) if method == task.word == "2" and task.hex == target)
    return replace(draft, mode=mode, task=str(next(aimed, "")), shot=None)


def _on_counter(desk: Desk, units: tuple[Unit, ...]) -> Draft:
    """Selects it, unless the click is meant for its hex."""
    if not units:
        return desk.draft
    view, draft, hex = desk.view, desk.draft, units[0].hex
    own, on_map = units[0].side == view.side, units[0].id in desk.position.units
    spot = spots(desk).get(hex) if on_map else None
    aiming_at_a_hex = draft.mode and draft.mode not in ("place", "fire")
    if on_map and ((desk.plan and (draft.path or not own)) or (spot and (aiming_at_a_hex or not own))):
        return _on_hex(desk, hex, units[0].at.floor)
    if view.asked is Asked.FIRE and desk.aimed and not own:
        return draft
    if not on_map:
        placing = view.asked is Asked.SETUP and units[0] in view.ready
        return Draft(ids(with_contents(desk.position, units)), mode="place" if placing else "")
    chosen = ids(unit for unit in units if unit in view.ready) or ids(units)
    if own and view.asked in (Asked.FIRE, *FIRE_PHASES):
        return _to_fire_with(desk, ids(units))
    if spot and spot.task and desk.selected and desk.selected[0].hex != hex:
        return Draft(chosen, instead=str(spot.task))
    if hex in desk.routes or (spot and desk.entering):
        return Draft(chosen, instead=str(paths.toward(desk, hex).move))
    return Draft(chosen)


def _to_fire_with(desk: Desk, units: tuple[str, ...]) -> Draft:
    """Aimed at once: at the target already chosen, or else at their best."""
    shots = [shot for shot in desk.view.shots if shot.units[0] in units]
    same = [shot for shot in shots if desk.draft.shot and shot.at == desk.draft.shot.at]
    return Draft.firing(best_shot(desk.view, same or shots, ())) if shots else Draft(units)


def _on_hex(desk: Desk, hex: Hex, floor: int | None = None) -> Draft:
    draft, verb = desk.draft, mode_of(desk).partition(" ")[0]
    spot = spots(desk).get(hex)
    if verb == "recon":
        return Draft(task=str(Choose(desk.position.on_map(hex))))
    if spot and spot.task:
        return replace(draft, task=str(spot.task), shot=None)
    if verb == "smoke":
        return replace(paths.longer(desk, (Smoke(hex),)), mode="")
    if verb == "spray" and draft.shot:
        return _aimed(desk, replace(draft.shot, spray=hex, manner=()))
    if verb == "fire" and (spot or desk.commands):
        return _at_hex(desk, hex, floor)
    if desk.plan or desk.entering:
        return paths.toward(desk, hex)
    if desk.view.mine and " HEX" in f" {FORMS.get(verb)}" and (desk.commands or verb in ("site", "reposition")):
        _explain(desk, hex)
    return draft if desk.aimed else Draft()


def _at_hex(desk: Desk, hex: Hex, floor: int | None) -> Draft:
    """With the selected units, or as many of them as can. They may fire at a hex that looks empty."""
    view, side = desk.view, desk.view.decider or ""
    chosen = desk.draft.units if desk.commands else ()
    shots = [shot for shot in view.shots if shot.hex == hex and (not chosen or set(shot.units) <= set(chosen))]
    shots = [shot for shot in shots if shot.at.floor == floor] or shots  # that of the counter clicked, if it can
    if shots:
        return Draft.firing(best_shot(view, shots, chosen))
    blind = Fire(chosen, hex, floor=floor)
    group = (
        None
        if legal(desk.position, side, blind) or desk.off_map
        else whole_group(desk.position, list(desk.selected), hex, floor)
    )
    return _aimed(desk, group or blind)


def _aimed(desk: Desk, shot: Fire) -> Draft:
    return Draft.firing(aim(desk.position, desk.view.decider or "", shot).order)


def _explain(desk: Desk, hex: Hex) -> None:
    """Raises the reason why that hex is no spot."""
    verb, _, word = mode_of(desk).partition(" ")
    doers = next((task.units for task in best_of(desk, verb)), desk.draft.units)
    floor = desk.selected[0].at.floor if verb in _ALONG_A_FLOOR else 0
    task = Task(verb, (word,), hex) if verb == "site" else Task(verb, doers, hex, word, floor=floor)
    repertoire.judged(desk.position, desk.view.decider or "", desk.view.moment, task)


def _toggle_unit(desk: Desk, id: str) -> Draft:
    """Adds a unit of the same Location to the selection, or leaves one out."""
    chosen = set(desk.draft.units) ^ {id}
    units = ids(unit for unit in desk.company if unit.id in chosen)
    if not units or id not in ids(desk.company):
        return desk.draft
    if desk.draft.shot:
        return Draft.firing(Fire(units, desk.draft.shot.hex, floor=desk.draft.shot.floor))
    if isinstance(desk.staged, Task) and desk.staged.verb == "attack":
        return Draft(units, task=str(replace(desk.staged, units=units)))
    with suppress(Refusal):
        return paths.fitted(desk, replace(desk.draft, units=units))
    return Draft(units)


def _laid_out(desk: Desk, text: str) -> Draft:
    order = read_order(text, desk.position.board)
    if isinstance(order, Move):
        return Draft(order.units, order.path, order.double_time, order.assault, order.dash)
    if isinstance(order, Fire):
        return Draft.firing(order)
    if isinstance(order, Task):
        return Draft(desk.draft.units if set(order.units) <= set(desk.draft.units) else order.units, task=text)
    raise Unreadable("unreadable.click")
