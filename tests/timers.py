"""Time that passes only when a test lets it."""

from webboard.games.seats.timers import Timers


class _Call:
    def __init__(self, calls, moment, act):
        self.moment, self.act, self._calls = moment, act, calls
        calls.append(self)

    def cancel(self):
        if self in self._calls:
            self._calls.remove(self)


class ByHand(Timers):
    def __init__(self, defers=False):
        """Unless it `defers`, every screen is up to date as soon as an order returns."""
        self.moment, self._calls, self._defers = 0.0, [], defers

    def now(self):
        return self.moment

    def sleep_until(self, moment):
        self.moment = max(self.moment, moment)

    def call_at(self, moment, act):
        return _Call(self._calls, moment, act)

    def defer(self, moment, act):
        self.call_at(moment, act) if self._defers else act()

    def run(self, seconds):
        """Makes the calls that fall due meanwhile, each at its moment."""
        end = self.moment + seconds
        while (call := min(self._calls, key=lambda call: call.moment, default=None)) and call.moment <= end:
            call.cancel()
            self.sleep_until(call.moment)
            call.act()
        self.sleep_until(end)
