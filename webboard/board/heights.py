"""Whether something that lies on a line is high enough to block it (A6.2, A6.4, B10.2)."""

from typing import NamedTuple

from webboard.board.hexes import Hex

BLIND_RANGE = 5  # one more blind hex for each such distance (A6.41)


class Slope(NamedTuple):
    """The two ends of a line, the higher first."""

    high: Hex
    high_level: int
    low: Hex
    low_level: int
    rim: int  # the low end's ground: above its level if it is looked down on in a depression

    @property
    def flat(self) -> bool:
        return self.high_level == self.low_level

    def obstacle(self, hex: Hex, ground: int, height: float) -> str | None:
        """The rule by which an obstacle of that height blocks the line, if it does."""
        top = ground + height
        if self.high_level == self.low_level:
            return "A6.2" if top > self.high_level else None
        if top >= self.high_level:
            return "A6.2"
        if self.low_level >= int(top):
            return None
        spare = self.high_level - int(top) - 1
        blind = max(1, int(height) + self.high.range_to(hex) // BLIND_RANGE - spare) + ground - self.low_level
        return "A6.4" if hex.range_to(self.low) <= blind else None

    def land(self, hex: Hex, ground: int) -> tuple[str, str] | None:
        """The cause and rule by which land at that level blocks the line, if it does."""
        if ground <= self.rim:
            return None
        if ground > self.high_level:
            return "hill", "B10.2"
        if ground == self.high_level:
            return "crest", "B10.2"
        spare = self.high_level - ground - 1
        further_drop = ground - self.rim - 1
        blind = self.high.range_to(hex) // BLIND_RANGE + further_drop - spare
        return ("crest", "B10.23") if blind > 0 and hex.range_to(self.low) <= blind else None
