"""Reads a scenario's [[area]] tables: where units set up, enter and exit."""

from webboard.board import Board, Hex, Terrain
from webboard.board.files.naming import read_hex, read_hexes
from webboard.board.joining import rectangle
from webboard.cards import keys
from webboard.cards.reading import unplayed
from webboard.cards.reading.names import Names
from webboard.cards.reading.values import read_title, together
from webboard.files.document import Table, Value
from webboard.files.faults import quoted
from webboard.model.scenario import Area

MAX_AREAS = 100
MAX_WITHIN = 99

SHAPES = ("hexes", "from", "to", "around", "within", "edge")
EDGES = ("north", "east", "south", "west")


def read_areas(top: Table, board: Board | None) -> Names[Area]:
    areas = Names[Area]("an [[area]]")
    areas.complete = not top.misspelt("area")
    for table in unplayed.tables(top["area"], keys.AREA.keys, MAX_AREAS):
        ids, name, hexes = areas.read(table, '"village"'), read_title(table["name"]), _hexes(table, board)
        if ids and hexes:
            areas.sound[ids[0]] = Area(hexes, name)
    return areas


def read_edge_area(value: Value, areas: Names[Area], board: Board | None) -> str | None:
    """The id of an area by which units enter or leave the map."""
    id = areas.find(value)
    if id is None or board is None:
        return None
    inland = [hex for hex in areas.sound[id].hexes if board.hexes.issuperset(hex.neighbours())]
    if inland:
        value.fault(f"the area {quoted(id)} must lie wholly on the map's edge, and {inland[0]} does not")
        return None
    return id


def _hexes(table: Table, board: Board | None) -> tuple[Hex, ...]:
    """None at all after a fault."""
    faults = table.whole.document.faults
    before = len(faults)
    together(table, {"from": '"A1"', "to": '"H10"'})
    together(table, {"around": '"Q5"', "within": "4"})
    hexes = set(read_hexes(table["hexes"], board))
    first, last, centre = (read_hex(table[key], board) for key in ("from", "to", "around"))
    radius = table["within"].integer(0, MAX_WITHIN)
    edges = [edge for word in table["edge"].words(len(EDGES)) if (edge := word.choice(EDGES, "an edge"))]
    if board is None or len(faults) > before or not table.whole or any(map(table.misspelt, SHAPES)):
        return ()

    if centre and radius is not None:
        hexes |= {hex for hex in board.hexes if hex.range_to(centre) <= radius}
    frame = rectangle(board, first, last).hexes if first and last else board.hexes
    for edge in edges:
        along = {hex for hex in frame if _on_edge(hex, edge, board)}
        if not along:
            table["edge"].fault(f"nothing from {first} to {last} is on the {edge} edge")
            return ()
        hexes |= along
    if first and not edges:
        hexes |= frame
    dry = tuple(sorted(hex for hex in hexes if Terrain.WATER not in board.terrain(hex)))
    if not dry:
        shapeless = "give its hexes, from and to, around and within, or an edge"
        table.whole.fault("this area is all water" if hexes else shapeless)
    return dry


def _on_edge(hex: Hex, edge: str, board: Board) -> bool:
    if edge in ("north", "south"):
        return hex.step(1 if edge == "north" else 4) not in board
    return hex.column == (board.first if edge == "west" else board.last).column
