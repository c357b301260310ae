"""Whole games by a random player. RANDOM_GAMES=0-500 plays those seeds in place of the usual few."""

import json
import os
from random import Random

import pytest

from tests.random_player import choose, crowded
from tests.sitting import Sitting
from webboard.games import patches
from webboard.games.game import BOTH
from webboard.rules import engine
from webboard.rules.dice import Dice
from webboard.rules.events import REFEREE, SPECTATOR
from webboard.rules.notation import read_order
from webboard.rules.reader import load_scenario
from webboard.rules.reasons import Refusal
from webboard.view.report import preview
from webboard.view.view import view_of
from webboard.words.speaker import LANGUAGES, Speaker

SEEDS = range(*map(int, os.environ.get("RANDOM_GAMES", "0-6").split("-")))
MOST_ORDERS = 5000
LEGS = ("start", "reverse", "stop", "ce", "bu", "turn:1/2", "turn:4/5", "C3/C4", "nonsense")


@pytest.mark.parametrize("seed", SEEDS)
def test_the_engine_accepts_what_a_view_offers_and_its_patches_restore_it(seed):
    scenario = load_scenario("night-patrol") if seed % 20 == 5 else crowded(seed, turns=1 + seed // 4 % 3)
    rng, dice = Random(seed), Dice(str(seed).encode())
    state = engine.begin(scenario).state
    stored = [patches.patch(None, state)]
    for _ in range(MOST_ORDERS):
        if state.decider is None:
            break
        order = choose(view_of(state, state.decider), rng)
        try:
            after, events, _ = engine.give(state, state.decider, read_order(order), dice)
        except Refusal as refusal:
            pytest.fail(f"{order} was offered, but: {Speaker()(refusal.say)}")
        assert sorted([*after.position.units, *after.position.fallen]) == sorted(unit.id for unit in scenario.units)
        stored = [*stored, patches.patch(state, after)] if len(stored) < 8 else [patches.patch(None, after)]
        restored = patches.restore(scenario.setting, stored)
        assert restored == after
        assert list(restored.position.units) == list(after.position.units)  # dice are rolled in this order
        sayings = [saying for event in events for saying in (event.say, event.detail) if saying]
        for speak in (Speaker(language, side) for language in LANGUAGES for side in ("us", "de", REFEREE)):
            assert all(map(speak, sayings))
        state = after
    assert state.position.over


@pytest.mark.parametrize("seed", SEEDS[::4])
def test_every_role_is_shown_a_whole_game_in_both_languages_whatever_it_clicks(tmp_path, seed):
    rng = Random(seed)
    side = BOTH if seed % 8 else "us"
    with Sitting(tmp_path, crowded(seed + seed // 4), side, languages=LANGUAGES) as sitting:
        for _ in range(MOST_ORDERS):
            if sitting.over:
                break
            role = sitting.asked
            if role is None:
                sitting.game.pass_unasked_window()
                continue
            screen = rng.choice(sitting.screens[role])
            for clicking in (screen, screen, screen, rng.choice(sitting.screens[rng.choice(list(sitting.tokens))])):
                _click_about(clicking, rng)
            view = sitting.game.views[role]
            order = str(screen.desk.order or choose(view, rng))
            if order.startswith(("move", "fire")):
                assert json.dumps(preview(view, read_order(order), screen.speak))
            sitting.give(role, order)
        assert sitting.over
        for role in sitting.tokens:
            assert json.dumps(sitting.sent[role])
            seqs = [update["seq"] for update in sitting.updates(role)][:: len(LANGUAGES)]
            assert seqs == list(range(seqs[0], seqs[-1] + 1))
        views, logs = sitting.game.views, sitting.game.logs
        sitting.restart()
        assert (sitting.game.views, sitting.game.logs) == (views, logs)
        assert sitting.updates(SPECTATOR)[0]["over"]


def _click_about(screen, rng):
    desk = screen.desk
    units = list(desk.position.units) or ["nobody"]
    own = [unit.id for unit in desk.view.movable] or units
    hex = rng.choice(sorted(desk.routes if desk.routes and rng.random() < 0.7 else desk.position.board.hexes))
    clicks = [
        *[("hex", str(hex))] * 3,
        *[("counter", rng.choice(own))] * 2,
        ("counter", ",".join(rng.choices(units, k=rng.randint(1, 2)))),
        ("unit", rng.choice(units)),
        ("leg", rng.choice([*LEGS, *(str(outlay.leg) for outlay in desk.next_outlays)])),
        ("double-time", rng.choice(["", *own[:1]])),
        ("order", str(rng.choice([*desk.view.shots, *desk.weapons, f"move {rng.choice(units)} {hex}"]))),
        (rng.choice(["assault", "slow", "back", "clear", "nonsense"]), ""),
    ]
    screen.click(*rng.choice(clicks))
    assert screen.point(hex)["tip"]
