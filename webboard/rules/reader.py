"""Reads a scenario file. docs/files.md describes what it accepts."""

import os
from pathlib import Path

from webboard import folders
from webboard.board.board import Board
from webboard.board.outlines import outlined
from webboard.board.reader import MAP_KEYS, board_of, read_hexes, read_map
from webboard.files import BadFile, read_text
from webboard.files.dates import read_date
from webboard.files.document import MAX_FAULTS, MAX_TITLE, Document, Value
from webboard.files.faults import Fault, advice, nearest, quoted
from webboard.rules.forces import Sides, check_dry, read_side, read_sides, read_units
from webboard.rules.notation import read_order
from webboard.rules.orders import Fire, Move
from webboard.rules.reasons import Unreadable
from webboard.rules.scenario import Cue, Scenario, Script, Setting, Start, Text, Victory
from webboard.words.speaker import Speaker

MAX_TURNS = 99
MAX_NVR = 9
MAX_PROSE = 5000  # characters of a briefing, a moral or a prompt
MAX_ORDER = 500  # characters
MAX_CUES = 500
MAX_MARKERS = 500  # in each list of [start]
STARSHELL_REACH = 3  # from this far off the map, one still lights some of it (E1.923)

_OWN_KEYS = ("briefing", "date", "turns", "nvr", "map", "side", "unit", "start", "victory", "script")
_START_KEYS = ("phase", "jitter", "starshells", "gunflashes", "wrecks", "burning-wrecks")
_PHASES = ("rally", "prep-fire", "movement", "defensive-fire", "advancing-fire", "rout", "advance", "close-combat")


def read_scenario(text: str, name: str, folder: Path | None = None) -> Scenario:
    """`name` is for messages. A board's path starts from `folder`; without one, none is allowed. Raises BadFile."""
    document = Document(text, name)
    if _is_board(document):
        raise BadFile(Fault(name, "this is a board, not a scenario; a scenario names it under [map], in boards"))
    return _scenario(document, folder)


def load_scenario(name_or_path: str) -> Scenario:
    """A shipped scenario by its name, or else a file. Raises BadFile."""
    names = shipped()
    path = Path(name_or_path)
    absent = not os.path.exists(path)  # noqa: PTH110 - Path.exists raises on an overlong name
    name = name_or_path.strip().lower()
    if name_or_path in names or (absent and name in names):
        path = folders.SCENARIOS / f"{name}.toml"
    elif absent and path.name == name_or_path:
        raise BadFile(Fault(name_or_path, f"there is no such file or shipped scenario{advice(path.stem, names)}"))
    return read_scenario(read_text(path), str(path), path.parent)


def shipped() -> list[str]:
    return sorted(path.stem for path in folders.SCENARIOS.glob("*.toml"))


def check_file(path: Path) -> list[str]:
    """Notes on a sound scenario or board file. Raises BadFile."""
    document = Document(read_text(path), str(path))
    if _is_board(document):
        outlined(board_of(document))
    else:
        _scenario(document, path.parent)
    return document.notes


def _is_board(document: Document) -> bool:
    """A map's key at the top, even misspelt, and not the many own keys of a scenario that lost its [map] line."""
    own = [key for key in document.keys if key in _OWN_KEYS]
    if len(own) > 1 or own in (["side"], ["unit"]):
        return False
    return any(nearest(key, MAP_KEYS) for key in document.keys[:MAX_FAULTS] if key not in ("format", "title", *own))


def _scenario(document: Document, folder: Path | None) -> Scenario:
    top = document.table(("title", *_OWN_KEYS))
    title = Text(*(" ".join(words.split()) for words in top["title"].translations(MAX_TITLE)))
    if title == Text():
        title = Text(Path(document.name).stem[:MAX_TITLE].encode(errors="replace").decode())
    briefing = Text(*top["briefing"].translations(MAX_PROSE))
    date = read_date(top.need("date", '"1944-10"'))
    turns = top.need("turns", "5").integer(1, MAX_TURNS)
    nvr = top.need("nvr", "2").integer(0, MAX_NVR)
    board = None if top.misspelt("map") else read_map(top["map"], folder)
    sides = read_sides(top)
    units = read_units(top["unit"], sides, board)
    start = _start(top["start"], board)
    victory = _victory(top["victory"], sides, board)
    # A cue is not blamed for naming a unit that could not be read.
    listed = top["unit"].raw
    all_read = not isinstance(listed, list) or len(listed) == len(units)
    script = _script(top["script"], {unit.id for unit in units} if all_read else None)
    document.finish()

    first, second = sides.values()
    assert date and turns and nvr is not None and board is not None and first and second  # or there was a fault
    setting = Setting(title, *date, turns, outlined(board), (first, second), briefing, victory)
    return Scenario(setting, nvr, units, start, script)


def _start(value: Value, board: Board | None) -> Start:
    table = value.table(_START_KEYS)
    phase = table["phase"].choice(_PHASES, "a phase")
    if phase not in (None, "movement"):
        table["phase"].fault(f"the {phase} phase is not played yet: a scenario starts in movement")
    starshells = read_hexes(table["starshells"], None, MAX_MARKERS)
    for hex in starshells:
        if board is not None and not any(near in board for near in hex.within(STARSHELL_REACH)):
            table["starshells"].fault(f"{hex} is more than {STARSHELL_REACH} hexes off the map")
    wrecks = {key: read_hexes(table[key], board, MAX_MARKERS) for key in ("wrecks", "burning-wrecks")}
    for key, hexes in wrecks.items():
        for hex in hexes:
            check_dry(table[key], hex, board)
    gunflashes = read_hexes(table["gunflashes"], board, MAX_MARKERS)
    return Start(bool(table["jitter"].flag()), starshells, gunflashes, wrecks["wrecks"], wrecks["burning-wrecks"])


def _victory(value: Value, sides: Sides, board: Board | None) -> Victory | None:
    table = value.table(("side", "reach"))
    side = read_side(table.need("side", '"us"'), sides)
    reach = table.need("reach", '["X5"]')
    if reach and not reach.words():
        reach.fault("name at least one hex")
    hexes = read_hexes(reach, board)
    for hex in hexes:
        check_dry(reach, hex, board)
    return Victory(side.id, hexes) if side else None


def _script(value: Value, units: set[str] | None) -> Script | None:
    table = value.table(("dice", "moral", "cue"))
    dice = tuple(die for word in table["dice"].words() if (die := word.integer(1, 6)))
    cues = []
    for cue in table["cue"].tables(("order", "prompt"), MAX_CUES):
        order = cue.need("order", '"move a Q2"').text(MAX_ORDER)
        if order and (cause := _fault_of_cue(order, units)):
            cue["order"].fault(cause)
        prompt = Text(*cue.need("prompt", '"Move the squad to Q2."').translations(MAX_PROSE))
        cues.append(Cue(order or "", prompt))
    return Script(dice, tuple(cues), Text(*table["moral"].translations(MAX_PROSE))) if value else None


def _fault_of_cue(text: str, units: set[str] | None) -> str | None:
    try:
        order = read_order(text)
    except Unreadable as fault:
        return Speaker().phrase(fault.say)
    if not isinstance(order, Move | Fire):
        return "a cue is a move or a fire order"
    if units is None:
        return None
    return next((f"there is no unit {quoted(id)}{advice(id, units)}" for id in order.units if id not in units), None)
