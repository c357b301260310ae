from tests.table import play
from webboard.engine.legal_shots import aim
from webboard.engine.order_registry import read_order
from webboard.view.focus import best_shot
from webboard.view.harm import harm
from webboard.view.view import view_of

PREP = {"phase": "prep-fire"}


def view(units, **setting):
    return view_of(play(units, start=PREP, **setting).state, "us")


def test_cover_and_range_lessen_the_harm():
    def of(hex, **land):
        return harm(aim(view(f"a us 6-6-6 K5; d de 4-6-7 {hex}", map=land).position, "us", read_order(f"fire a {hex}")))

    assert of("K6") > of("K7") > of("K7", **{"stone-building": ["K7"]}) > 0


def test_the_shot_on_offer_is_the_one_that_can_hurt():
    seen = view("a us 6-6-6 K5 carries=BAZ; t de IVH K6; d de 4-6-7 K4")
    assert best_shot(seen, [shot for shot in seen.shots if str(shot.hex) == "K6"], ()).weapon == "baz44"
    assert best_shot(seen, [shot for shot in seen.shots if str(shot.hex) == "K4"], ()).weapon != "baz44"
