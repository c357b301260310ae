"""Never run. Strict mypy reports an ignore that is not needed, so this fails if a wrong write gets past it."""

from msgspec.structs import replace

from webboard.model import Unit
from webboard.rules.kernel import Play


def wrong_writes(play: Play, unit: Unit) -> None:
    play.change_night(nvr="two")  # type: ignore[arg-type]
    play.change(nvr=2)  # type: ignore[call-arg]
    play.change_ledger("us", rounds=None)  # type: ignore[arg-type]
    unit.having(spent="all")  # type: ignore[arg-type]
    replace(unit, facing="north")  # type: ignore[arg-type]
