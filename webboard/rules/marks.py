"""The markers that lie on a unit, and its class at night."""

from enum import StrEnum


class Mark(StrEnum):
    BROKEN = "broken"
    DM = "dm"
    PINNED = "pinned"
    CX = "cx"
    TI = "ti"
    WOUNDED = "wounded"
    CONCEALED = "concealed"
    HIDDEN = "hidden"
    NO_MOVE = "no-move"
    PREP_FIRE = "prep-fire"
    FIRST_FIRE = "first-fire"
    FINAL_FIRE = "final-fire"
    BOUNDING_FIRE = "bounding-fire"
    CC = "cc"
    CE = "ce"
    MOTION = "motion"
    BOGGED = "bogged"
    MIRED = "mired"
    IMMOBILISED = "immobilised"
    STUNNED = "stunned"
    SHAKEN = "shaken"  # the lasting +1 of a crew that has been stunned (D5.34)
    RECALLED = "recalled"


FIRE_MARKS = frozenset({Mark.PREP_FIRE, Mark.FIRST_FIRE, Mark.FINAL_FIRE, Mark.BOUNDING_FIRE})
VEHICLE_MARKS = frozenset(
    {Mark.CE, Mark.MOTION, Mark.BOGGED, Mark.MIRED, Mark.IMMOBILISED, Mark.STUNNED, Mark.SHAKEN, Mark.RECALLED}
)
INFANTRY_MARKS = frozenset({Mark.BROKEN, Mark.DM, Mark.CX, Mark.WOUNDED, Mark.CC})


class NightClass(StrEnum):
    """How well a unit keeps its way and its nerve (E1.6), worst first."""

    LAX = "lax"
    NORMAL = "normal"
    STEALTHY = "stealthy"
