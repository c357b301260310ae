"""The keys that the forms show. The readers judge their values; a key that is not here is kept as it is."""

from typing import Literal, NamedTuple

from webboard.model.nations import SHIPPED

Kind = Literal["word", "text", "prose", "number", "numbers", "list", "choice", "flag"]


class Field(NamedTuple):
    key: str
    kind: Kind = "number"
    options: tuple[str, ...] = ()  # of a choice, unless they depend on the draft
    example: str = ""  # shown while it is empty
    label: str = ""  # where its key means another thing elsewhere
    words: str = ""  # the message key of each option, with * in its place


def _choice(key: str, options: str = "", words: str = "", label: str = "") -> Field:
    return Field(key, "choice", tuple(options.split()), label=label, words=words)


def _word(key: str, example: str = "", label: str = "") -> Field:
    return Field(key, "word", example=example, label=label)


def _numbers(keys: str) -> tuple[Field, ...]:
    return tuple(map(Field, keys.split()))


def _flags(keys: str) -> tuple[Field, ...]:
    return tuple(Field(key, "flag") for key in keys.split())


def _either(key: str, label: str = "") -> Field:
    """A flag whose default is not always false."""
    return _choice(key, "true false", "option.*", label)


_CLASS = _choice("class", "lax normal stealthy", "class.*")
_FACING = _choice("facing", "1/2 2/3 3/4 4/5 5/6 6/1")
_NAME = Field("name", "text")
_OWNER = _choice("nation")

FIELDS: dict[str, tuple[Field, ...]] = {
    "heading": (Field("title", "text"), _word("date", "1944-10"), Field("turns")),
    "sky": (
        _choice("nvr"),
        _choice("cloud", "none scattered overcast", "cloud.*"),
        _choice("moon", "none half full", "moon.*"),
        Field("snow", "flag"),
    ),
    "briefing": (Field("briefing", "prose"),),
    "size": (_word("from", "A1"), _word("to", "GG10")),
    "side": (_OWNER, _choice("role", "attacker defender", "option.*"), *_numbers("elr san")),
    "side-rules": (
        _CLASS,
        *_numbers("hidden dummies cloaks deploy panzerfausts illuminating-rounds"),
        _choice("observer"),
        _choice("edge"),
        _word("id"),
        *_flags("ammunition-shortage recon freedom-of-movement"),
    ),
    "area": (_NAME,),
    "around": (Field("within"),),
    "unit": (_word("id"), _word("type"), _CLASS, Field("marks", "list", example="concealed"), _word("cloak", "A")),
    "standing": (_word("at"),),
    "driven": (_FACING,),
    "fortification": (_either("hidden", "hidden-fort"),),
    "foxhole": (_choice("squads", "1 2 3"),),
    "pillbox": (_word("values", "1+3+5"), _FACING),
    "winner": (_choice("side", label="winner"),),
    "need": (Field("need"),),
    "victory": (_choice("exit"), *_numbers("exit-points casualty-points loss-limit")),
    "nation": (
        Field("name", "text", label="people"),
        _word("id", "british"),
        _choice("like", " ".join(SHIPPED), "nation.*"),
        _word("crew", "1-2-7"),
        *map(_either, ("deploys", "panzerfausts", "red-to-hit")),
        *_numbers("heat-of-battle digging leader-creation"),
        Field("recon", label="recon-drm"),
    ),
    "squad": (
        _word("type", "4-5-7"),
        _OWNER,
        _word("like"),
        _choice("quality", "elite first second green conscript", "option.*"),
        _word("half", "2-4-7"),
        *_numbers("broken half-broken smoke"),
        _word("worse"),
        _word("better"),
        *_flags("assault-fire spraying-fire underlined"),
    ),
    "leader": (_word("type", "9-0"), _OWNER, _word("worse"), _word("better")),
    "weapon": (
        _word("type", "Bren"),
        _OWNER,
        _word("like"),
        *_numbers("fp range rof breakdown repair portage"),
        Field("to-hit", "numbers"),
        Field("to-kill"),
    ),
    "vehicle": (
        _word("type", "Sherman V"),
        _OWNER,
        _word("like"),
        _word("name"),
        Field("mp"),
        _choice("drive", "tracked halftrack truck", "option.*"),
        _word("front", "8/6"),
        _word("side", "4", "side-armour"),
        _choice("turret", "T ST RST NT"),
        _word("gun", "75L"),
        *_numbers("size rof breakdown he to-kill bmg cmg aamg survival capacity points"),
        *map(_either, ("open-top", "unreliable", "burns-easily")),
    ),
    "manual": (_word("type", "6pdr"), _OWNER, _NAME, *_numbers("portage points")),
}
