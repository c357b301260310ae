import pytest

from tests.games.teaching.lessons.drafts import POSITION, played, step

STRAY = ("dice 6 3 4 1", "move lost U1")


def caption(words, *orders, position=POSITION):
    text = played(step(*orders, caption__en=words, caption__es=words), position=position)[0].slide.step.caption
    return text.en, text.es


@pytest.mark.parametrize(
    ("words", "orders", "english", "spanish"),
    [
        ("{a.class} {a.chance} {a.strays-on}", (), "Normal 11% 3", "normal 11% 3"),
        ("{boss.class} {boss.usage} {g.usage}", (), "Stealthy 4 2", "sigilosa 4 2"),
        ("{a.must-roll} {lost.must-roll} {a.landmark}", (), "no yes the road", "no sí la carretera"),
        ("{g.sees Q3}/{g.sees Q2}", (), "everything/nothing", "todo/nada"),
        ("{may move a Q2} {may move a S6} {may fire g P1}", (), "yes no no", "sí no no"),
        ("{strayed} {direction} {roll 1} {total 2}", STRAY, "yes south 6,3 5", "sí sur 6,3 5"),
        ("{before lost.hex} {lost.hex} {costs}", STRAY, "T1 T5 1 + 1 + 1 + 1", "T1 T5 1 + 1 + 1 + 1"),
        ("{ A.Hex } {{a.hex}} *{NVR}* 5%s", (), "P1 {a.hex} *1* 5%s", "P1 {a.hex} *1* 5%s"),
    ],
)
def test_a_figure_is_put_in_for_each_language(words, orders, english, spanish):
    assert caption(words, *orders) == (english, spanish)


def test_figures_follow_the_position():
    words = "{cost P2} {a.left} {g.sees P2}"
    cloaked = POSITION.replace('at = "P1" }', 'at = "P1", cloak = "A" }', 1).replace("nvr = 1", "nvr = 3")
    assert caption(words, "move a P2")[0] == "3 1 nothing"
    assert caption(words, "move a P2", position=cloaked)[0] == "2 4 everything"


def test_an_allowance_counts_the_road_and_double_time_but_not_for_a_strayer():
    assert caption("{a.allowance}", "move a double-time Q2")[0] == "6"
    assert caption("{a.allowance}", "move a Q2 Q3", position=POSITION.replace("P1", "Q1"))[0] == "5"
    assert caption("{lost.allowance}", STRAY[0], "move lost double-time U1")[0] == "4"


def test_a_step_without_dice_speaks_of_the_last_roll():
    assert played(step(*STRAY), step(caption="{roll 2} {strayed}"))[1].slide.step.caption.en == "4,1 no"
