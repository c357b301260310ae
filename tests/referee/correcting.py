"""Ways to correct and to stage a game, by hand and at random."""

from random import Random

from msgspec.structs import replace

from tests import armies
from tests.crowded import crowded
from tests.table import scenario
from webboard.bots import BOTS
from webboard.cards.reader import load_scenario
from webboard.engine import engine
from webboard.engine.order_registry import read_order
from webboard.games.headless import invariants
from webboard.model import Mark, Refusal, steps
from webboard.model.events import REFEREE, SPECTATOR
from webboard.model.marks import NightClass
from webboard.model.phases import PLAYER_TURN
from webboard.referee import corrections
from webboard.rules.kernel.dice import Dice
from webboard.view.view import view_of
from webboard.words.speaker import LANGUAGES, Speaker

WHOLE = ("first-night", "sawmill-bridge", "village-by-night", "out-of-the-balka")


def talk(state, *said):
    """The state and events after these, each a side and its words."""
    events = []
    for side, text in said:
        state, told, _ = engine.give(state, side, read_order(text), Dice(b"seed"))
        events += told
    return state, events


def heard(events, role):
    speak = Speaker("en", role)
    return [f"{speak(one.say)}: {one.detail and speak(one.detail)}" for one in events if one.known_to(role)]


def opened(*units):
    return talk(engine.begin(scenario(*units)).state, ("de", "pass"))[0]


TWINS = {
    "a hidden unit's move": ("g de 4-6-7 K9 hidden", "move g K8", "x de 8-1 T4 hidden", "move x A7"),
    "a hidden unit's removal": ("g de 4-6-7 K9 hidden", "remove g", "x de 8-1 T4 hidden", "remove x"),
    "a hidden unit's marker": ("g de 4-6-7 K9 hidden", "mark g first-fire", "x de 8-1 T4 hidden", "mark x cx"),
    "what moves under a ?": ("g de 4-6-7 K9 concealed", "move g K8", "x de 8-1 K9 concealed", "move x K8"),
    "what is removed": ("g de 4-6-7 K9 concealed", "remove g", "x de 8-1 K9 concealed", "remove x"),
    "what replaces it": ("g de 4-6-7 K9 concealed", "replace g 2-4-7", "x de 8-1 K9 concealed", "replace x 9-2"),
    "a marker under a ?": ("g de 4-6-7 K9 concealed", "mark g no-move", "x de 8-1 K9 concealed", "mark x wounded"),
}


def learnt(state, *said):
    found = []
    for one in said:
        state, events = talk(state, one)
        for role in ("us", SPECTATOR):
            told = [replace(event, only=None, unless=None) for event in events if event.known_to(role)]
            found += [view_of(state, role), told]
    return found


def any_proposal(view, chance):
    """Most often of those in the thick of it."""
    position = view.position
    everyone = [*position.units.values(), *position.reserve.values()]
    busy = position.units_in(position.combat.at.hex) if position.combat else position.movers
    unit = chance.choice(busy if busy and chance.random() < 0.7 else everyone) if everyone else None
    near = [hex for hex in unit.hex.within(2) if hex in position.board] if unit else []
    side = unit.side if unit else view.side
    values = {
        "UNIT": unit.id if unit else "nobody",
        "HEX": chance.choice(near or sorted(position.board.hexes)),
        "TYPE": chance.choice(armies.counters(position.setting.side(side).nation)).type,
        "MARK": chance.choice([*Mark, *sorted(unit.marks) * 8] if unit else list(Mark)),
        "[SIDE]": side,
    }
    verb = chance.choice([*list(corrections.FORMS)[:-1], *["move", "mark", "mark", "mark", "unmark", "replace", "add"]])
    if verb in ("give", "take"):
        values["TYPE"] = chance.choice(["MMG", "LMG", "baz"])
    return " ".join(
        ["propose", verb, *(str(values.get(slot, chance.randint(0, 4))) for slot in corrections.FORMS[verb].split())]
    )


def any_staging(state, chance):
    position = state.position
    if chance.random() < 0.7:
        return any_proposal(view_of(state, REFEREE), chance).replace("propose", "set", 1)
    hex = chance.choice(sorted(position.board.hexes))
    forms = [
        f"class {chance.choice([*position.units, *position.reserve, 'nobody'])} {chance.choice(list(NightClass))}",
        f"jitter {chance.choice(['on', 'off'])}",
        f"starshell {chance.choice([hex, *(f'{shell} off' for shell in position.night.starshells)])}",
        f"gunflash {chance.choice([hex, *(f'{flash.hex} off' for flash in sorted(position.night.gunflashes))])}",
        f"phase {chance.choice(PLAYER_TURN)} {chance.choice(position.setting.sides).id}",
    ]
    return f"set {chance.choice(forms)}"


def staged_game(seed, orders, often=1.0):
    """Each state of a random game into which an instructor keeps stepping."""
    played = crowded(seed, turns=2) if seed % 3 else load_scenario(WHOLE[seed // 3 % len(WHOLE)])
    chance, dice = Random(seed), Dice(str(seed).encode())
    state, given = engine.begin(played, dice).state, []
    while (side := state.decider) and len(given) < orders:
        usual = isinstance(state.decision, steps.Part | steps.FireWindow) and state.position.phase != "setup"
        staging = chance.random() < often * (0.15 if usual else 0.5)
        order = read_order(any_staging(state, chance)) if staging else BOTS["random"](view_of(state, side), chance)
        given.append(f"{side}: {order}")
        try:
            after, events, _ = engine.give(state, side, order, dice)
            invariants.check(state, after)
            if staging:
                invariants.check_stored(state, order, after, events)
                assert all(Speaker(one)(event.detail or event.say) for one in LANGUAGES for event in events)
                assert all(view_of(after, one.id) for one in played.setting.sides)
            state = after
        except Exception as error:
            if not (staging and isinstance(error, Refusal)):
                error.add_note("\n".join(given[-8:]))
                raise
            assert all(Speaker(one)(error.say) for one in LANGUAGES)
        yield state
