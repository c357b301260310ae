"""A move being planned: the hexes in reach, the hexsides open to bypass, and the path with its running cost."""

from itertools import pairwise

from webboard.model.orders import BypassLeg
from webboard.render.ink import (
    Parts,
    Shape,
    between,
    callout,
    cased,
    clear_of,
    draw,
    group,
    label,
    markup,
    station,
    symbol,
    through,
    turn_to,
    way,
)
from webboard.render.shading import outline
from webboard.rules.movement.plan import Plan
from webboard.rules.night.stray_risk import chance_to_stray
from webboard.view.draft_context import DraftContext
from webboard.words.say import say
from webboard.words.speaker import Speaker, figure


def planning(context: DraftContext, speak: Speaker) -> Parts:
    if context.plan is None:
        return {}
    parts = {"handles/bypass": markup(_handles(context, speak))}
    if context.plan.expenditures:
        parts["plan/path"] = markup(_path(context.plan))
        parts["callouts/plan"] = markup(_figures(context.plan, speak))
    return parts


def reach(context: DraftContext) -> Parts:
    """Apart from the rest, since it takes the longest to work out."""
    if not context.routes:
        return {}
    hexes = {hex for hex, route in context.routes.items() if not route.minimum_move}
    spots = "".join(f"M{hex.centre[0]:.0f} {hex.centre[1]:.0f}h0" for hex in sorted(context.routes))
    area = draw.path(outline(hexes | {context.plan.end.hex} if context.plan else hexes), class_="area")
    dots = draw.path(spots, class_="casing"), draw.path(spots, class_="spots")
    return {"reach/all": markup(group(area, *dots, class_="reach"))}


def _handles(context: DraftContext, speak: Speaker) -> Shape:
    handles = []
    for expenditure in context.next_expenditures:
        if isinstance(leg := expenditure.leg, BypassLeg) and expenditure.after.bypass:
            side = expenditure.after.bypass.sides[-1]
            one, other = (between(leg.hex.centre, end, 0.86) for end in leg.hex.side(side))
            d = through([between(one, other, 0.18), between(one, other, 0.82)])
            name = speak("map.bypass", hex=leg.hex, beside=leg.beside[0])
            bars = (draw.path(d, class_=style) for style in ("grip", "casing", "core"))
            handles.append(
                group(
                    *bars,
                    class_="handle",
                    data_click="leg",
                    data_value=str(leg),
                    role="button",
                    data_hex=str(leg.hex),
                    aria_label=name,
                )
            )
    return group(*handles)


def _path(plan: Plan) -> Shape:
    footings = [plan.stack.footing, *(expenditure.after for expenditure in plan.expenditures)]
    points = [station(footings[0].hex, footings[0].bypass)]
    for before, after in pairwise(footings):
        if (before.hex, before.bypass) != (after.hex, after.bypass):
            points += way((before.hex, before.bypass), (after.hex, after.bypass))[1:]
    return cased(points, "path")


def _figures(plan: Plan, speak: Speaker) -> Shape:
    """A disc of the running cost at each stop, and a die where the stray roll falls due."""
    start = station(plan.stack.footing.hex, plan.stack.footing.bypass)
    stops = {
        station(expenditure.after.hex, expenditure.after.bypass): expenditure.after.spent
        for expenditure in plan.expenditures
    }
    taken = {unit.hex.centre for unit in plan.stack.position.units.values()}  # a disc keeps off a counter's values
    end = station(plan.end.hex, plan.end.bypass)
    shapes = [
        group(
            symbol("step-last" if at == end else "step"), _running(spent), at=(at[0], at[1] - 33) if at in taken else at
        )
        for at, spent in stops.items()
        if at != start
    ]
    if plan.end.facing and (end != start or plan.end.facing != plan.stack.footing.facing):
        nudge = 0 if end == start else -12
        shapes.append(group(symbol("facing", x=nudge, class_="planned"), at=end, turn=turn_to(plan.end.facing)))
    if plan.roll:
        here = plan.expenditures[plan.roll.before - 1].after if plan.roll.before else plan.stack.footing
        there = next(
            expenditure.after
            for expenditure in plan.expenditures[plan.roll.before :]
            if expenditure.after.hex != here.hex
        )
        one, other = station(here.hex, here.bypass), station(there.hex, there.bypass)
        at = between(one, other, 0.56)
        odds = speak(
            "map.stray-odds",
            name=say(f"class.{plan.roll.night_class}"),
            chance=chance_to_stray(plan.roll.night_class),
        )
        offset = (44, -46) if (other[0] - one[0]) * (other[1] - one[1]) >= 0 else (44, 46)
        shapes += [
            callout(
                at,
                clear_of(sorted({*taken, *stops}), at, offset),
                speak("map.stray-roll", hex=here.hex),
                odds,
                "straying",
            ),
            group(symbol("stray-due"), at=at),
        ]
    return group(*shapes)


def _running(spent: float) -> Shape:
    text = figure(spent)
    return label(text, "running long" if len(text) > 2 else "running", y=5.5)
