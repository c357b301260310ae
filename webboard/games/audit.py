"""Checking the dice: the seed is sealed by its hash as a game begins, and every die follows from it."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from webboard.games.heading import Heading
from webboard.games.roles import BOTH
from webboard.games.store import Record
from webboard.rules.dice import die_of
from webboard.rules.scenario import Scenario


class Audit(NamedTuple):
    drawn: int  # from the seed
    given: int  # by a worked example, a lesson or an instructor
    faults: list[str]


def seal(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def audit(scenario: Scenario, seed: bytes, heading: Heading, records: Sequence[Record]) -> Audit:
    """Of all records in the order made, those taken back too, so that no die can be skipped or used twice."""
    script = scenario.script.dice if scenario.script else ()
    number, drawn, faults = 0, 0, []
    for record in records:
        if record.by == "lesson" and BOTH in heading.seats:
            continue
        for place, face in enumerate(record.dice):
            if place >= record.given:
                drawn += 1
                if face != (due := die_of(seed, number)):
                    faults.append(f"record {record.number}: die {number} is {face}, and the seed gives {due}")
            elif BOTH not in heading.seats and script[number : number + 1] != (face,):
                faults.append(f"record {record.number}: die {number} was set, which nobody in this game may do")
            number += 1
        faults += _never_rolled(record, records)
    if number != heading.dice_drawn:
        faults.append(f"the game counts {heading.dice_drawn} dice, and its records hold {number}")
    return Audit(drawn, sum(len(record.dice) for record in records) - drawn, faults)


def _never_rolled(record: Record, records: Sequence[Record]) -> Iterator[str]:
    """The log may show only dice that were drawn: by its order, or by the last before it that drew any."""
    if not (shown := [event.dice for event in record.events if event.dice]):
        return
    earlier = None if record.parent is None else records[record.parent]
    while earlier and not earlier.dice:
        earlier = None if earlier.parent is None else records[earlier.parent]
    rolled = _written((*(earlier.dice if earlier else ()), *record.dice))
    for dice in shown:
        if _written(dice) not in rolled:
            yield f"record {record.number}: its log shows {_written(dice)}, which was not rolled"


def _written(dice: Sequence[int]) -> str:
    return ",".join(map(str, dice))
