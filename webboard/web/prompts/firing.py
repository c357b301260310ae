"""The prompt and the tools of a side that may fire."""

from msgspec.structs import replace

from webboard.board.hexes import Location
from webboard.games.standing import Choice
from webboard.rules.fire.chances import legal, variations
from webboard.rules.fire.ift import NO_EFFECT
from webboard.rules.fire.kinds import FireKind
from webboard.rules.fire.shot import Shot
from webboard.rules.marks import Mark
from webboard.rules.orders import GUN, INHERENT, PANZERFAUST, PASS, Fire, Manner
from webboard.rules.phases import Phase
from webboard.rules.rolls import EVERY_DR
from webboard.rules.units import name_of
from webboard.view.desk import Desk
from webboard.view.focus import best_shot
from webboard.view.spots import LIGHTS, best_of, unprompted_lights
from webboard.view.view import FIRE_PHASES, Asked, View
from webboard.web.prompts.parts import CLEAR, Button, Prompt, closing, kicker
from webboard.words.say import Say, say


def in_a_window(desk: Desk) -> Prompt:
    position, view = desk.position, desk.view
    heading = kicker(desk)
    let_go = Button(say("button.pass"), PASS, key="Space", main=desk.order is None)
    if not position.movers:
        title = say("prompt.window-empty" if position.move else "prompt.window-opening")
        idle = say("note.may-light" if _may_light(desk) else "note.nothing-to-fire-at")
        return Prompt("fire", heading, title, _about_a_light(desk) or idle, (let_go,))
    light = None if desk.draft.shot else _about_a_light(desk)
    note = _about_the_shot(desk) or light or say("note.pick-firer" if view.shots or view.ready else "note.no-shot")
    if desk.aimed and unprompted_lights(desk):
        note = say("note.or-light", shot=note)
    asking = "prompt.fire-at" if view.shots and not light else "prompt.let-by"
    title = say(asking, unit=name_of(position.movers), hex=position.movers[0].at)
    let_pass = [] if view.on_the_clock else [Button(say("button.let-pass"), standing=Choice.LET_PASS)]
    return Prompt("fire", heading, title, note, (*_trigger(desk), let_go, *let_pass))


def may_call_a_hold(view: View) -> bool:
    position = view.position
    watching = view.asked is Asked.WAIT and position.phase is Phase.MOVEMENT and view.side == position.defender
    return view.on_the_clock or (watching and not view.proposal)


def with_a_hold(prompt: Prompt, view: View, called: bool) -> Prompt:
    """The button comes first and stays, so that Fire never takes its place."""
    hold = Button(say("button.call-hold"), standing=Choice.CALL_HOLD, key="H", pressed=called)
    if not view.mine:
        return prompt._replace(note=say("note.hold-called") if called else prompt.note, buttons=(hold, *prompt.buttons))
    nation = view.position.setting.nation(view.position.defender)
    buttons = (button for button in prompt.buttons if button.standing is not Choice.LET_PASS)
    heading = say("prompt.held" if called else "prompt.on-the-clock", nation=nation)
    return prompt._replace(kicker=heading, buttons=(hold, *buttons))


def in_a_phase(desk: Desk) -> Prompt:
    shot, view = desk.draft.shot, desk.view
    if shot:
        title = (
            say("prompt.spray-hexes", hex=shot.at, other=shot.spray)
            if shot.spray
            else say("prompt.fire-at-hex", hex=shot.at)
        )
        return Prompt(
            "fire", kicker(desk), title, _about_the_shot(desk), (*_trigger(desk), *closing(desk, [CLEAR])[:2])
        )
    if desk.commands and any(unit.id in one.units for one in view.shots for unit in desk.selected):
        title, note = say("prompt.pick-target"), say("note.pick-target")
    elif view.shots:
        title, note = say("prompt.who-fires"), _about_a_light(desk) or say(f"note.{view.asked}")
    else:
        idle = say("note.may-light" if _may_light(desk) else "note.no-shots")
        title, note = say("prompt.no-shots"), _about_a_light(desk) or idle
    return Prompt("fire", kicker(desk), title, note, closing(desk, []))


def tools(desk: Desk) -> list[Button]:
    shot, position, side = desk.draft.shot, desk.position, desk.view.decider or ""
    if shot is None:
        return _past_the_lights(desk)
    now = desk.aimed.order if desk.aimed else shot
    found = [
        Button(_weapon(order), click=("order", str(order)), pressed=order.weapon == now.weapon)
        for order in (desk.weapons if len(desk.weapons) > 1 or not desk.aimed else ())
    ]
    ways = {way: replace(now, manner=(way,), spray=None) for way in variations(position, side, now)}
    # Intensive Fire, and a MG's try at armour, are open just when the plain shot may not be.
    for way, special in ((Manner.INTENSIVE, replace(now, weapon=GUN)), (Manner.ARMOUR, replace(now, weapon=None))):
        if way not in ways and legal(position, side, replace(special, manner=(way,))):
            ways[way] = replace(special, manner=(way,))
    for way, order in ways.items():
        chosen = way in now.manner
        found.append(
            Button(
                say(f"manner.{way}"), click=("order", str(replace(now, manner=()) if chosen else order)), pressed=chosen
            )
        )
    if now.spray:
        found.append(Button(say("button.spray"), click=("order", str(replace(now, spray=None))), pressed=True))
    elif any(legal(position, side, replace(now, spray=hex, manner=())) for hex in now.hex.neighbours()):
        found.append(Button(say("button.spray"), click=("mode", "spray"), pressed=False))
    return [*_other_floors(desk, now), *found, *_other_targets(desk, now), *_other_firers(desk, now)]


def _past_the_lights(desk: Desk) -> list[Button]:
    """A hex that is dotted for a starshell can still be fired at."""
    view, chosen = desk.view, desk.draft.mode == "fire"
    armed = view.asked in FIRE_PHASES and any(unit in view.firers and not unit.is_leader for unit in desk.selected)
    offered = armed and (chosen or unprompted_lights(desk))
    return [Button(say("button.fire-at-a-hex"), click=("mode", "fire"), pressed=chosen)] if offered else []


def _trigger(desk: Desk) -> tuple[Button, ...]:
    aimed = desk.aimed
    if aimed is None:
        return ()
    plain = isinstance(aimed, Shot) and aimed.kind is not FireKind.PROTECTIVE and not aimed.order.spray
    at = aimed.order.hex if plain and _is_at_a_foe(desk, aimed.order) else None
    return (Button(say("button.fire"), desk.order, key="F", main=True, at=at),)


def _is_at_a_foe(desk: Desk, shot: Fire) -> bool:
    """And at no friend."""
    sides = {unit.side for unit in desk.position.units_at(shot.at)}
    return bool(sides) and desk.view.decider not in sides


def _about_the_shot(desk: Desk) -> Say | None:
    aimed = desk.aimed
    if aimed is None:
        return desk.refusal.say if desk.refusal else None
    kind = say(f"fire.{aimed.kind}") if isinstance(aimed, Shot) or aimed.slot is not None else say("fire.panzerfaust")
    firers = {"kind": kind, "unit": name_of(desk.selected), "hex": desk.selected[0].at}
    if not isinstance(aimed, Shot):
        return say("note.shot", **firers)
    if aimed.kind is FireKind.PROTECTIVE:
        return say("note.shot-risky", **firers)
    # The full odds may lie below the fold.
    effects = (sum(chances for result, chances in aimed.odds(blow) if result != NO_EFFECT) for blow in aimed.blows)
    return say("note.shot-odds", **firers, chance=max(effects, default=0) / len(EVERY_DR))


def _about_a_light(desk: Desk) -> Say | None:
    if not (tries := best_of(desk, "starshell")):
        return None
    unit = desk.position.units[tries[0].units[0]]
    return say("note.light-here" if unprompted_lights(desk) else "note.light-below", unit=unit.name, hex=unit.at)


def _may_light(desk: Desk) -> bool:
    leaders = (unit for unit in desk.view.ready if unit.is_leader)
    return any(task.verb in LIGHTS for unit in leaders for task in desk.view.tasks((unit,)))


def _weapon(order: Fire) -> Say:
    if order.weapon in (None, INHERENT, PANZERFAUST, GUN):
        return say(f"weapon.{order.weapon or 'all'}")
    return say("weapon.only", gun=str(order.weapon).upper())


def _other_floors(desk: Desk, now: Fire) -> list[Button]:
    """Where these units could fire at several floors of the hex."""
    view, chosen = desk.view, desk.draft.units
    at_the_hex = [shot for shot in view.shots if shot.hex == now.hex and set(shot.units) <= set(chosen)]
    storeys = sorted({shot.at.floor for shot in at_the_hex})
    return [
        Button(
            say("button.floor", floor=say("floor.upper", floor=floor) if floor else say("floor.ground")),
            click=("order", str(best_shot(view, [shot for shot in at_the_hex if shot.at.floor == floor], chosen))),
            pressed=floor == now.at.floor,
        )
        for floor in (storeys if len(storeys) > 1 else ())
    ]


def _other_targets(desk: Desk, now: Fire) -> list[Button]:
    """Ordnance hits one vehicle, and a pillbox is a target of its own."""
    foes = [foe for foe in desk.position.foes_at(now.at, desk.view.decider or "") if not foe.aboard]
    apart = not isinstance(desk.aimed, Shot) or len({foe.has(Mark.PILLBOX) for foe in foes}) > 1
    if len(foes) < 2 or not apart or desk.view.asked is Asked.FIRE:
        return []
    orders = {foe: replace(now, target=foe.id) for foe in foes}
    return [
        Button(say("button.aim-at", unit=foe.name), click=("order", str(order)), pressed=order == now)
        for foe, order in orders.items()
        if legal(desk.position, desk.view.decider or "", order)
    ]


def _other_firers(desk: Desk, now: Fire) -> list[Button]:
    firsts: dict[Location, Fire] = {}
    for shot in desk.view.shots if desk.view.asked is not Asked.MOVE else ():
        at = desk.position.units[shot.units[0]].at
        if shot.at == now.at and at != desk.selected[0].at:
            firsts.setdefault(at, shot)
    return [Button(say("stack.other-firer", hex=at), click=("order", str(shot))) for at, shot in firsts.items()]
