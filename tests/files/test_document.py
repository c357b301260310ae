import pytest

from webboard.files import BadFile
from webboard.files.document import MAX_FAULTS, Document


def faults(text, read=lambda top: None):
    with pytest.raises(BadFile) as caught:
        document = Document(text, "f.toml")
        read(document.table(("turns", "night-range", "unit")))
        document.finish()
    return str(caught.value).split("\n")


@pytest.mark.parametrize(
    "text",
    [
        "NIGHT_RANGE = 3",
        '" night range " = " 3 "',
        "night-range = 3.0",
        "\xa0night-range\xa0= 3",
        "```toml\nnight-range = 3\n```\n",
    ],
)
def test_keys_and_numbers_are_read_however_they_are_typed(text):
    document = Document(text, "f.toml")
    assert document.table(("night-range",))["night-range"].integer(0, 9) == 3
    document.finish()


@pytest.mark.parametrize("value", ["true", "2.5", "nan", "10", '"three"', "[3]", "{}", "1944-10-12", "0x" + "f" * 5000])
def test_what_is_not_a_number_in_range_is_a_fault(value):
    [fault] = faults(f"turns = {value}", lambda top: top["turns"].integer(1, 9))
    assert fault.startswith("f.toml, line 1: turns: expected a whole number from 1 to 9, not ")


def test_a_misspelt_key_is_one_fault_with_a_suggestion():
    assert faults("\ntruns = 5", lambda top: top.need("turns", "5")) == [
        'f.toml, line 2: truns: unknown key; did you mean "turns"?'
    ]


def test_a_key_given_in_two_spellings_is_a_fault():
    assert "given twice" in faults("turns = 1\nTurns = 2")[0]


def test_a_fault_is_placed_past_strings_and_lists_that_look_like_tables():
    text = 'turns = """\n[[unit]]\n"""\n[[unit]]\nid = [\n["x"]\n]\n# [[unit]]\n[[Unit2]]\n[[unit]]\nid = "b"\n"At" = 1'
    found = faults(text, lambda top: top["unit"].tables(("id",), 5))
    assert found[-1].startswith('f.toml, line 12: unit 2 ("b"), At: unknown key')


def test_a_newer_format_is_the_only_fault_told():
    assert faults("format = 2\nweather = 1") == [
        "f.toml, line 1: format: format 2 is not played yet: this version reads format 1, "
        "or 2 in a lesson, which has at least one [[step]]"
    ]


def test_the_list_of_faults_has_an_end():
    found = faults("".join(f"key{number} = 1\n" for number in range(500)))
    assert len(found) == MAX_FAULTS + 1
    assert "reading stopped" in found[-1]


def test_a_fault_stays_on_one_printable_line():
    [fault] = faults('"a\\nb\\u001b" = 1')
    assert fault.isprintable()


def test_escaped_control_characters_are_dropped_from_text():
    assert Document('a = "x\\u0000\\u001by\ud800"', "f").table(("a",))["a"].text() == "xy"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\nat = P1", 'line 2: "at = P1": this is not valid TOML: text goes in quotes; did you mean "P1"?'),
        ("at = “P1”", "straight quotes"),
        ('at = "P1\n', "closing quote"),
        ("at =", "value is missing"),
        ("a = 1\na = 2", "given twice"),
        ('a = "my\\board"x', "not valid TOML"),
        ('a = "C:\\maps"', "write / in a path"),
        ("# nothing", "empty"),
        pytest.param("a = " + "[" * 5000, "nested more than", id="brackets"),
        pytest.param("a." * 5000 + "a = 1", "nested more than", id="dots"),
        pytest.param("a = " + "9" * 5000, "too many digits", id="digits"),
        pytest.param("#" + "ñ" * 1_100_000, "2 MB", id="size"),
    ],
)
def test_text_that_is_not_toml_gets_a_plain_cause(text, cause):
    [fault] = faults(text)
    assert cause in fault
