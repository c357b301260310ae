"""What befalls a vehicle."""

from msgspec.structs import replace

from webboard.model import Gear, Mark, Unit
from webboard.model.position.ground import Wreck
from webboard.rules.kernel import Play
from webboard.rules.results.losses import eliminate
from webboard.rules.results.unveiling import shown_up
from webboard.rules.sight.light import relight


def wreck(play: Play, unit: Unit, rule: str, burning: bool) -> None:
    eliminate(play, unit, rule, "event.burns" if burning else "event.wrecked")
    play.change_ground(wrecks=(*play.position.ground.wrecks, Wreck(unit.hex, burning, unit.bypass)))
    relight(play)


def bog(play: Play, unit: Unit) -> None:
    play.put(halted(unit).marked(Mark.BOGGED))
    play.report([unit], "event.bogged", "D8.2")


def immobilise(play: Play, unit: Unit, rule: str) -> None:
    play.put(halted(unit).marked(Mark.IMMOBILISED).unmarked(Mark.BOGGED, Mark.MIRED))
    play.report([unit], "event.immobilised", rule)
    if not unit.armed:  # a truck is of no more use
        play.put(*(rider.on_foot().having(done=True) for rider in play.position.passengers(unit)))
        wreck(play, play.unit(unit.id), "D8.1", burning=False)


def stun(play: Play, unit: Unit, recall: bool) -> None:
    """D5.34: a second stun is a recall too."""
    for shown in shown_up(play, unit):
        recall = recall or shown.has(Mark.STUNNED, Mark.SHAKEN)
        marks = (Mark.STUNNED, Mark.RECALLED) if recall else (Mark.STUNNED,)
        play.put(halted(shown).marked(*marks).unmarked(Mark.CE))
        play.report([shown], "event.recalled" if recall else "event.stunned", "D5.341" if recall else "D5.34")


def shock(play: Play, unit: Unit) -> None:
    play.put(replace(halted(unit), acquired=None).marked(Mark.SHOCKED).unmarked(Mark.CE, Mark.UNCONFIRMED))
    play.report([unit], "event.shocked", "C7.42")


def halted(unit: Unit) -> Unit:
    return replace(unit, gear=Gear.STOPPED).unmarked(Mark.MOTION)
