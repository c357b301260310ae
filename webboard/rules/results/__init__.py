"""What can befall a unit. Each change has one function, which tells its event."""

from webboard.rules.results.losses import drop, eliminate, leave_map, points, score
from webboard.rules.results.troops import (
    become,
    break_unit,
    catch_at_close_quarters,
    dismay,
    disrupt,
    exhaust,
    join,
    make_ti,
    pin,
    reduce,
    split,
    wound,
)
from webboard.rules.results.unveiling import come_out_of_hiding, cover, in_plain_order, reveal, step_apart, vanish
from webboard.rules.results.vehicles import bog, halted, immobilise, shock, stun, wreck
from webboard.rules.results.weapons import left_by, risk_weapons

__all__ = [
    "become",
    "bog",
    "break_unit",
    "catch_at_close_quarters",
    "come_out_of_hiding",
    "cover",
    "dismay",
    "disrupt",
    "drop",
    "eliminate",
    "exhaust",
    "halted",
    "immobilise",
    "in_plain_order",
    "join",
    "leave_map",
    "left_by",
    "make_ti",
    "pin",
    "points",
    "reduce",
    "reveal",
    "risk_weapons",
    "score",
    "shock",
    "split",
    "step_apart",
    "stun",
    "vanish",
    "wound",
    "wreck",
]
