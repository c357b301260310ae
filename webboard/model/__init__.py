"""What a game is made of: counters, the position, orders, steps and events. It plays no rule."""

from webboard.model.counters import Kind
from webboard.model.events import Event
from webboard.model.marks import Mark
from webboard.model.orders import Task
from webboard.model.phases import Phase
from webboard.model.position import Position
from webboard.model.progress import Gear
from webboard.model.reasons import Reason, Reasons, Refusal, plus
from webboard.model.scenario import Scenario, Setting
from webboard.model.units import Unit, ids

# What nearly every user of the package needs.
__all__ = [
    "Event",
    "Gear",
    "Kind",
    "Mark",
    "Phase",
    "Position",
    "Reason",
    "Reasons",
    "Refusal",
    "Scenario",
    "Setting",
    "Task",
    "Unit",
    "ids",
    "plus",
]
