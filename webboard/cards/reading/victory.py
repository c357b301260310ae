"""Reads a scenario's [victory] table."""

from webboard.board import Board, Hex
from webboard.cards import keys
from webboard.cards.reading import unplayed
from webboard.cards.reading.areas import read_edge_area
from webboard.cards.reading.ground import Ground
from webboard.cards.reading.values import read_dry_hexes, together
from webboard.files.document import Table, Value
from webboard.model.scenario import Victory

_CONDITIONS = ("reach", "control", "exit", "exit-points", "casualty-points")


def read_victory(value: Value, ground: Ground) -> Victory | None:
    table = unplayed.table(value, keys.VICTORY.keys)
    side = ground.sides.find(table.need("side", '"us"'))
    if table.whole and not any(table[key] or table.misspelt(key) for key in _CONDITIONS):
        table.whole.fault('give at least one of reach, control, exit and casualty-points, such as reach = ["X5"]')
    reach = _read_goals(table["reach"], ground.board)
    control, need = _read_control(table, ground.board)
    together(table, {"exit": '"east-edge"', "exit-points": "10"})
    exit = read_edge_area(table["exit"], ground.areas, ground.board)
    victory = keys.VICTORY.onto(table, Victory(side or "", reach, control, need, exit))
    return victory if side else None


def _read_goals(value: Value, board: Board | None) -> tuple[Hex, ...]:
    if value and not value.words():
        value.fault("name at least one hex")
    return read_dry_hexes(value, board)


def _read_control(table: Table, board: Board | None) -> tuple[tuple[Hex, ...], int]:
    """The objectives, and how many are needed. A building is one, however many of its hexes are named."""
    if table["need"]:
        table.need("control", '["P4", "S4"]')
    faults = table.whole.document.faults
    before = len(faults)
    objectives: dict[tuple[Hex, ...], Hex] = {}
    for hex in _read_goals(table["control"], board):
        kept = objectives.setdefault((board and board.building(hex)) or (hex,), hex)
        if kept != hex:
            table["control"].note(f"control: {kept} and {hex} are one building, and count as one objective")
    all_read = len(faults) == before
    need = table["need"].integer(1, keys.MAX_POINTS) or len(objectives)
    if all_read and 0 < len(objectives) < need:
        table["need"].fault(f"this is more than the {len(objectives)} in control, where a building counts once")
    return tuple(objectives.values()), need
