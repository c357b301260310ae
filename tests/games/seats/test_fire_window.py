"""Twins in time: games that differ only in the DEFENDER's secrets stop alike, and the mover hears of them alike."""

import json
from concurrent.futures import Future
from functools import partial
from itertools import pairwise
from random import Random

import pytest

from tests.refusals import refuses
from tests.sitting import Sitting
from tests.table import scenario
from tests.timers import ByHand
from webboard.bots import BOTS
from webboard.cards.reader import load_scenario
from webboard.engine import engine
from webboard.engine.parts import HOOKS
from webboard.games.computer.worker import Answer
from webboard.games.seats.hiding import hiding_places
from webboard.games.seats.roles import BOTH
from webboard.games.seats.standing import Choice, Post
from webboard.games.seats.window import can_act, counter_might_act, hidden_unit_might_act
from webboard.games.store.exports import may_have_whole
from webboard.model import Mark
from webboard.model.events import SPECTATOR
from webboard.rules import results
from webboard.rules.kernel import Play, known_to
from webboard.rules.kernel.dice import Dice
from webboard.view.view import Asked, view_of
from webboard.web.routes.messages import HANDLERS, Settings
from webboard.web.screens.hotseat import HotSeat
from webboard.web.screens.screen import Screen

WALK = "move a B2 B3"
ROAD = {"road": ["B1 B2 B3 B4 B5 B6"]}
BEAT, CLOCK = 1 / 3, 2
AMBUSH, NO_AMBUSH = ["g de 4-6-7 C3 hidden"], ["g de 4-6-7 Z1 hidden"]
TWINS = {
    "hidden or elsewhere": (AMBUSH, NO_AMBUSH),
    "hidden or none": (AMBUSH, []),
    "squad or Dummy": (["g de 4-6-7 C3 concealed"], ["g de dummy C3"]),
    "squad or leader": (["g de 4-6-7 C3 concealed"], ["g de 8-1 C3 concealed"]),
    "hidden beside a Dummy": (["g de dummy C2", "h de 4-6-7 C3 hidden"], ["g de dummy C2"]),
}


def card(germans, **start):
    return scenario("a us 6-6-6 B1", "far de 4-6-7 Z9", *germans, nvr=2, map=ROAD, start={"phase": "movement"} | start)


class Table:
    """Notes when each role hears what. A screen that has a shot to lay out takes a while to draw it."""

    def __init__(self, folder, card, side="us", thinks=None):
        self.timers, self.began = ByHand(defers=True), 0
        options = {"bot": "best", "bot_pool": SlowWithAShot(thinks, self.timers)} if thinks else {}
        self.sitting = Sitting(folder, card, side, timers=self.timers, **options)
        self.game, self.heard, self.screens = self.sitting.game, {}, {}
        for role in self.sitting.tokens:
            self.sitting.leave(role)

    def __enter__(self):
        self.sitting.__enter__()
        return self

    def __exit__(self, *fault):
        self.sitting.__exit__(*fault)

    def come(self, *roles):
        for role in roles:
            self.heard[role] = []
            self.screens[role] = Screen(self.game, role, "en", partial(self._hear, role))
            self.game.listen(self.screens[role])
        self.timers.run(3)
        self.began = self.timers.now()
        self.heard = {role: [] for role in self.heard}
        return self

    def _hear(self, role, event, data):
        if event == "update" and self.game.views[role].shots:
            self.timers.moment += 0.15
        text = json.dumps(data).replace(self.game.id, "GAME")
        self.heard[role].append((round(self.timers.now() - self.began, 3), event, text))

    def choose(self, role="de", **settings):
        HANDLERS["settings"][1](self.screens[role], Settings(**settings))

    def walk(self, answer=None, mover="us", defender="de", seconds=8):
        """The DEFENDER answers half a second after he is shown a window."""
        self.sitting.give(mover, WALK)
        end = self.timers.now() + seconds
        while self.timers.now() < end:
            self.timers.run(0.05)
            if answer and self.game.views[defender].asked is Asked.FIRE:
                self.timers.run(0.5)
                answer(self, defender)
        return self

    def times(self, role="us"):
        return [time for time, event, _ in self.heard[role] if event == "update"]

    def steps(self):
        times = self.times()
        return [later - time for time, later in pairwise(times)]


ANSWERS = {
    "passes": lambda table, role: table.sitting.give(role, "pass"),
    "lets the unit pass": lambda table, role: table.choose(role, standing=Choice.LET_PASS),
    "holds fire": lambda table, role: table.choose(role, standing=Choice.HOLD),
    "does nothing": None,
}


@pytest.fixture
def table(tmp_path):
    tables = []

    def make(card, *roles, **options):
        tables.append(Table(tmp_path / str(len(tables)), card, **options).__enter__())
        return tables[-1].come(*roles or ("us", "de", SPECTATOR))

    yield make
    for one in tables:
        one.__exit__()


@pytest.mark.parametrize("answer", ANSWERS)
@pytest.mark.parametrize("twins", TWINS)
def test_the_mover_and_a_watcher_hear_the_same_at_the_same_times(table, twins, answer):
    one, other = (table(card(germans)).walk(ANSWERS[answer]) for germans in TWINS[twins])
    assert one.heard["us"] == other.heard["us"] != []
    assert one.heard[SPECTATOR] == other.heard[SPECTATOR] != []


@pytest.mark.parametrize("twins", TWINS)
def test_a_defender_who_is_always_asked_gives_nothing_away_by_his_screen(table, twins):
    def heard(germans):
        one = table(card(germans))
        one.choose(standing=Choice.ALWAYS)
        return one.walk(seconds=1).heard["us"]

    assert heard(TWINS[twins][0]) == heard(TWINS[twins][1]) != []


@pytest.mark.parametrize("away_passes", [False, True])
@pytest.mark.parametrize("twins", TWINS)
def test_a_defender_who_is_away_gives_nothing_away(table, twins, away_passes):
    def heard(germans):
        one = table(card(germans), "us")
        one.sitting.switch("de", away_passes=away_passes)
        return one.walk().heard["us"]

    assert heard(TWINS[twins][0]) == heard(TWINS[twins][1]) != []


@pytest.mark.parametrize("twins", TWINS)
def test_a_watcher_learns_nothing_from_the_pace_of_one_who_plays_both_sides(table, twins):
    tables = (table(card(germans), BOTH, SPECTATOR, side=BOTH) for germans in TWINS[twins])
    one, other = (each.walk(ANSWERS["passes"], BOTH, BOTH).heard[SPECTATOR] for each in tables)
    assert one == other != []


def test_unwatched_he_is_stopped_only_for_a_real_shot(table):
    def stops(germans):
        return table(card(germans), BOTH, side=BOTH).walk(mover=BOTH, seconds=1).game.views[BOTH].asked is Asked.FIRE

    assert [stops(germans) for germans in (AMBUSH, NO_AMBUSH, ["g de dummy C3"])] == [True, False, False]


def test_a_watcher_who_comes_takes_no_shot_away_from_one_who_was_asked(table):
    one = table(card(AMBUSH), BOTH, side=BOTH).walk(mover=BOTH, seconds=1).come(SPECTATOR)
    assert one.game.views[BOTH].shots


def test_a_dummy_stops_play_and_a_hidden_unit_does_not(table):
    assert table(card(["g de dummy C3"])).walk().game.views["de"].asked is Asked.FIRE
    ambush = table(card(AMBUSH)).walk()
    assert ambush.game.views["us"].mine and ambush.steps() == pytest.approx([CLOCK, CLOCK], abs=0.05)


def test_the_shot_is_on_offer_while_the_clock_runs(table):
    one = table(card(AMBUSH)).walk(seconds=1)
    view, screen = one.game.views["de"], one.screens["de"]
    assert view.mine and view.on_the_clock and str(screen.context.order) == "fire g B2"
    one.sitting.give("de", screen.context.order)
    assert [event.attack.fp for event in one.game.logs["us"] if event.attack] == [8]


@pytest.mark.parametrize("germans", [AMBUSH, NO_AMBUSH])
def test_a_hold_stops_play_with_or_without_a_shot_until_the_window_is_passed(table, germans):
    one = table(card(germans)).walk(seconds=1)
    one.choose(standing=Choice.CALL_HOLD)
    one.timers.run(60)
    assert (one.game.views["de"].asked, str(one.game.views["de"].position.movers[0].hex)) == (Asked.FIRE, "B2")
    one.sitting.give("de", "pass")
    one.timers.run(3)
    assert one.game.views["us"].mine


def test_a_hold_that_is_passed_at_once_does_not_shorten_the_clock(table):
    def hold_and_pass(one, role):
        one.choose(standing=Choice.CALL_HOLD)
        one.sitting.give(role, "pass")

    assert table(card(AMBUSH)).walk(hold_and_pass).heard["us"] == table(card(NO_AMBUSH)).walk().heard["us"]


def charged(table, order):
    """A berserker enters the hex of g, next to h."""
    units = "a us 6-6-6 K4 berserk", "g de 2-4-7 K5", "h de 4-6-7 K6"
    one = table(scenario(*units, map={"stone-building": ["K5"]}, start={"phase": "prep-fire"}))
    order(one)
    one.sitting.give("us", "next")
    one.timers.run(20)
    return one.game, [event.attack.fp for event in one.game.logs["us"] if event.attack]


def test_holding_fire_does_not_excuse_the_shot_at_an_enemy_who_comes_in(table):
    assert charged(table, lambda one: one.choose(standing=Choice.HOLD))[1] == [6]


def test_that_shot_by_a_unit_on_hold_leaves_the_others_their_window(table):
    game, shots = charged(table, lambda one: one.sitting.switch("de", posts={"g": Post("hold")}))
    assert (shots, game.views["de"].asked) == ([6], Asked.FIRE)


def test_only_the_defender_of_a_movement_phase_may_call_a_hold(table):
    for role, phase in (("us", "movement"), ("de", "prep-fire")):
        with refuses("A8.1 no-hold"):
            table(card(AMBUSH, phase=phase)).choose(role, standing=Choice.CALL_HOLD)


def test_a_starshell_that_fails_unseen_does_not_start_the_clock_again(table):
    def tries(one, role):
        if not one.game.views[role].position.ledgers[role].starshell_tries:
            one.game.commit(*one.game._with_dice((6,)))
            one.sitting.give(role, "starshell g 1")

    lit = table(card(AMBUSH, jitter=True)).walk(tries)
    assert "event.starshell-fails" in [event.say.key for event in lit.game.logs["de"]]
    assert lit.heard["us"] == table(card(NO_AMBUSH, jitter=True)).walk().heard["us"]


def test_letting_a_unit_pass_at_a_stop_drops_the_clock_for_the_rest_of_its_move(table):
    one = table(card(["g de dummy C3"])).walk(ANSWERS["lets the unit pass"])
    assert one.steps()[-1] == pytest.approx(BEAT, abs=0.05)


def test_a_player_may_give_up_the_clock_or_have_play_stop_for_his_hidden_units(table):
    brisk, stopping = table(card(AMBUSH)), table(card(AMBUSH))
    brisk.choose(for_hidden=False)
    stopping.choose(stops_for_hidden=True)
    assert brisk.walk().steps() == pytest.approx([BEAT, BEAT], abs=0.05)
    assert stopping.walk().game.views["de"].asked is Asked.FIRE


class SlowWithAShot:
    """In place of the workers: a bot that holds its fire, after a long think."""

    def __init__(self, seconds, timers):
        self.seconds, self.timers = seconds, timers

    def ask(self, bot, view, setting, seed):
        answer = Future()
        think = partial(self._answer, answer, Answer(str(view.plain_orders[-1])))
        self.timers.call_at(self.timers.now() + self.seconds * bool(view.shots), think)
        return answer

    @staticmethod
    def _answer(future, answer):
        if not future.cancelled():
            future.set_result(answer)

    def close(self):
        pass


@pytest.mark.parametrize("seconds", [0.2, 3])
@pytest.mark.parametrize("twins", TWINS)
def test_the_mover_hears_at_a_set_time_however_long_a_bot_thinks(table, twins, seconds, monkeypatch):
    monkeypatch.setitem(BOTS, "simple", lambda view, _: view.plain_orders[-1])

    def heard(germans):
        one = table(card(germans), "us", thinks=seconds)
        one.walk(seconds=2).sitting.give("us", "next")
        one.timers.run(2)
        assert one.game.history.state.position.phase not in ("movement", "defensive-fire")
        return one.heard["us"]

    assert heard(TWINS[twins][0]) == heard(TWINS[twins][1])


def test_a_bot_that_is_late_for_a_window_fires_as_simple_would(table):
    one = table(card(AMBUSH), "us", thinks=3)
    assert any(event.attack for event in one.walk(seconds=1).game.logs["us"])


@pytest.mark.parametrize("twins", TWINS)
def test_at_one_screen_the_curtain_falls_alike(tmp_path, twins):
    def seen(name, germans):
        timers, shown = ByHand(), []
        with Sitting(tmp_path / name, card(germans), timers=timers) as sitting:
            game, _ = sitting.lobby.seat(sitting.lobby.create(card(germans), "hotseat", seed=b"seed").token)
            screen = HotSeat(game, "en", lambda *_: None)
            game.listen(screen)
            screen.click("curtain", "us")
            game.give("us", "walk", game.seq("us"), WALK)
            for second in range(8):
                shown.append((screen.role, screen._asked))
                screen.click("curtain", "de")
                if game.views["de"].asked is Asked.FIRE:
                    game.give("de", str(second), game.seq("de"), "pass")
                timers.run(1)
        return shown

    one, other = (seen(name, germans) for name, germans in zip("ab", TWINS[twins], strict=True))
    assert one == other
    assert (one[0], one[-1]) == ((SPECTATOR, "de"), (SPECTATOR, "us"))


def test_two_at_one_screen_agree_together_to_save_the_whole_game(tmp_path):
    with Sitting(tmp_path, card(AMBUSH)) as sitting:
        game, _ = sitting.lobby.seat(sitting.lobby.create(card(AMBUSH), "hotseat").token)
        assert not may_have_whole(game.metadata, False, "us")
        game.consent("us", True)
        assert may_have_whole(game.metadata, False, "us")


def test_a_defender_who_is_away_is_waited_for_near_his_set_up_area_and_is_not_hurried_when_he_returns(table):
    one = first_night(table)
    game = one.game
    one.sitting.switch("de", posts={unit.id: Post("hold") for unit in game.views["de"].position.units_of("de")})
    game.leave(one.screens["de"])
    while game.views["de"].asked is not Asked.FIRE:
        asked = one.sitting.asked
        one.sitting.give(asked, BOTS["best"](game.views[asked], Random(0))) if asked else game.give_due_order()
    waiting = game.history
    one.timers.run(60)
    one.come("de")
    one.timers.run(60)
    assert game.history is waiting and game.views["de"].asked is Asked.FIRE


@pytest.mark.parametrize("how", ["silent", "hidden", "gone"])
def test_a_clock_that_his_page_has_not_shown_ends_in_a_hold_with_or_without_a_shot(table, how):
    def walked(germans):
        one = table(card(germans))
        HANDLERS["attend"][1](one.screens["de"], how != "hidden")
        if how == "gone":
            one.game.leave(one.screens["de"])
        return one.walk(seconds=60)

    one, other = walked(AMBUSH), walked(NO_AMBUSH)
    assert one.heard["us"] == other.heard["us"]
    assert one.game.views["de"].shots and other.game.views["de"].asked is Asked.FIRE


@pytest.mark.parametrize("how", ["hidden", "reloaded"])
def test_so_does_one_whose_page_goes_out_of_view_while_it_runs(table, how):
    one = table(card(AMBUSH)).walk(seconds=0.5)
    attend, screen = HANDLERS["attend"][1], one.screens["de"]
    attend(screen, True)
    attend(screen, False) if how == "hidden" else one.game.leave(screen)
    one.game.listen(screen)
    attend(screen, True)
    one.timers.run(60)
    assert one.game.views["de"].shots


def test_a_clock_that_his_page_has_shown_runs_out(table):
    one = table(card(AMBUSH)).walk(seconds=0)
    for _ in range(10):
        HANDLERS["attend"][1](one.screens["de"], True)
        one.timers.run(0.5)
    assert one.steps() == pytest.approx([CLOCK, CLOCK], abs=0.05)


def test_a_watcher_who_only_polls_learns_nothing_from_the_pace_either(table):
    def stops(germans):
        one = table(card(germans), BOTH, side=BOTH)
        one.game.note_poll(SPECTATOR)
        return one.walk(mover=BOTH).game.views[SPECTATOR]

    assert stops(AMBUSH) == stops(NO_AMBUSH)


def first_night(table, *roles):
    """At the Americans' first move."""
    one = table(load_scenario("first-night"), *roles)
    one.sitting.until("us", Asked.MOVE)
    return one


def test_the_clock_keeps_to_where_a_unit_hidden_in_the_set_up_area_could_see(table):
    one = first_night(table)
    game, clocks = one.game, set()
    area = hiding_places(game.scenario, game.history.state.position, "de")
    while (position := game.history.state.position).turn < 3:
        view = game.views[game.history.state.decider]
        if (
            position.movers
            and view.side == "de" == position.defender
            and not (position.night.lit or position.night.gunflashes)
        ):
            clocks.add((min(map(position.movers[0].hex.range_to, area)) <= position.night.nvr, view.on_the_clock))
        if one.sitting.asked == "us":
            one.sitting.give("us", BOTS["best"](game.views["us"], Random(0)))
        elif one.sitting.asked == "de" and game.stands_still:
            one.sitting.give("de", game.views["de"].plain_orders[-1])
        else:
            game.give_due_order()
    assert {(True, True), (False, False)} <= clocks and (False, True) not in clocks


@pytest.mark.parametrize("name", ["sawmill-bridge", "night-patrol"])
def test_whoever_really_can_act_in_a_window_stops_play_or_gets_the_clock(name):
    dice, chance, card, checked = Dice(b"seed"), Random(1), load_scenario(name), set()
    state = engine.begin(card, dice).state
    while side := state.decider:
        view = view_of(state, side)
        own, public = view.position, known_to(state.position, None)
        for lights in (False, True) if view.asked is Asked.FIRE else ():
            for unit in (unit for unit in own.units_of(side) if can_act(own, [unit], lights)):
                checked.add(unit.has(Mark.HIDDEN))
                if unit.has(Mark.HIDDEN):
                    assert hidden_unit_might_act(public, hiding_places(card, own, side), lights)
                else:
                    assert counter_might_act(own, public, [unit], lights)
        holds_its_fire = view.asked is Asked.FIRE and chance.random() < 0.8
        order = view.plain_orders[-1] if holds_its_fire else BOTS["simple"](view, chance)
        state = engine.give(state, side, order, dice).state
    assert checked == {True, False}


def test_once_all_that_may_hide_has_been_found_the_set_up_area_holds_no_more(table):
    game = first_night(table).game
    state, dice = game.history.state, Dice(b"seed")
    hidden = [unit for unit in state.position.units_of("de") if unit.has(Mark.HIDDEN) and unit.is_mmc]
    assert len(hidden) == state.position.ledgers["de"].may_hide
    play = Play(state, dice, HOOKS)
    for unit in hidden:
        results.come_out_of_hiding(play, [unit], "A12.3")
    assert len(hiding_places(game.scenario, play.position, "de")) > 20  # a "?" might be half a squad
    results.reveal(play, hidden, "A12.14", hidden[0].name)
    assert hiding_places(game.scenario, play.position, "de") == {unit.hex for unit in hidden}


def test_a_hidden_unit_that_fires_in_sight_is_counted_as_found(table):
    one = table(card(AMBUSH)).walk(seconds=0.5)
    one.sitting.give("de", "fire g B2")
    ledger = one.game.history.state.position.ledgers["de"]
    assert (ledger.found_hidden, list(map(str, ledger.unhidden.values()))) == (1, ["C3"])


def test_one_that_could_have_come_from_under_a_question_mark_is_not(table):
    one = table(card([*AMBUSH, "d de dummy C3"])).walk(seconds=0.5)
    one.sitting.give("de", "fire g B2")
    assert one.game.history.state.position.ledgers["de"].found_hidden == 0


def test_play_stops_for_a_hidden_unit_that_has_fired_unseen_and_so_shown_where_it_is(table):
    def after_a_shot(*others):
        one = table(card(["g de 2-3-6 B6 hidden", *others], starshells=["B1"], jitter=True)).walk(seconds=0.5)
        one.sitting.give("de", "fire g B2")
        one.timers.run(10)
        return one

    one = after_a_shot()
    assert one.game.history.state.position.units["g"].has(Mark.HIDDEN)
    assert one.game.views["de"].asked is Asked.FIRE and not one.game.views["de"].on_the_clock
    assert one.heard["us"] == after_a_shot("h de 4-6-7 B6 hidden").heard["us"]


def test_a_shot_on_the_clock_brings_the_defender_back_from_the_replay(table):
    one = table(card(AMBUSH))
    one.screens["de"].replay(0, None, False)
    assert str(one.walk(seconds=0.5).screens["de"].context.order) == "fire g B2"


@pytest.mark.parametrize("germans", [AMBUSH, NO_AMBUSH])
def test_a_pass_on_the_clock_is_no_order_to_take_back(table, germans):
    assert table(card(germans)).walk(ANSWERS["passes"]).sitting.refusal("de", "propose takeback") == "no-takeback"


def test_an_early_pass_outlasts_a_roll_at_the_table(table):
    one = table(card(["g de dummy C3"])).walk(seconds=0.2)
    one.sitting.give("de", "pass")
    one.sitting.give("us", "roll")
    one.timers.run(3)
    assert str(one.game.views["us"].position.movers[0].hex) == "B3"
